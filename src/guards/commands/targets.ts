import { isAbsolute } from "node:path";
import { from } from "../files/paths.ts";
import type { SimpleCommand, Word } from "../shell/types.ts";
import { patternsOf, UNTOLD } from "./patterns.ts";
import { folderChanges, type Scene } from "./scene.ts";
import { escapePattern, expand, hasWildcard, standIn } from "./wildcards.ts";

const MAX_FOLDERS = 32;

/** A path that a command may act on. */
export interface Target {
  /** Absolute, with `..` and links as written. It may hold `*` for a wildcard, and UNTOLD. */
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

/** After a `cd` that may fail, or into a folder that is worked out, it is any of several. */
function possibleFolders(scene: Scene, { cwd, command }: Place): string[] {
  if (cwd) return [escapePattern(cwd)];
  let folders = [escapePattern(scene.checkout.cwd)];
  for (const [change, target] of folderChanges(scene, command)) {
    const starts = change.cwd ? [escapePattern(change.cwd)] : folders;
    const reached = patternsOf(target, scene, change).flatMap((to) => starts.map((start) => from(start, to)));
    folders = [...new Set([...folders, ...reached])];
    if (folders.length > MAX_FOLDERS) return [...folders, `/${UNTOLD}`];
  }
  return folders;
}

export function targetsOfPatterns(patterns: string[], scene: Scene, place: Place): Target[] {
  return patterns.flatMap((pattern) => {
    const absolute = isAbsolute(pattern);
    const whole = absolute ? [pattern] : possibleFolders(scene, place).map((folder) => from(folder, pattern));
    return whole.flatMap((path) =>
      [standIn(path), ...(hasWildcard(path) ? expand(path) : [])].map((found, index) => ({
        path: found,
        isAbsolute: absolute,
        isMatch: index > 0,
      })),
    );
  });
}

export function targetsOf(word: Word, scene: Scene, place: Place): Target[] {
  return targetsOfPatterns(patternsOf(word, scene, place.command).filter(Boolean), scene, place);
}
