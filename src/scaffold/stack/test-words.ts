// How a test run is told by its words alone.
import { type Form, fits, many, maybe, OPERAND, oneOf } from "../../programs/forms.ts";
import type { SimpleCommand } from "../../shell/types.ts";

/** One of these programs, in any folder. */
const named = (names: string) => new RegExp(`(^|/)(${names.trim().replace(/\s+/g, "|")})$`);

export const TEST_TOOL = named("pytest phpunit pest rspec jest vitest");
const TESTS = /^(run[_-]?)?(unit[_-]?|ci[_-]?)?tests?$/;
/** A bare `test` is the shell's own. */
const TEST_SCRIPT =
  /^(?!(\/usr\/bin\/|\/bin\/)?test$)(.*\/)?(run[_-]?)?(unit[_-]?|ci[_-]?)?tests?(\.sh|\.py)?$/;
export const BUILD_SCRIPT = /^(?=.*[./])(.*\/)?(build|make|run|ci|x|do|dev|tasks?)(\.\w+)?$/;
/** A name for work that is no check, whatever else it says. */
export const NO_CHECK =
  /(^|[:_-])(fix|write|update|watch|ui|open|dev|debug|install|setup|deps|clean|release|publish|deploy|gen|generate|record|reset|drop)([:_-]|$)/i;

/** Only options that cannot take the next word, or `test` could be an environment or a package. */
const OPTION = oneOf(
  /^(--[\w-]+=.*|-[jDPW].+|-[Bqsuv]|--(frozen|locked|dev|all-\w+|no-[\w-]+|batch-mode|quiet|silent|verbose|branch))$/,
  [/^(-[CdWX]|--(extra|group|with|python|source|prefix|cwd|filter))$/, OPERAND],
);

/** What starts the program after it. */
export const LAUNCHERS = many(
  [
    named("python[\\d.]* php ruby node perl bash sh pwsh npx bunx pnpm yarn env xvfb-run fvm"),
    many(OPTION),
    maybe("-m"),
  ],
  [named("uv poetry pdm pipenv hatch pixi rye coverage go"), "run", many(OPTION), maybe("-m", "--")],
  [named("bundle composer npm pnpm yarn opam mise"), "exec", maybe("--")],
  /^[A-Z_]+=/,
);

/** To these, a word after `test` is another goal. */
const GOAL_RUNNER = oneOf(
  named("g?make just task rake mage ninja ant mvnw? gradlew? sbt lein boot invoke inv grunt gulp scons"),
  BUILD_SCRIPT,
);
/** Their `test` runs the tests. */
const RUNNER = oneOf(
  [GOAL_RUNNER, many(OPTION, "clean")],
  [
    named("npm pnpm yarn bun composer poetry pipenv rye pdm hatch pixi mise melos"),
    many(OPTION),
    maybe("run", "run-script", "r"),
  ],
  named(`manage\\.py django-admin setup\\.py artisan sail spark rails flask poe node ng nx turbo ember playwright hardhat
    go cargo cross wasm-pack deno dotnet swift dart flutter mix rebar3 gleam meson xmake bazel bazelisk buck2 pants
    stack cabal dune dub nimble v odin forge spago mill scala-cli bb tuist`),
  ["zig", maybe("build")],
  ["deno", "task"],
);
const TEST_RUN = [LAUNCHERS, oneOf(TEST_TOOL, TEST_SCRIPT, [RUNNER, many(OPTION), TESTS])];
const MAX_START = 16;

function startOf(texts: string[], form: Form): number {
  return texts.slice(0, MAX_START).findIndex((_, at) => fits(texts.slice(0, at + 1), form)) + 1;
}

/** How many words it takes to start a known test tool, a test script or a known runner's `test`. None if they do not. */
export const testStart = (texts: string[]) => startOf(texts, TEST_RUN);

export const takesGoals = (texts: string[]) => startOf(texts, [LAUNCHERS, GOAL_RUNNER]) > 0;

/** Whether the command runs tests and no further goal. */
export function isOnlyTests(texts: string[]): boolean {
  const start = testStart(texts);
  return start > 0 && !(takesGoals(texts) && texts.slice(start).some((text) => !/^-|=|^\d+$/.test(text)));
}

export const textsOf = ({ words }: SimpleCommand) => words.map(({ text }) => text);
export const isPlain = ({ words }: SimpleCommand) =>
  words.every(({ known, text }) => known && !/[`*\p{C}]/u.test(text));

/** Whether a command has a word with spaces or, from `start` on, a sentence. It would reach a prompt. */
export const hasProse = (texts: string[], start = texts.length) =>
  texts.some((text) => /\s/.test(text)) ||
  /( \p{L}+[,.:;!]?(?= |$)){3}/u.test(` ${texts.slice(start).join(" ")}`);
