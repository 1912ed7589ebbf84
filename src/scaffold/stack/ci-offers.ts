import { shellQuote } from "../../core/shell-quote.ts";
import { fits, maybe } from "../../programs/forms.ts";
import { bareName } from "../../programs/registry.ts";
import type { CiCommand } from "./ci.ts";
import { isRunBy } from "./ci-confirmed.ts";
import { isOnlyInCi, testsInContainer } from "./containers.ts";
import type { Folder } from "./folder.ts";
import { type Offer, RANK } from "./offers.ts";
import { isPlain, NO_RUNNERS, TEST_TOOL, TEST_WORD, textsOf } from "./test-words.ts";
import { asTyped, task } from "./toolchain.ts";

const CONFIGURATION = / (-c|--config|--configuration)[ =](\S+)/;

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
  // Where a guide also tells of another way, the container is only a choice.
  const isOnlyWay = !known.some(({ isInGuide }) => isInGuide);
  return [
    ...ciOffers(root, commands, known).map((offer) => ({
      ...offer,
      rank: RANK.inGuide,
      isContained: isOnlyWay && offer.run.startsWith("docker"),
    })),
    // Its scheme and destination cannot be guessed.
    ...ciOffers(root, inXcode, known),
  ].map((offer) => ({ ...offer, isInCi: false }));
}

/** Test commands that only CI tells of: in a container, by a script, or by a tool that we do not know. */
export function ciOffers(root: Folder, ci: CiCommand[], known: Offer[]): Offer[] {
  const commands = ci.map(({ command }) => command);
  return ci.flatMap(({ command, folder, file }): Offer | [] => {
    // A bare `make test` is not that of a folder below.
    const isKnown = (offer: Offer) =>
      (offer.folder === root || command.args.length > 1) && isRunBy(offer, command);
    if (folder !== "" || known.some(isKnown)) return [];
    const base = { folder: root, source: file, kind: "test", isInCi: true };
    const contained = testsInContainer(command);
    if (contained[0] && /\.ya?ml$/.test(file) && isOnlyInCi(command, root, commands)) return [];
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
