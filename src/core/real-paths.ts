import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { joinTyped, slashed, spelled } from "./path-spelling.ts";
import { IS_WINDOWS } from "./platform.ts";
import { quote, Refusal } from "./refusal.ts";
import { askedOnce, listedAs } from "./steady-disk.ts";

const MAX_LINKS = 40;
const MAX_PATH_LENGTH = 4096;

/** Undefined when nothing is there, or when it cannot be looked at. */
export function entryAt(path: string) {
  try {
    return listedAs(path) === "missing" ? undefined : lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Whether a file is there, or a folder, as far as can be told without following a link at its end. */
export function kindAt(path: string): "file" | "folder" | "other" | "missing" {
  const listed = listedAs(path);
  if (listed) return listed;
  const entry = entryAt(path);
  return !entry ? "missing" : entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
}

/** Node's `resolve`, which takes its time even over a path that needs nothing done. */
export function resolved(path: string): string {
  return IS_WINDOWS || path[0] !== "/" || /\/\.{0,2}(\/|$)/.test(path) ? resolve(path) : path;
}

/**
 * Where a write to the absolute `path` would land. Unlike `realpath`, it follows dangling links and
 * goes on through folders that do not exist yet.
 */
export function realPath(path: string): string {
  if (path.length > MAX_PATH_LENGTH || path.includes("\0"))
    throw new Refusal(`${quote(path)} is not a valid path`);
  // Windows settles `..` before it follows any link.
  return follow(IS_WINDOWS ? resolve(spelled(path)) : path, { linksLeft: MAX_LINKS });
}

/** Where the name `path` is, as to delete or move it: a link at its end is not followed. */
export function realName(path: string): string {
  // Only a look at the file itself tells that CLAUDE~1 is .claude.
  if (IS_WINDOWS && !entryAt(path)?.isSymbolicLink()) return realPath(path);
  return join(realPath(dirname(path)), basename(path));
}

function follow(path: string, budget: { linksLeft: number }): string {
  const isListed = listedAs(path) !== undefined;
  try {
    if (!isListed && existsSync(path)) return realpathSync.native(path);
  } catch {
    // /dev/stdout and the like lead to a pipe, which has no path.
  }
  const folder = dirname(path);
  if (path === folder) return path;
  const parent = askedOnce(follow, folder, () => follow(folder, budget));
  if (isListed && parent === folder) return resolved(path);
  const here = join(parent, basename(path));
  if (listedAs(here) || !entryAt(here)?.isSymbolicLink()) return here;
  if (budget.linksLeft-- > 0) return follow(joinTyped(parent, readlinkSync(here)), budget);
  throw new Refusal(`${quote(path)} is a loop of links`);
}

/** For two normalised paths: `path` below `folder`, with `/` between names: "" for the folder itself, undefined if outside. */
export function below(folder: string, path: string): string | undefined {
  if (IS_WINDOWS) return belowOnWindows(slashed(folder).replace(/\/?$/, "/"), slashed(path));
  if (path === folder) return "";
  const start = folder.length + (folder.endsWith(sep) ? 0 : 1);
  return path[start - 1] === sep && path.startsWith(folder) ? path.slice(start) : undefined;
}

function belowOnWindows(prefix: string, path: string): string | undefined {
  const start = `${path}/`.slice(0, prefix.length);
  return start.toLowerCase() === prefix.toLowerCase() ? path.slice(prefix.length) : undefined;
}

/** One spelling for all those that macOS or Windows take for the same file. */
export function fold(path: string): string {
  return slashed(path)
    .toLowerCase()
    .replace(/[. ](?<=[^./\\ ].)[. ]*(?=$|[/\\])/g, "");
}

/** For what is refused: no other spelling of the folder gets past it. */
export function mayBeInside(folder: string, path: string): boolean {
  return below(fold(folder), fold(path)) !== undefined;
}

/** `path`, then each folder above it. */
export function ancestors(path: string): string[] {
  return path === dirname(path) ? [path] : [path, ...ancestors(dirname(path))];
}
