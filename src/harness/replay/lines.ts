import { createReadStream } from "node:fs";
import { MIB } from "../../core/read-text.ts";

const MAX_LINE_MIB = 64;
const NEWLINE = 0x0a;

/** A file's lines, a batch at a time. One that is too long is null, and is never held whole. */
export async function* linesOf(file: string): AsyncGenerator<(string | null)[]> {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer) => {
    size += part.length;
    if (size <= MAX_LINE_MIB * MIB) parts.push(part);
  };
  const take = () => {
    const line = size > MAX_LINE_MIB * MIB ? null : Buffer.concat(parts).toString();
    [parts, size] = [[], 0];
    return line;
  };
  for await (const chunk of createReadStream(file, { highWaterMark: MIB }) as AsyncIterable<Buffer>) {
    const lines = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      lines.push(take());
      start = end + 1;
    }
    add(chunk.subarray(start));
    yield lines;
  }
  yield [take()];
}
