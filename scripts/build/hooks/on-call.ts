import type { OutputChunk } from "rollup";
import { path } from "zx";
import { reachedFrom } from "../reached-from.ts";

/**
 * Modules that most calls never use. Each holds these files and all that only they import, and is loaded when
 * one of its functions is first called. So the rest of the code may import nothing but functions from it.
 */
export const ON_CALL_MODULES = {
  "basics-globs": "src/core/globs.ts",
  "programs-tools": "src/programs/entries/tools.ts",
};

/** The files that no entry reaches but through `file`. */
export function filesBehind(file: string, entries: string[], importsOf: (id: string) => readonly string[]) {
  const root = path.resolve(file);
  const importsBesides = (id: string) => importsOf(id).filter((imported) => imported !== root);
  const others = entries.map((entry) => reachedFrom(entry, importsBesides));
  return [...reachedFrom(root, importsOf)].filter((id) => !others.some((reached) => reached.has(id)));
}

export function isOnCall(specifier: string): boolean {
  return path.parse(specifier).name in ON_CALL_MODULES;
}

export function requireOnlyFunctions({ fileName, exports, code }: OutputChunk): void {
  const other = isOnCall(fileName) && exports.find((name) => !code.includes(`function ${name}(`));
  if (other)
    throw new Error(`${fileName} is loaded on call, so ${other} must be a function, or move out of it`);
}
