import { shellQuote } from "../../core/shell-quote.ts";
import { fits, maybe } from "../../programs/forms.ts";
import { bareName } from "../../programs/registry.ts";
import { matchesPattern } from "../../shell/pattern.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import type { CiCommand } from "./ci.ts";
import type { Folder } from "./folder.ts";
import { type Offer, RANK } from "./offers.ts";
import { task, unique, when } from "./toolchain.ts";

const COMPOSE = ["docker", "docker-compose"];
const TEST_TOOL = /(^|\/)(pytest|phpunit|pest|rspec|jest|vitest)$/;
const TEST_WORD = new RegExp(`(^|/)(run[_-]?)?(unit[_-]?|ci[_-]?)?tests?(\\.sh|\\.py)?$|${TEST_TOOL.source}`);
/** They take a path or a name, which may happen to be `test`. */
const NO_RUNNERS = [
  "cd",
  "mkdir",
  "echo",
  "test",
  "ls",
  "cp",
  "mv",
  "rm",
  "chmod",
  "cat",
  "createdb",
  "pushd",
];

const textsOf = ({ words }: SimpleCommand) => words.map(({ text }) => text);
const isPlain = ({ words }: SimpleCommand) =>
  words.every(({ known, text }) => known && !/[`*\p{C}]/u.test(text));
/** `./vendor/bin/pest` as `vendor/bin/pest`. */
const withoutDot = (word: Word) =>
  word.known && /^\.\/.+\//.test(word.text) ? literal(word.text.slice(2)) : word;
export const isRunBy = (offer: Offer, { words }: SimpleCommand) =>
  [words, words.map(withoutDot)].some((spelled) =>
    offer.allow.some((pattern) => matchesPattern(pattern, spelled)),
  );

/** The words, and options with their values, that an offer takes over from CI's runs of it. */
function adoptedFrom({ adopts, adoptsIfAlways }: Offer, runs: CiCommand[]): string[] {
  const parts = runs.map(({ command }) =>
    command.args.flatMap(({ known, text }, at) => {
      const next = command.args[at + 1];
      return known ? [text.replace(/^\.\//, ""), ...when(next?.known, `${text} ${next?.text}`)] : [];
    }),
  );
  const [first = []] = [...parts.filter((each) => each.some((part) => /\bunit/i.test(part))), ...parts];
  const isAlways = (part: string) => adoptsIfAlways?.test(part) && parts.every((each) => each.includes(part));
  return unique(first.filter((part) => adopts?.test(part) || isAlways(part)));
}

/** The offer as CI bears it out. */
export function confirmed(offer: Offer, ci: CiCommand[]): Offer {
  const runs = ci.filter(({ command, folder }) => folder === offer.folder.path && isRunBy(offer, command));
  if (!runs[0]) return offer;
  const adopted = adoptedFrom(offer, runs);
  const start = offer.run
    .split(" ")
    .filter((word) => adopted.length === 0 || !offer.adoptsIfAlways?.test(word));
  const run = [...start, ...adopted].join(" ");
  // CI runs scripts for all kinds of work, and that makes none of them the one for a job.
  const isUsual = !offer.script && offer.rank >= RANK.inBin && (offer.job === "test" || !offer.isSpare);
  const lifted = offer.isSpare ? RANK.spareInCi : RANK.inCi;
  return {
    ...offer,
    run,
    allow: unique([...offer.allow, ...when(adopted.length > 0, `${run} *`)]),
    source: `${offer.source}, ${runs[0].file}`,
    rank: isUsual ? lifted : offer.rank - Number(offer.rank < RANK.spare),
  };
}

/** `docker compose exec web pytest`, up to the word that runs the tests, with and without a terminal. */
export function testsInContainer(command: SimpleCommand): string[] {
  const texts = textsOf(command);
  const verb = texts.findIndex((text) => text === "exec" || text === "run");
  const isCompose =
    COMPOSE.includes(bareName(command)) && texts.slice(0, 2).some((text) => text.endsWith("compose"));
  const service = texts.findIndex((text, at) => at > verb && text[0] !== "-");
  const end = texts.findIndex((text, at) => at > service && TEST_WORD.test(text));
  if (!isCompose || verb < 0 || end < 0 || !isPlain({ ...command, words: command.words.slice(0, end + 1) }))
    return [];
  const words = texts
    .slice(0, end + 1)
    .filter((text, at) => text !== "-T" || at > service)
    .map(shellQuote);
  return [words.toSpliced(verb + 1, 0, "-T").join(" "), words.join(" ")];
}

/** Programs whose tasks the repo defines in code that is not read. */
const TASK_PROGRAMS = [
  ["rake"],
  ["fastlane"],
  ["cargo", "xtask"],
  ["cargo", "make"],
  ["invoke"],
  ["inv"],
  ["spin"],
];
const BUILD_SCRIPT = /(^|\/)(build|make|run|ci|x|do|dev|tasks?)(\.\w+)?$/;
const TEST_TASK = /^(ci|(test|spec)s?([:_-](ci|all|unit))?)$/i;

/** `rake spec_ci` or `go run build.go test`, without what follows the task. */
function ownTestTask(root: Folder, texts: string[]): string[] | undefined {
  const bundled = maybe(["bundle", "exec"]);
  // Rake's default task is the tests by custom.
  if (fits(texts, [bundled, "rake"])) return texts;
  const at = texts.findIndex((text) => TEST_TASK.test(text));
  const start = texts.slice(0, Math.max(at, 0));
  const file = start.at(-1) ?? "";
  const isOwn =
    TASK_PROGRAMS.some((words) => fits(start, [bundled, ...words])) ||
    (at <= 3 && BUILD_SCRIPT.test(file) && /[./]/.test(file) && root.hasAt(file));
  return isOwn ? texts.slice(0, at + 1) : undefined;
}

/** Test commands that only CI tells of: in a container, by a script, or by a tool that we do not know. */
export function ciOffers(root: Folder, ci: CiCommand[], known: Offer[]): Offer[] {
  return ci.flatMap(({ command, folder, file }): Offer | [] => {
    // A bare `make test` is not that of a folder below.
    const isKnown = (offer: Offer) =>
      (offer.folder === root || command.args.length > 1) && isRunBy(offer, command);
    if (folder !== "" || known.some(isKnown)) return [];
    const base = { folder: root, source: file, kind: "test" };
    const contained = testsInContainer(command);
    if (contained[0]) return { ...task("test", contained[0], ...contained), ...base, rank: RANK.isolated };
    const texts = textsOf(command);
    // It takes no arguments, as any would be another task.
    const own = ownTestTask(root, texts)?.map(shellQuote).join(" ");
    if (own && isPlain(command) && !NO_RUNNERS.includes(bareName(command)))
      return {
        job: "test",
        run: own,
        allow: [own],
        ...base,
        rank: own.endsWith(" test") ? RANK.taskInCi : RANK.most,
      };
    const at = texts.findIndex((text) => TEST_WORD.test(text));
    if (at < 0 || at > 2 || !isPlain(command) || NO_RUNNERS.includes(bareName(command))) return [];
    const word = texts[at] ?? "";
    // A script file, or a goal that a catch-all rule or a generated file gives.
    const isScript =
      (word.includes("/") && at < 2 && (/\.\w+$/.test(word) || root.hasAt(word))) ||
      (texts.length === 2 && texts[0] === "make" && root.has("Makefile"));
    // What CI passes to a test tool picks a part of the suite, or asks for reports.
    const start = TEST_TOOL.test(word) ? texts.slice(0, at + 1) : texts;
    return {
      ...task("test", start.map(shellQuote).join(" ")),
      ...base,
      rank: isScript ? RANK.most : RANK.unknownInCi,
    };
  });
}
