// Compiling is much of the time of a guarded call, and of a command. So our own modules are loaded as
// Node would load them, but with what V8 compiled last time. Without the cache they only start slower.
import { readFileSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { Script } from "node:vm";
import { rememberedByText } from "../remembered.ts";
import { foldersOpenToAgents, privateCacheFolder } from "./folder.ts";
import { asFunction, readCompiled, trimCache, writeCompiled } from "./store.ts";

interface LoadedModule {
  exports: unknown;
  code: string;
  script: Script;
}

function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

const cache = orNothing(() => privateCacheFolder(foldersOpenToAgents()));
const loaded = new Map<string, LoadedModule>();
// A run saves only what it called. So now and then one saves again, and the cache learns the usual calls.
const isRefresh = Math.random() < 1 / 16;
let isSaveDue = false;

/** At exit, so that the functions which this run called are in it. */
function save(folder: string): void {
  for (const [file, { code, script }] of loaded) writeCompiled(folder, file, code, script.createCachedData());
  trimCache(folder);
}

function loadModule(file: string, folder: string): unknown {
  const { code = asFunction(readFileSync(file, "utf8")), cachedData } =
    orNothing(() => readCompiled(folder, file)) ?? {};
  const script = new Script(code, { filename: file, cachedData });
  if ((isRefresh || !cachedData || script.cachedDataRejected) && !isSaveDue) {
    isSaveDue = true;
    process.on("exit", () => orNothing(() => save(folder)));
  }
  const module = { exports: {}, code, script };
  loaded.set(file, module);
  try {
    const from = dirname(file);
    script.runInThisContext()(module, module.exports, cachingRequire(from), file, from);
  } catch (error) {
    loaded.delete(file);
    throw error;
  }
  return module.exports;
}

function fileOf(from: string, name: string): string {
  // Some hundred calls of `join` make V8 optimise it, which takes longer than they do.
  if (name.startsWith("./") && name.lastIndexOf("/") === 1) return from + sep + name.slice(2);
  return isAbsolute(name) ? realpathSync.native(name) : join(from, name);
}

function exportsOf(from: string, name: string): unknown {
  if (!name.startsWith(".") && !isAbsolute(name)) return require(name);
  const file = fileOf(from, name);
  // Where this file was itself loaded by another copy of it, `require` has no `cache`.
  const known = loaded.get(file) ?? require.cache?.[file];
  if (known) return known.exports;
  return cache && file.endsWith(".cjs") ? loadModule(file, cache) : require(file);
}

/** A `require` for the files in the folder `from`. Many of them ask for the same few, so it keeps its answers. */
export const cachingRequire = rememberedByText((from: string) =>
  rememberedByText((name: string) => exportsOf(from, name)),
);
