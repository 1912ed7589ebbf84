import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, parse, relative, sep } from "node:path";
import { quote, Refusal } from "../runtime/refusal.ts";

const MAX_LINKS = 40;
const MAX_PATH_LENGTH = 4096;
const SEPARATOR = sep === "/" ? "/" : /[\\/]/;

/** Undefined when nothing is there, or when it cannot be looked at. */
export function entryAt(path: string) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/**
 * Where a write to the absolute `path` would land. Unlike `realpath`, it follows dangling links and
 * goes on through folders that do not exist yet.
 */
export function realPath(path: string): string {
  if (path.length > MAX_PATH_LENGTH || path.includes("\0"))
    throw new Refusal(`${quote(path)} is not a valid path`);
  try {
    return realpathSync.native(path);
  } catch {
    return walk(path, { linksLeft: MAX_LINKS });
  }
}

function walk(path: string, budget: { linksLeft: number }): string {
  let at = parse(path).root;
  for (const name of path.slice(at.length).split(SEPARATOR)) {
    const next = join(at, name);
    if (!entryAt(next)?.isSymbolicLink()) at = next;
    else if (budget.linksLeft-- > 0) at = walk(from(at, readlinkSync(next)), budget);
    else throw new Refusal(`${quote(path)} is a loop of links`);
  }
  return at;
}

/** `path` as seen from `folder`, with any `..` left in: after a link it is not the written parent. */
export function from(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

/** `path` below `folder`, with `/` between names: "" for the folder itself, undefined if outside. */
export function below(folder: string, path: string): string | undefined {
  const names = relative(folder, path).split(sep);
  return names[0] === ".." || isAbsolute(names.join(sep)) ? undefined : names.join("/");
}

/** One spelling for all those that macOS or Windows take for the same file. */
export function fold(path: string): string {
  return path.toLowerCase().replace(/(?<=[^./\\ ])[. ]+(?=$|[/\\])/g, "");
}

/** For what is refused: no other spelling of the folder gets past it. */
export function mayBeInside(folder: string, path: string): boolean {
  return below(fold(folder), fold(path)) !== undefined;
}

/** `path`, then each folder above it. */
export function ancestors(path: string): string[] {
  return path === dirname(path) ? [path] : [path, ...ancestors(dirname(path))];
}
