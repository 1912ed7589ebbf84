import { readFileSync, statSync } from "node:fs";
import { errorCode } from "../errors.ts";
import type { Fault } from "./fault.ts";

export type ReadFault = Fault<"missing" | "unreadable" | "too-large">;

/** A file's text. Never opens a pipe or device, which could block for ever. */
export function readText(file: string, maxBytes: number): string | ReadFault {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return { code: "missing", message: "it does not exist", line: 1 };
    if (!stats.isFile()) return { code: "unreadable", message: "it is not a regular file", line: 1 };
    if (stats.size > maxBytes) {
      return { code: "too-large", message: `it is larger than ${maxBytes / 1024 ** 2} MiB`, line: 1 };
    }
    // Files under /proc claim to be empty, and reading some of them never ends.
    return stats.size === 0 ? "" : readFileSync(file, "utf8");
  } catch (error) {
    const code = errorCode(error);
    return {
      code: code === "ENOTDIR" ? "missing" : "unreadable",
      message: `it cannot be read (${code})`,
      line: 1,
    };
  }
}
