// Checks that run in one of the app's containers.
import { remembered } from "../../core/remembered.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import { fits, many, OPERAND, oneOf } from "../../programs/forms.ts";
import { whyShellWrites } from "../../programs/reading/effects.ts";
import { whyNotReadOnly } from "../../programs/reading/read-only.ts";
import { bareName } from "../../programs/registry.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { show } from "../../shell/word.ts";
import type { Folder } from "./folder.ts";
import { REWRITING_VARIABLE } from "./scripts/writers.ts";
import { hasProse, isOnlyTests, isPlain, LAUNCHERS, takesGoals, testStart, textsOf } from "./test-words.ts";
import { asTyped, unique } from "./toolchain.ts";

const VALUED = /^(-[euwvp]|--(env|env-file|user|workdir|volume|name|entrypoint|index))$/;
const TERMINAL = /^-(T|t|it|ti)$/;
/** Another entry point would run something else, and a volume from outside the repo would reach further. */
const OPTION = oneOf(
  TERMINAL,
  /^(-i|-[euw].+|--(rm|build|no-deps|no-(tty|TTY)|tty|interactive|service-ports|use-aliases|remove-orphans|quiet-pull))$/,
  /^--((env|env-file|user|workdir|name|index)=.+|entrypoint=)$/,
  [/^(-[euwp]|--(env|env-file|user|workdir|name|index))$/, OPERAND],
  [/^(-v|--volume)$/, /^(?!.*\.\.)[\w.]/],
  ["--entrypoint", ""],
);
const COMPOSE_OPTION = oneOf(/^--[\w-]+=/, "--compatibility", [
  /^(-[fp]|--(file|project-name|profile|project-directory|env-file|ansi|progress))$/,
  OPERAND,
]);
/** The words before the container's name. */
const ENTERS = [
  oneOf(
    [/docker$/, "exec"],
    [oneOf([/docker$/, "compose"], /docker-compose$/), many(COMPOSE_OPTION), oneOf("exec", "run")],
  ),
  many(OPTION),
];
/** By custom, this only waits until the database answers. */
const WAITS = [LAUNCHERS, /(^|\/)manage\.py$/, "wait_for_db"];

const isCompose = (command: SimpleCommand) =>
  bareName(command) === "docker-compose" ||
  (bareName(command) === "docker" && command.args[0]?.text === "compose");

const hasComposeFile = remembered((root: Folder) =>
  [".", "*", "*/*", ".devcontainer"]
    .flatMap((path) => root.glob(path))
    .some((folder) => folder.matching(/^(docker-)?compose.*\.ya?ml$/)[0]),
);

const namesMadeBy = remembered(
  (ci: SimpleCommand[]) =>
    new Set(
      ci
        .filter((each) => bareName(each) === "docker" && each.args[0]?.text === "run")
        .flatMap((each) => / --name[ =](\S+)/.exec(textsOf(each).join(" "))?.[1] ?? []),
    ),
);

/** Whether a `docker exec` enters a container that CI made for itself, which no developer has. */
export function isOnlyInCi(command: SimpleCommand, root: Folder, ci: SimpleCommand[]): boolean {
  return (
    !isCompose(command) &&
    (textsOf(command).some((text) => namesMadeBy(ci).has(text)) || !hasComposeFile(root))
  );
}

/** A Compose command or a `docker exec`, and where its verb and its container's name stand. */
interface Entry {
  command: SimpleCommand;
  verb: number;
  service: number;
  inner: string[];
}

