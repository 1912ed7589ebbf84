import { isAbsolute } from "node:path";
import { joinTyped } from "../../core/path-spelling.ts";
import { Refusal } from "../../core/refusal.ts";
import { parseOptions } from "../../shell/options.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import type { CommandLine } from "../command-line.ts";
import { patternsOf } from "./patterns.ts";
import { escapePattern, expand, hasWildcard, pathOfPattern, UNTOLD } from "./wildcards.ts";

const MAX_FOLDERS = 32;
const MAX_PATHS = 100_000;

/** A path that a command may act on. */
export interface Target {
  /** Absolute, with `/` between names, and `..` and links as written. It may hold `*` for a wildcard, and UNTOLD. */
  path: string;
  /** It was written from the root, not from the working folder. */
  isAbsolute: boolean;
  /** It is a file that a wildcard matches, and was not itself written. */
  isMatch: boolean;
}

/** Where a command or redirect runs. */
export interface Place {
  cwd: string | undefined;
  command?: SimpleCommand | undefined;
}

/** For each command, the folders that the `cd`s before it may have led to; for no command, after them all. */
const reachable = new WeakMap<CommandLine, Map<SimpleCommand | undefined, string[]>>();

function followChanges(line: CommandLine): Map<SimpleCommand | undefined, string[]> {
  const before = new Map<SimpleCommand | undefined, string[]>();
  let folders = [escapePattern(line.checkout.cwd)];
  for (const command of line.commands) {
    before.set(command, folders);
    const [target] = ["cd", "pushd"].includes(command.name ?? "") ? parseOptions(command.args).operands : [];
    if (!target || target.text === "-" || folders.length > MAX_FOLDERS) continue;
    const starts = command.cwd ? [escapePattern(command.cwd)] : folders;
    const reached = patternsOf(target, line, command).flatMap((to) =>
      starts.map((start) => joinTyped(start, to)),
    );
    folders = [...new Set([...folders, ...reached])];
    if (folders.length > MAX_FOLDERS) folders.push(`/${UNTOLD}`);
  }
  return before.set(undefined, folders);
}

/** After a `cd` that may fail, or into a folder that is worked out, it is any of several. */
function possibleFolders(line: CommandLine, { cwd, command }: Place): string[] {
  if (cwd) return [escapePattern(cwd)];
  const before = reachable.get(line) ?? followChanges(line);
  reachable.set(line, before);
  return before.get(command) ?? before.get(undefined) ?? [];
}

export function targetsOfPatterns(patterns: string[], line: CommandLine, place: Place): Target[] {
  line.pathsSeen += patterns.length;
  if (line.pathsSeen > MAX_PATHS) throw new Refusal("the command names too many files to check; split it up");
  const targets: Target[] = [];
  for (const pattern of patterns) {
    const absolute = isAbsolute(pattern);
    for (const path of absolute
      ? [pattern]
      : possibleFolders(line, place).map((folder) => joinTyped(folder, pattern))) {
      targets.push({ path: pathOfPattern(path), isAbsolute: absolute, isMatch: false });
      if (hasWildcard(path))
        for (const found of expand(path)) targets.push({ path: found, isAbsolute: absolute, isMatch: true });
    }
  }
  return targets;
}

export function targetsOf(word: Word, line: CommandLine, place: Place): Target[] {
  return targetsOfPatterns(patternsOf(word, line, place.command).filter(Boolean), line, place);
}
