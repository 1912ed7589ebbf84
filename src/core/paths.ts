import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, normalize, relative, sep } from "node:path";

/** The nearest folder at or above `start` that holds `.git`. */
export function gitRoot(start: string): string | undefined {
  if (existsSync(join(start, ".git"))) return start;
  return dirname(start) === start ? undefined : gitRoot(dirname(start));
}

/** As `relative`, which is slow, though most paths just start with the folder. */
function stepsTo(folder: string, path: string): string {
  const rest = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : "";
  return /(^|[\\/])\.{0,2}([\\/]|$)/.test(rest) ? relative(folder, path) : rest;
}

export function isInside(folder: string, path: string): boolean {
  const steps = stepsTo(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** The way from `folder` to `path`, with `/` on every system. */
export function pathFrom(folder: string, path: string): string {
  return stepsTo(folder, path).replaceAll(sep, "/");
}

/** From `folder` for a path in it, else as it is. */
export function shownPath(folder: string, path: string): string {
  return isInside(folder, path) ? pathFrom(folder, path) || "." : path;
}

/** A relative path that stays in the folder that it starts from. */
export function staysInside(path: string): boolean {
  return !isAbsolute(path) && !path.includes("\0") && normalize(path).split(sep)[0] !== "..";
}

/** A link that loops, or a path through a file, is nothing. */
export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? "folder" : stats?.isFile() ? "file" : undefined;
  } catch {
    return undefined;
  }
}
