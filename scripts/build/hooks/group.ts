import { isBuiltin } from "node:module";
import type { ManualChunkMeta } from "rollup";
import { path } from "zx";
import { reachedFrom } from "../reached-from.ts";
import { absorbSmallModules } from "./absorb.ts";
import { filesBehind, ON_CALL_MODULES } from "./on-call.ts";

/** Source files that ship as one module. */
interface Group {
  folder: string;
  files: string[];
}

/** `src/sql/postgres` gives `sql-postgres`. Git often ignores `core.*`, which is a crash dump's name. */
function nameOf(place: string): string {
  const parts = path.relative("src", place).replace(/\.ts$/, "").split(path.sep);
  return parts
    .join("-")
    .replace(/^hooks-/, "")
    .replace(/^core\b/, "basics");
}

/** Every module costs a call some time, so the many small folders below these count as one. */
const WHOLE_FOLDERS = ["src/programs", "src/shell"].map((folder) => path.resolve(folder));

function folderOf(file: string): string {
  return WHOLE_FOLDERS.find((folder) => file.startsWith(folder + path.sep)) ?? path.dirname(file);
}

/**
 * Names the module that each source file ships in. `shared` names those that hold all that one file imports.
 * Other files go together when they share a folder and the same hooks need them, so a hook brings no code
 * that only another uses, bar the few lines of src/core and of small modules.
 */
export function moduleNames(
  { getModuleIds, getModuleInfo }: ManualChunkMeta,
  shared: Record<string, string>,
): Map<string, string> {
  const own = [...getModuleIds()].filter((id) => !getModuleInfo(id)?.isExternal).sort();
  const importsOf = (id: string) => getModuleInfo(id)?.importedIds ?? [];
  const entries = own.filter((id) => getModuleInfo(id)?.isEntry);
  // What is loaded only when needed stays apart from what is always loaded.
  const lazy = own.filter((id) => getModuleInfo(id)?.dynamicImporters.length);
  const needs = [...entries, ...lazy].map((entry) => reachedFrom(entry, importsOf));

  const names = new Map<string, string>();
  for (const [name, root] of Object.entries(shared)) {
    for (const id of reachedFrom(path.resolve(root), importsOf)) {
      if (own.includes(id) && !names.has(id)) names.set(id, name);
    }
  }
  for (const [name, root] of Object.entries(ON_CALL_MODULES)) {
    for (const id of filesBehind(root, [...entries, ...lazy], importsOf))
      if (own.includes(id)) names.set(id, name);
  }
  const isBasic = (file: string) =>
    file.startsWith(path.resolve("src/core") + path.sep) &&
    [...reachedFrom(file, importsOf)].every((id) => own.includes(id) || isBuiltin(id));
  for (const file of own) if (!names.has(file) && isBasic(file)) names.set(file, "basics");
  const files = own.filter((id) => !entries.includes(id) && !names.has(id));

  const byKey = new Map<string, Group>();
  for (const file of files) {
    const folder = folderOf(file);
    const key = `${folder} ${needs.map((needed) => needed.has(file))}`;
    byKey.set(key, { folder, files: [...(byKey.get(key)?.files ?? []), file] });
  }

  // `require` cannot load a cycle, so groups that import one another become one.
  const groups = [...byKey.values()].sort((a, b) => b.files.length - a.files.length);
  const groupsUsedBy = (group: Group) => {
    const imported = new Set(group.files.flatMap(importsOf));
    return groups.filter((other) => other.files.some((file) => imported.has(file)));
  };
  const reach = new Map(groups.map((group) => [group, reachedFrom(group, groupsUsedBy)]));
  const modules = groups.flatMap((group) => {
    const cycle = groups.filter((other) => reach.get(group)?.has(other) && reach.get(other)?.has(group));
    const { folder } =
      cycle.find((top) => cycle.every((other) => other.folder.startsWith(top.folder))) ?? group;
    return cycle[0] === group ? { folder, files: cycle.flatMap(({ files }) => files) } : [];
  });

  // A folder's largest module takes its name. Any other is named for its longest file, or that file's folder.
  const length = (id: string) => getModuleInfo(id)?.code?.length ?? 0;
  const named = new Set(names.values());
  for (const { folder, files } of modules.sort((a, b) => b.files.length - a.files.length)) {
    const [longest = folder] = files.toSorted((a, b) => length(b) - length(a));
    const name =
      [folder, path.dirname(longest)].map(nameOf).find((each) => !named.has(each)) ?? nameOf(longest);
    named.add(name);
    for (const file of files) names.set(file, name);
  }
  absorbSmallModules(names, getModuleInfo);
  return names;
}
