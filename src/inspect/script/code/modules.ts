import { join, resolve } from "node:path";
import { literal, newObject, setEntry, type Value } from "../values.ts";
import { fromJson } from "./collections.ts";
import { type Walk, WHOLE_MODULE } from "./context.ts";
import { memberOf } from "./members.ts";
import { Scope } from "./scope.ts";

export function walkFile(walk: Walk, text: string): Scope {
  const scope = new Scope();
  const tree = walk.lower(text, walk.notes);
  walk.trace.landing((jumps) => {
    scope.targets.return = jumps;
    walk.value(tree, scope);
  });
  return scope;
}

/** Most hooks import only these, which saves looking for their files. */
const STANDARD_MODULE =
  /^(json|sys|os|re|subprocess|pathlib|typing|shlex|datetime|time|dataclasses|__future__)\b/;
const SCRIPT_ENDINGS = ["", ".js", ".cjs", ".mjs", ".ts", "/index.js", "/index.ts"];

/** The files that a module's name may stand for. */
function filesFor({ sources, isPython, searched }: Walk, module: string, at: number): string[] {
  const folder = sources.folderAt(at);
  if (!folder) return [];
  if (!isPython) {
    const stem = resolve(folder, module);
    return /^[./]/.test(module)
      ? [...SCRIPT_ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, "ts")]
      : [];
  }
  const [, dots = "", name = ""] = /^(\.*)(.*)/.exec(module) ?? [];
  const roots = dots
    ? [join(folder, "../".repeat(dots.length - 1))]
    : new Set([folder, sources.folderAt(0) ?? folder, ...searched]);
  return [...roots]
    .map((root) => join(root, ...name.split(".")))
    .flatMap((stem) => [`${stem}.py`, join(stem, "__init__.py")]);
}

function load(walk: Walk, module: string, at: number): Value | undefined {
  for (const path of filesFor(walk, module, at)) {
    if (path.endsWith(".json")) return fromJson(walk.sources.around.read?.(path) ?? "", at);
    const text = /\.(py|[cm]?[jt]s)$/.test(path)
      ? walk.sources.include(path, walk.isPython ? "#" : "//")
      : undefined;
    if (text !== undefined) walk.modules.set(path, exportsOf(walk, text));
    const known = walk.modules.get(path);
    if (known) return (known.kind === "object" && known.entries.get(WHOLE_MODULE)?.value) || known;
  }
  return undefined;
}

export function importModule(walk: Walk, module: string, at: number, member?: string): Value {
  const name = module.replace(/^node:|\/promises$/g, "").replace(/^os\.path$/, "path");
  const isStandard = walk.isPython && STANDARD_MODULE.test(module);
  const whole = (!isStandard && load(walk, module, at)) || { kind: "name" as const, name };
  if (!member) return whole;
  const own = whole.kind === "object" ? whole.entries.get(member)?.value : undefined;
  if (member === "default") return own ?? whole;
  const inner = walk.isPython && !isStandard && !own && load(walk, module.replace(/\.?$/, ".") + member, at);
  return inner || memberOf(walk.trace, whole, literal(member), at);
}

function exportsOf(walk: Walk, text: string): Value {
  const { trace } = walk;
  const [outer, wasIncluded] = [walk.exports, trace.isIncluded];
  const exports = { ...newObject(0), open: true };
  [walk.exports, trace.isIncluded] = [exports, true];
  try {
    for (const [name, history] of walkFile(walk, text).own)
      if (walk.isPython) setEntry(exports, name, trace.read(history), 0);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  [walk.exports, trace.isIncluded] = [outer, wasIncluded];
  return exports;
}
