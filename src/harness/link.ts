import { copyFileSync, linkSync, symlinkSync } from "node:fs";
import { dirname, relative } from "node:path";
import { kindOf } from "../core/paths.ts";
import { IS_WINDOWS } from "../core/platform.ts";

/**
 * Makes `path` lead to the absolute `target`. Windows lets few users make symbolic links, so there a file
 * gets a hard link or a copy, and a folder a junction. False if the disk has no junctions.
 */
export function link(target: string, path: string, { isRelative = false } = {}): boolean {
  if (!IS_WINDOWS) {
    symlinkSync(isRelative ? relative(dirname(path), target) || "." : target, path);
    return true;
  }
  const isFile = kindOf(target) === "file";
  try {
    if (isFile) linkSync(target, path);
    else symlinkSync(target, path, "junction");
    return true;
  } catch {
    if (isFile) copyFileSync(target, path);
    return isFile;
  }
}
