import { isAscii } from "node:buffer";
import {
  closeSync,
  openSync,
  readdirSync,
  readvSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join, sep } from "node:path";

// V8 checks neither that its data was made from this code (only the length) nor that it is undamaged.
// Loading node:crypto for a hash would cost what the cache saves, so an entry holds the data twice and
// then the code itself, and all three are compared.

const MAX_CACHE_BYTES = 32 * 2 ** 20;
const OPENING = "(function (module, exports, require, __filename, __dirname) {";
const CLOSING = "\n})";
const SHEBANG = Buffer.from("#!");
const BUILD = `${process.version}-${process.arch}`;

// Every module is read into the first, and every entry into the second, since fresh memory costs more
// than the reading. V8 counts them towards its heap limit, near which Node 24 can hang as it exits.
const codeRoom = Buffer.allocUnsafeSlow(2 ** 20);
const entryRoom = Buffer.allocUnsafeSlow(2.5 * 2 ** 20);
codeRoom.write(OPENING);

const entryFile = (folder: string, file: string, bytes: number) =>
  `${folder}${sep}${basename(file)}-${bytes}-${BUILD}`;

/** Gives where the file ends in `room`. A read that falls short only makes the comparison fail. */
function readInto(room: Buffer, start: number, file: string): number {
  const descriptor = openSync(file, "r");
  const count = readvSync(descriptor, [room.subarray(start)]);
  closeSync(descriptor);
  return start + count;
}

/** A module's text as the function that Node would make of it. */
export const asFunction = (source: string) =>
  `${OPENING}${source.startsWith("#!") ? `//${source.slice(2)}` : source}${CLOSING}`;

/** `asFunction` of the file, and what V8 compiled from those very bytes, which is good until the next call. */
export function readCompiled(folder: string, file: string): { code: string; cachedData: Buffer } | undefined {
  const end = readInto(codeRoom, OPENING.length, file);
  const code = codeRoom.subarray(0, end + codeRoom.write(CLOSING, end));
  if (code[OPENING.length] === SHEBANG[0] && code[OPENING.length + 1] === SHEBANG[1])
    code.write("//", OPENING.length);
  const size = (readInto(entryRoom, 0, entryFile(folder, file, code.length)) - code.length) / 2;
  if (size <= 0 || !Number.isInteger(size)) return undefined;
  const cachedData = entryRoom.subarray(0, size);
  const isSound =
    cachedData.equals(entryRoom.subarray(size, 2 * size)) &&
    code.equals(entryRoom.subarray(2 * size, 2 * size + code.length));
  return isSound ? { code: code.toString(isAscii(code) ? "latin1" : "utf8"), cachedData } : undefined;
}

export function writeCompiled(folder: string, file: string, code: string, data: Buffer): void {
  const bytes = Buffer.from(code);
  const path = entryFile(folder, file, bytes.length);
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, Buffer.concat([data, data, bytes]), { mode: 0o600, flag: "wx" });
  renameSync(draft, path);
}

/** Deletes the oldest files beyond the size limit. */
export function trimCache(folder: string, maxBytes = MAX_CACHE_BYTES): void {
  const files = readdirSync(folder).map((name) => ({ name, stats: statSync(join(folder, name)) }));
  let total = 0;
  for (const { name, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    total += stats.size;
    if (total > maxBytes) rmSync(join(folder, name));
  }
}
