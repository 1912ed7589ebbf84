import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { runGit } from "../../../core/ask-git.ts";
import { below, entryAt } from "../../../core/real-paths.ts";
import { CHECKING, writerOf } from "../../../programs/changed/formatters.ts";
import type { CommandLine } from "../../../programs/command-line.ts";
import { isAmongDangers } from "../../../programs/dangers/danger.ts";
import { volumeDeletions } from "../../../programs/dangers/infrastructure.ts";
import { changesOf } from "../../../programs/paths/changes.ts";
import { patternsOf } from "../../../programs/paths/patterns.ts";
import { expand, hasWildcard, UNTOLD } from "../../../programs/paths/wildcards.ts";
import { elevates, whyNotReadOnly } from "../../../programs/reading/read-only.ts";
import { bareName, programOf } from "../../../programs/registry.ts";
import type { SimpleCommand } from "../../../shell/types.ts";
import { golangciFixes } from "../ecosystems/go.ts";
import type { Folder } from "../folder.ts";
import { ruffFixes } from "../python-project.ts";
import { LASTING, REWRITING, WRITERS } from "./writers.ts";

/** What builds and tests make for themselves. */
const OUTPUT =
  /(^|\/)([._]?(dist|build|out|target|obj|te?mp|venv|node_modules|htmlcov|next|__pycache__)|[^/]*(cover|cache|\.log$|\.out$)[^/]*)(\/|$)/i;
/** A build may lay out what it has just made. */
const BUILT = /^(\.\/)?(dist|build|out)(\/|$)/;
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|rb|php|exs?|dart|swift|cs|java|kt|md)$/;
const MACHINE = ["/usr", "/etc", "/opt"];
/** Nothing tells a volume made for the tests from one that holds the user's database. */
const VOLUME_DELETIONS = volumeDeletions();

/** Whether writing to this path changes something that the user keeps. One that cannot be told is let be. */
export function isKept(pattern: string, cwd: string | undefined, root: string): boolean {
  if (cwd === undefined || pattern.includes(UNTOLD)) return false;
  const absolute = resolve(cwd, pattern);
  const inner = below(root, absolute);
  if (inner === undefined)
    return [homedir(), ...MACHINE].some((top) => below(top, absolute)) && !OUTPUT.test(absolute);
  if (OUTPUT.test(inner)) return false;
  const isNewSource = SOURCE.test(absolute) && !hasWildcard(absolute);
  const paths = isNewSource ? [absolute] : expand(absolute).filter((path) => existsSync(path));
  if (paths.length === 0) return false;
  const ignored = runGit(root, ["check-ignore", "--stdin", "-z"], { input: paths.join("\0") }).stdout;
  return ignored.split("\0").length - 1 < paths.length;
}

function hasWritingForm(command: SimpleCommand, folder: Folder): boolean {
  const program = bareName(command);
  const texts = command.args.map(({ text }) => text);
  const has = (words: string[] = []) => texts.some((text) => words.includes(text));
  const isRewriting = (text: string) =>
    /^-/.test(text) && REWRITING.includes(text.replace(/=(?!false|none).*|-/g, "").toLowerCase());
  const operands = texts.filter((text) => !/^[-+]/.test(text));
  // Maven's --update-snapshots is about its own cache, and build_ext's --inplace about what it builds.
  if (texts.some(isRewriting) && !["mvn", "mvnw"].includes(program) && !has(["build_ext"]))
    return program !== "prettier" || operands.length === 0 || !operands.every((path) => BUILT.test(path));
  if (has(CHECKING)) return false;
  if (program === "ruff" && texts[0] !== "format" && !has(["--no-fix", "--diff"]) && ruffFixes(folder))
    return true;
  if (program === "golangci-lint" && texts[0] === "run" && !has(["--fix=false"]) && golangciFixes(folder))
    return true;
  // A package manager's own letters mean other things; those after `--` go to the script.
  const { options, runsScripts } = programOf(command)?.whenAllowed ?? {};
  const letters = runsScripts ? texts.slice(texts.indexOf("--") + 1 || texts.length) : texts;
  if (letters.some((text) => options?.short?.changes?.includes(text))) return true;
  const verbs = operands.slice(0, ["mod", "pip", "tool", "audit"].includes(operands[0] ?? "") ? 2 : 1);
  return writerOf(WRITERS, program, texts, verbs) !== undefined;
}

/** Whether one command of a script may lose data or work, or acts as root. */
export function harms(command: SimpleCommand): boolean {
  if (command.wrappers.some(elevates) || isAmongDangers(VOLUME_DELETIONS, command)) return true;
  const texts = command.args.map(({ text }) => text);
  const verbs = texts.filter((text) => text[0] !== "-").slice(0, 1);
  return Boolean(writerOf(LASTING, bareName(command), texts, verbs) && whyNotReadOnly(command));
}

/** Whether one command of a script changes source, dependencies, git's state or the machine. */
export function writes(command: SimpleCommand, line: CommandLine, folder: Folder): boolean {
  if (harms(command)) return true;
  if (whyNotReadOnly(command) === undefined) return false;
  const program = programOf(command);
  // Makefiles keep their tools in a folder of the repo that git ignores.
  const home = line.assignments.findLast(({ name }) => name === "GOBIN")?.value;
  if (home && bareName(command) === "go" && command.args[0]?.text === "install")
    return patternsOf(home, line).some((each) => isKept(`${each}/*`, command.cwd, line.checkout.root));
  if (hasWritingForm(command, folder)) return true;
  if (!program?.changes || ["mkdir", "chmod"].includes(bareName(command))) return false;
  const isEditor = ["sed", "perl"].includes(bareName(command));
  return changesOf(command, line).some(({ effect, patterns }) =>
    patterns
      // Of a copy into a folder, what lands there counts, and is listed too.
      .filter(
        (pattern) => effect !== "overwrite" || !entryAt(resolve(command.cwd ?? "", pattern))?.isDirectory(),
      )
      .some(
        (pattern) =>
          (isEditor && pattern.includes(UNTOLD)) || isKept(pattern, command.cwd, line.checkout.root),
      ),
  );
}
