import { realpathSync, statSync } from "node:fs";
import { errorCode } from "../core/errors.ts";
import { isInside } from "../core/paths.ts";
import { IS_WINDOWS } from "../core/platform.ts";
import { readText } from "../core/read-text.ts";

export const MAX_FILE_KIB = 1024;

export interface RepoFile {
  /** `outside` is a file that lies, or is linked, out of what is being checked. It is never opened. */
  state: "text" | "missing" | "outside" | "not-a-file" | "unreadable" | "huge" | "binary";
  /** Empty unless the state is `text`. */
  text: string;
  executable: boolean;
}

/** A file as `check` sees it. With `root`, one that leads out of that folder is not opened. */
export function readRepoFile(path: string, root?: string): RepoFile {
  try {
    const stats = statSync(path);
    const file = { text: "", executable: IS_WINDOWS || (stats.mode & 0o111) !== 0 };
    if (!stats.isFile()) return { ...file, state: "not-a-file" };
    if (root && !isInside(root, realpathSync(path))) return { ...file, state: "outside" };
    const text = readText(path, MAX_FILE_KIB * 1024);
    if (typeof text !== "string")
      return { ...file, state: text.code === "too-large" ? "huge" : "unreadable" };
    return text.includes("\0") ? { ...file, state: "binary" } : { ...file, text, state: "text" };
  } catch (error) {
    const isMissing = errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
    return { state: isMissing ? "missing" : "unreadable", text: "", executable: false };
  }
}