function entryOf(command: SimpleCommand): Entry | undefined {
  if (!/^docker(-compose)?$/.test(bareName(command))) return undefined;
  const texts = textsOf(command);
  const verb = texts.findIndex((text) => text === "exec" || text === "run");
  const service = texts.findIndex(
    (text, at) => at > verb && text[0] !== "-" && !VALUED.test(texts[at - 1] ?? ""),
  );
  const before = texts.slice(0, Math.max(service, 0));
  const rewrites = before.some((text) =>
    REWRITING_VARIABLE.test(/^(?:-e|--env=)?(\w+)=/.exec(text)?.[1] ?? ""),
  );
  return fits(before, ENTERS) && !rewrites && !hasProse(texts.slice(0, service + 1))
    ? { command, verb, service, inner: texts.slice(service + 1) }
    : undefined;
}

/** The command with so many of the words in the container, first without a terminal, which an agent's shell lacks. */
function startsOf({ command, verb, service }: Entry, count: number): string[] {
  const start = { ...command, words: command.words.slice(0, service + 1 + count) };
  if (count <= 0 || !isPlain(start)) return [];
  const typed = textsOf(start).map(asTyped);
  const words = typed.filter((text, at) => !TERMINAL.test(text) || at > service);
  const afterOptions = service - (typed.length - words.length);
  const places = isCompose(command) ? [verb + 1, afterOptions] : [];
  return unique(
    [...places.map((at) => words.toSpliced(at, 0, "-T")), words, typed].map((each) => each.join(" ")),
  );
}

/** `naming` tells how many of the words in the container name what is run; none if it is not what is sought. */
export function startsInContainer(command: SimpleCommand, naming: (inner: string[]) => number): string[] {
  const entry = entryOf(command);
  return entry ? startsOf(entry, naming(entry.inner)) : [];
}

export interface ContainedTests {
  run: string;
  allow: string[];
  /** What else its shell code does, as a clause. Nothing tells what that changes in the container or its database. */
  doesMore?: string;
}

/** Undefined if the code runs no tests, or is not fit to be shown. */
function testsInCode(code: string): Pick<ContainedTests, "doesMore"> | undefined {
  // With a `$`, the code could read words that an agent adds.
  if (/[$#]|<</.test(code)) return undefined;
  const analysis = analyzeShell(code, { isElsewhere: true });
  const all = analysis.commands.map(textsOf);
  const values = analysis.assignments.map(({ value }) => value.text);
  if (!all.some(testStart) || hasProse(values) || all.some((texts) => hasProse(texts, testStart(texts) || 1)))
    return undefined;
  const other = analysis.commands.find(
    (each) => !isOnlyTests(textsOf(each)) && !fits(textsOf(each), WAITS) && whyNotReadOnly(each),
  );
  if (other) return { doesMore: `it also runs ${show(other.words)}` };
  return whyShellWrites(analysis, true) ? { doesMore: `${show(code)} does more than run tests` } : {};
}

/** `docker compose exec web pytest`, up to the word or the shell code that runs the tests. */
export function testsInContainer(command: SimpleCommand): ContainedTests | undefined {
  const entry = entryOf(command);
  if (!entry) return undefined;
  const { inner, verb, service } = entry;
  const found = (count: number, ending: string) => {
    const starts = startsOf(entry, count);
    return starts[0] ? { run: starts[0], allow: starts.map((start) => start + ending) } : undefined;
  };
  const [program = "", option = "", code = ""] = inner;
  if (/(^|\/)(ba)?sh$/.test(program) && /^-[elx]*c$/.test(option)) {
    const [verdict, tests] = [testsInCode(code), found(3, " *")];
    return verdict && tests && { ...tests, ...verdict };
  }
  const texts = textsOf(command);
  // A first word `test` goes to the service's entry point, which only its name tells.
  const words = program === "test" && texts[verb] === "run" ? texts.slice(service) : inner;
  const start = testStart(words);
  if (hasProse(words.slice(0, start))) return undefined;
  return found(start - (words.length - inner.length), takesGoals(words) ? "" : " *");
}

/** Guard patterns for a command that runs tests in a container and nothing else. */
export function patternsInContainer(command: SimpleCommand): string[] {
  const tests = testsInContainer(command);
  return tests && !tests.doesMore ? tests.allow : [];
}
