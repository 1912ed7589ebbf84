import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, relative, sep } from "node:path";
import { errorCode } from "../core/errors.ts";
import { isInside, kindOf } from "../core/paths.ts";
import { IS_WINDOWS } from "../core/platform.ts";
import { entryAt } from "../core/real-paths.ts";
import { link } from "./link.ts";

export interface CopyLimits {
  entries: number;
  bytes: number;
  /** Names of folders to leave out. */
  skip: string[];
  /** Names of folders to link to, and not copy. */
  link?: string[];
  /** The text to write in place of a file, if any. */
  standIn?(file: string): string | undefined;
}

/** Without its manifest a plugin is not loaded, so its hooks and servers do not start. */
const NEVER = [".git", ".claude-plugin"];
const WORKTREES = join(".claude", "worktrees");

/**
 * Copies `paths` (relative to `from`), shallowest entries first, until a limit is reached. What is
 * already there stays. But for `limits.link`, no link in the copy leads out of it: a link within `from` is made again, with
 * its target, and any other is replaced by what it points to. `scratch`, which holds `to`, is never copied.
 */
export function copyPaths(
  from: string,
  to: string,
  paths: string[],
  limits: CopyLimits,
  scratch: string,
): void {
  let { entries, bytes } = limits;
  const queue = new Set(paths.map((path) => join(path)));

  function copy(path: string): void {
    const parts = path.split(sep);
    const way = parts.map((_, index) => join(...parts.slice(0, index + 1)));
    const reals = way.map((step) => realpathSync(join(from, step)));
    for (const [index, step] of way.entries()) {
      const [real = "", target] = [reals[index], join(to, step)];
      if (NEVER.includes(parts[index] ?? "") || step === WORKTREES || real === scratch) return;
      if (lstatSync(join(from, step)).isSymbolicLink()) {
        if (isInside(from, real)) {
          relink(real, target, parts.slice(index + 1));
          return;
        }
        if ([from, to, ...reals.slice(0, index)].some((above) => isInside(real, above))) return;
      }
      const stats = statSync(real);
      if (stats.isDirectory()) mkdirSync(target, { recursive: true });
      else {
        if (stats.isFile() && stats.size <= bytes && !existsSync(target)) {
          bytes -= stats.size;
          const text =
            limits.standIn?.(join(from, step)) ??
            (real === join(from, step) ? undefined : limits.standIn?.(real));
          if (text === undefined) copyFileSync(real, target, constants.COPYFILE_FICLONE);
          else writeFileSync(target, text);
          chmodSync(target, stats.mode | 0o600);
        }
        return;
      }
    }
    for (const name of readdirSync(join(from, path))) {
      const inner = join(path, name);
      if (limits.link?.includes(name) && kindOf(join(from, inner)) === "folder") {
        if (!entryAt(join(to, inner)) && !link(join(from, inner), join(to, inner))) queue.add(inner);
      } else if (!limits.skip.includes(name)) queue.add(inner);
    }
  }

  function relink(real: string, path: string, rest: string[]): void {
    const inner = relative(from, real);
    queue.add(join(inner, ...rest));
    if (entryAt(path)) return;
    // A hard link needs its file first.
    if (IS_WINDOWS && kindOf(real) === "file") copy(inner);
    link(join(to, inner), path, { isRelative: true });
  }

  for (const path of queue) {
    if (entries-- <= 0) return;
    try {
      copy(path);
    } catch (error) {
      // What is missing, dangling or unreadable is so for the client too.
      if (!/^(ENOENT|ENOTDIR|ELOOP|EACCES|ENAMETOOLONG)$/.test(errorCode(error) ?? "")) throw error;
    }
  }
}
