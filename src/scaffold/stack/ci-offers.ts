import { shellQuote } from "../../core/shell-quote.ts";
import { fits, maybe } from "../../programs/forms.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import type { CiCommand } from "./ci.ts";
import { isRunBy } from "./ci-confirmed.ts";
import { isOnlyInCi, testsInContainer } from "./containers.ts";
import type { Folder } from "./folder.ts";
import { type Offer, RANK } from "./offers.ts";
import { isCheckName, prerequisitesOf } from "./rakefile.ts";
import {
  BUILD_SCRIPT,
  hasProse,
  isOnlyTests,
  isPlain,
  LAUNCHERS,
  TEST_TOOL,
  takesGoals,
  testStart,
  textsOf,
} from "./test-words.ts";
import { asTyped, type Task, task } from "./toolchain.ts";
import { xcodeTests } from "./xcode.ts";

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
const TEST_TASK = /^((ci|all|unit)[:_-])?(test|spec)s?([:_-](ci|all|unit))?$/i;

type Told = Task & Pick<Offer, "rank" | "doesMore">;

/** `rake spec_ci` or `go run build.go test`, without what follows the task. */
function ownTestTask(root: Folder, texts: string[]): string[] | undefined {
  const bundled = maybe(["bundle", "exec"]);
  // Rake's default task and its `ci` are the tests by custom.
  if (fits(texts, [bundled, "rake", maybe("ci")])) {
    const names = prerequisitesOf(root.read("Rakefile"), texts.includes("ci") ? "ci" : "default");
    return names.every(isCheckName) ? texts : undefined;
  }
  const at = texts.findIndex((text) => TEST_TASK.test(text));
  const start = texts.slice(0, Math.max(at, 0));
  const isOwn =
    TASK_PROGRAMS.some((words) => fits(start, [bundled, ...words])) ||
    (fits(start, [LAUNCHERS, BUILD_SCRIPT]) && root.hasAt(start.at(-1) ?? ""));
  return isOwn && !hasProse(start) ? texts.slice(0, at + 1) : undefined;
}

/** Tests by a tool, a script or a runner that none of the repo's manifests shows. */
function otherTests(root: Folder, texts: string[]): Told | undefined {
  const end = testStart(texts);
  if (end === 0) return undefined;
  const word = texts[end - 1] ?? "";
  // A script file, or a goal that a catch-all rule or a generated file gives.
  const isScript =
    (word.includes("/") && end < 3 && (/\.\w+$/.test(word) || root.hasAt(word))) ||
    (texts.length === 2 && texts[0] === "make" && root.has("Makefile"));
  // Apart from its configuration, what CI passes to a test tool picks a part of the suite or asks for reports.
  const [, option = "", path = ""] = CONFIGURATION.exec(texts.slice(end - 1).join(" ")) ?? [];
  const start = TEST_TOOL.test(word)
    ? [...texts.slice(0, end), ...(root.hasAt(path) ? [option, path] : [])]
    : texts.slice(0, isOnlyTests(texts) ? undefined : end);
  if (hasProse(start, end)) return undefined;
  const run = start.map(asTyped).join(" ");
  const rank = isScript ? RANK.most : RANK.unknownInCi;
  return { ...task("test", run), ...(takesGoals(start) && { allow: [run] }), rank };
}

/** The test command in a line of CI or of a guide. `all` are the commands that it stands among. */
function testsIn(root: Folder, { command, origin }: CiCommand, all: SimpleCommand[]): Told | undefined {
  const isInCi = origin === "ci";
  const contained = testsInContainer(command);
  if (contained)
    return (isInCi ? isOnlyInCi(command, root, all) : contained.doesMore)
      ? undefined
      : { job: "test", ...contained, rank: isInCi ? RANK.isolated : RANK.inGuide };
  if (!isPlain(command)) return undefined;
  const texts = textsOf(command);
  if (command.name === "xcodebuild") {
    const tests = xcodeTests(texts);
    return tests && { ...tests, rank: RANK.unknownInCi };
  }
  const own = ownTestTask(root, texts)?.map(shellQuote).join(" ");
  if (!own) return isInCi ? otherTests(root, texts) : undefined;
  const rank = /(\btest|rake)$/.test(own) ? RANK.taskInCi : RANK.most;
  // It takes no arguments, as any would be another task.
  return { job: "test", run: own, allow: [own], rank: isInCi ? rank : RANK.inGuide };
}

/** Test commands that only CI tells of: in a container, by a script, or by a tool that no manifest shows. */
export function ciOffers(root: Folder, ci: CiCommand[], known: Offer[]): Offer[] {
  const commands = ci.map(({ command }) => command);
  return ci.flatMap((line): Offer | [] => {
    const { command, folder, file, origin } = line;
    const told = folder === "" && testsIn(root, line, commands);
    // A bare `make test` is not that of a folder below.
    const isKnown = (offer: Offer) =>
      (offer.folder === root || command.args.length > 1) && isRunBy(offer, command);
    if (!told || known.some(isKnown)) return [];
    return { ...told, folder: root, source: file, kind: "test", isInCi: origin === "ci" };
  });
}

/** A guide shows all kinds of commands. Only a task of the repo's, tests in a container and Xcode's tests count. */
export function guideOffers(root: Folder, guides: CiCommand[], known: Offer[]): Offer[] {
  // Where a guide also tells of another way, the container is only a choice.
  const isOnlyWay = !known.some(({ isInGuide }) => isInGuide);
  return ciOffers(root, guides, known).map((offer) => ({
    ...offer,
    isOnlyInGuide: true,
    isContained: isOnlyWay && offer.run.startsWith("docker"),
    // Without the words that were left out, it no longer matches the guide's line.
    isInGuide: offer.run.startsWith("xcodebuild"),
  }));
}
