import { basename, dirname, join } from "node:path";

/** Where the build leaves V8's compiled form of a chunk. Only the Node that made it can use it. */
export function codeCacheOf(chunk: string): string {
  return join(
    dirname(chunk),
    `cache-${process.version}-${process.platform}-${process.arch}`,
    `${basename(chunk)}.bin`,
  );
}
