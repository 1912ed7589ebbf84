import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { errorCode } from "./errors.ts";
import type { Fault } from "./fault.ts";

export type ReadFault = Fault<"missing" | "unreadable" | "too-large">;

export const MIB = 2 ** 20;

const fault = (code: ReadFault["code"], message: string): ReadFault => ({ code, message, line: 1 });

/** Reads a file that anyone may have made. It never throws, and opens no pipe, device or file past the limit. */
function readWith<T>(
  read: (file: string, size: number) => T,
  empty: T,
  file: string,
  maxBytes: number,
): T | ReadFault {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return fault("missing", "it does not exist");
    if (!stats.isFile()) return fault("unreadable", "it is not a regular file");
    if (stats.size > maxBytes) return fault("too-large", `it is larger than ${maxBytes / MIB} MiB`);
    // Files under /proc claim to be empty, and reading some of them never ends.
    return stats.size === 0 ? empty : read(file, stats.size);
  } catch (error) {
    const code = errorCode(error);
    return fault(code === "ENOTDIR" ? "missing" : "unreadable", `it cannot be read (${code})`);
  }
}

let room = Buffer.alloc(0);

function readIntoRoom(file: string, size: number): Buffer {
  if (room.length < size) room = Buffer.allocUnsafeSlow(2 * size);
  const descriptor = openSync(file, "r");
  try {
    let end = 0;
    for (let count = 1; count > 0 && end < size; end += count)
      count = readSync(descriptor, room, end, size - end, end);
    return room.subarray(0, end);
  } finally {
    closeSync(descriptor);
  }
}

/** The bytes are good only until the next call: fresh memory for each of thousands of files costs more than reading them. */
export function peekBytes(file: string, maxBytes: number): Buffer | ReadFault {
  return readWith(readIntoRoom, room.subarray(0, 0), file, maxBytes);
}

const USUAL_BYTES = 2 ** 16;

/** As `peekBytes`, for what its folder lists as a regular file. Asking again costs as much as the reading. */
export function peekListedFile(file: string, maxBytes: number): Buffer | ReadFault {
  try {
    const bytes = readIntoRoom(file, Math.min(maxBytes, USUAL_BYTES));
    if (bytes.length < Math.min(maxBytes, USUAL_BYTES)) return bytes;
  } catch {
    // The slower way names the cause.
  }
  return peekBytes(file, maxBytes);
}

/** Node reads text in one native call, which is far quicker than decoding what `peekBytes` gives. */
export function readText(file: string, maxBytes: number): string | ReadFault {
  return readWith((path) => readFileSync(path, "utf8"), "", file, maxBytes);
}

/** For a caller that does not ask why a file cannot be read. */
export function textIfReadable(file: string, maxBytes = MIB): string | undefined {
  const text = readText(file, maxBytes);
  return typeof text === "string" ? text : undefined;
}
