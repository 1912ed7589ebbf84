import { shellQuote } from "../../core/shell-quote.ts";
import { fits, maybe } from "../../programs/forms.ts";
import { bareName } from "../../programs/registry.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import type { CiCommand } from "./ci.ts";
import { isRunBy } from "./ci-confirmed.ts";
import type { Folder } from "./folder.ts";
import { type Offer, RANK } from "./offers.ts";
import { asTyped, task, unique } from "./toolchain.ts";

const COMPOSE = ["docker", "docker-compose"];
const TEST_TOOL = /(^|\/)(pytest|phpunit|pest|rspec|jest|vitest)$/;
const TEST_WORD = new RegExp(`(^|/)(run[_-]?)?(unit[_-]?|ci[_-]?)?tests?(\\.sh|\\.py)?$|${TEST_TOOL.source}`);
const CONFIGURATION = / (-c|--config|--configuration)[ =](\S+)/;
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

/** Of the words in a container, how many name what is run; none if it is not what is sought. */
type Naming = (inner: string[]) => number;

/** `docker compose exec web pytest`, up to the word that runs the tests. */
export const testsInContainer = (command: SimpleCommand) =>
  startsInContainer(command, (inner) => inner.findIndex((text) => TEST_WORD.test(text)) + 1);

/** The start of a Compose command, with and without a terminal. */
export function startsInContainer(command: SimpleCommand, naming: Naming): string[] {
  const texts = textsOf(command);
  const verb = texts.findIndex((text) => text === "exec" || text === "run");
  const isCompose =
    COMPOSE.includes(bareName(command)) && texts.slice(0, 2).some((text) => text.endsWith("compose"));
  const service = texts.findIndex((text, at) => at > verb && text[0] !== "-");
  if (!isCompose || verb < 0) return [];
  const end = service + naming(texts.slice(service + 1));
  if (end === service || !isPlain({ ...command, words: command.words.slice(0, end + 1) })) return [];
  const words = texts
    .slice(0, end + 1)
    .filter((text, at) => text !== "-T" || at > service)
    .map(shellQuote);
  const afterOptions = words.findIndex((word, at) => at > verb && word[0] !== "-");
  const withoutTerminal = [verb + 1, afterOptions].map((at) => words.toSpliced(at, 0, "-T"));
  return unique([...withoutTerminal, words].map((each) => each.join(" ")));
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
const TEST_TASK = /^((ci|all|unit)[:_-])?(test|spec)s?([:_-](ci|all|unit))?$/i;
/** To these, `test` is a place to send things. */
const SHIPS = /deploy|publish|release|upload/;

/** `rake spec_ci` or `go run build.go test`, without what follows the task. */
function ownTestTask(root: Folder, texts: string[]): string[] | undefined {
  const bundled = maybe(["bundle", "exec"]);
  // Rake's default task and its `ci` are the tests by custom.
  if (fits(texts, [bundled, "rake", maybe("ci")])) return texts;
  const at = texts.findIndex((text) => TEST_TASK.test(text));
  const start = texts.slice(0, Math.max(at, 0));
  const file = start.at(-1) ?? "";
  const isOwn =
    TASK_PROGRAMS.some((words) => fits(start, [bundled, ...words])) ||
    (at <= 3 && BUILD_SCRIPT.test(file) && /[./]/.test(file) && root.hasAt(file));
  return isOwn ? texts.slice(0, at + 1) : undefined;
}

/** A guide shows all kinds of commands. Only a task of the repo's or a run in a container counts, and only above a guess. */
export function guideOffers(root: Folder, guides: CiCommand[], known: Offer[]): Offer[] {
  const commands = guides.filter(
    ({ command }) => testsInContainer(command)[0] || ownTestTask(root, textsOf(command)),
  );
  const inXcode = guides.filter(({ command }) => command.name === "xcodebuild");
  return [
    ...ciOffers(root, commands, known).map((offer) => ({ ...offer, rank: RANK.inGuide })),
    // Its scheme and destination cannot be guessed.
    ...ciOffers(root, inXcode, known),
  ].map((offer) => ({ ...offer, isInCi: false }));
}

/** Test commands that only CI tells of: in a container, by a script, or by a tool that we do not know. */
export function ciOffers(root: Folder, ci: CiCommand[], known: Offer[]): Offer[] {
  return ci.flatMap(({ command, folder, file }): Offer | [] => {
    // A bare `make test` is not that of a folder below.
    const isKnown = (offer: Offer) =>
      (offer.folder === root || command.args.length > 1) && isRunBy(offer, command);
    if (folder !== "" || known.some(isKnown)) return [];
    const base = { folder: root, source: file, kind: "test", isInCi: true };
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
        rank: /(\btest|rake)$/.test(own) ? RANK.taskInCi : RANK.most,
      };
    const at = texts.findIndex((text) => TEST_WORD.test(text));
    // Xcode's action often follows its options.
    const isLate = at > 2 && texts[0] !== "xcodebuild";
    if (at < 0 || isLate || !isPlain(command) || NO_RUNNERS.includes(bareName(command))) return [];
    if (texts.slice(0, at).some((text) => SHIPS.test(text))) return [];
    const word = texts[at] ?? "";
    // A script file, or a goal that a catch-all rule or a generated file gives.
    const isScript =
      (word.includes("/") && at < 2 && (/\.\w+$/.test(word) || root.hasAt(word))) ||
      (texts.length === 2 && texts[0] === "make" && root.has("Makefile"));
    // Apart from its configuration, what CI passes to a test tool picks a part of the suite or asks for reports.
    const [, option = "", path = ""] = CONFIGURATION.exec(texts.slice(at).join(" ")) ?? [];
    const start = TEST_TOOL.test(word)
      ? [...texts.slice(0, at + 1), ...(root.hasAt(path) ? [option, path] : [])]
      : texts;
    return {
      ...task("test", start.map(asTyped).join(" ")),
      ...base,
      rank: isScript ? RANK.most : RANK.unknownInCi,
    };
  });
}
