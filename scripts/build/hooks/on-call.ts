import type { OutputChunk } from "rollup";
import { path } from "zx";
import { isInside } from "../../../src/core/paths.ts";
import { reachedFrom } from "../reached-from.ts";

/**
 * Modules that most calls never use. Each holds its file or folder and all that only that imports, and is loaded when
 * one of its functions is first called. So the rest of the code may import nothing but functions from it.
 */
export const ON_CALL_MODULES = {
  "basics-globs": "src/core/globs.ts",
  "programs-powershell": "src/programs/powershell/readers.ts",
  "programs-tools": "src/programs/entries/tools.ts",
};

/** The files that no entry reaches but through `place`, a file or a folder. */
export function filesBehind(place: string, entries: string[], importsOf: (id: string) => readonly string[]) {
  const importsBesides = (id: string) =>
    importsOf(id).filter((other) => !isInside(path.resolve(place), other));
  const reached = (next: typeof importsOf) =>
    new Set(entries.flatMap((entry) => [...reachedFrom(entry, next)]));
  const others = reached(importsBesides);
  return [...reached(importsOf)].filter((id) => !others.has(id));
}

export function isOnCall(specifier: string): boolean {
  return path.parse(specifier).name in ON_CALL_MODULES;
}

export function requireOnlyFunctions({ fileName, exports, code }: OutputChunk): void {
  const isFunction = (name: string) =>
    code.includes(`function ${name}(`) || code.includes(`const ${name} = (`);
  const other = isOnCall(fileName) && exports.find((name) => !isFunction(name));
  if (other)
    throw new Error(`${fileName} is loaded on call, so ${other} must be a function, or move out of it`);
}
