import type { GetModuleInfo } from "rollup";
import { path } from "zx";
import { groupBy } from "../../../src/core/group-by.ts";
import { reachedFrom } from "../reached-from.ts";
import { isOnCall } from "./on-call.ts";

/** Below this, opening a module costs a call more than reading its code does. */
const SMALL = 4500;
/** A hook's own code, and SQL, stay out of repos that do not use them. */
const COMMON = ["src/programs/", "src/shell/", "src/hooks/shared/"].map(
  (folder) => path.resolve(folder) + path.sep,
);
const ALWAYS_LOADED = ["node:fs", "node:path"];

/**
 * Moves each small module into the one that it builds on, where that needs nothing new for it. `names` has the
 * module of each file.
 */
export function absorbSmallModules(names: Map<string, string>, infoOf: GetModuleInfo): void {
  const modules = groupBy([...names.keys()], (file) => names.get(file) as string);
  const importsOf = (name: string) =>
    (isOnCall(name) ? [] : (modules.get(name) ?? []))
      .flatMap((file) => infoOf(file)?.importedIds ?? [])
      .map((id) => names.get(id) ?? id)
      .filter((other) => other !== name && !ALWAYS_LOADED.includes(other));
  const canMove = (file: string) =>
    COMMON.some((folder) => file.startsWith(folder)) &&
    !infoOf(file)?.dynamicImporters.length &&
    !infoOf(file)?.dynamicallyImportedIds.length;

  for (const [name, files] of modules) {
    const size = files.reduce((sum, file) => sum + (infoOf(file)?.code?.length ?? 0), 0);
    if (size > SMALL || isOnCall(name) || !files.every(canMove)) continue;
    const needed = importsOf(name);
    const host = ["basics", ...needed].find(
      (other) =>
        modules.has(other) &&
        !isOnCall(other) &&
        needed.every((each) => reachedFrom(other, importsOf).has(each)),
    );
    if (!host) continue;
    for (const file of files) names.set(file, host);
    absorbSmallModules(names, infoOf);
    return;
  }
}
