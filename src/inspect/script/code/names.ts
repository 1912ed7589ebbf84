import { enclosing } from "../facts.ts";
import {
  isOperation,
  listOf,
  literal,
  NOTHING,
  nameOf,
  newObject,
  type Option,
  operation,
  ownPath,
  STOP_FLAG_NAME,
  setEntry,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { merge, setMember } from "./collections.ts";
import { type Of, type Walk, WHOLE_MODULE } from "./context.ts";
import { memberOf } from "./members.ts";
import { countedStatus, firstOf } from "./operators.ts";
import { statusOfTest, stream } from "./process.ts";
import type { Scope } from "./scope.ts";
import type { Node } from "./syntax.ts";

const COMMONJS_NAMES = ["require", "module", "exports", "__dirname", "__filename"];

/** Code behind `typeof module !== "undefined"` suits both kinds of module. */
const asksForCommonJs = ({ trace }: Walk) =>
  [...enclosing(trace.path)].some(({ head }) =>
    COMMONJS_NAMES.some((name) => head.includes(`typeof ${name}`)),
  );

/** The methods of the class that is extended, called on `self`. */
function inherited(base: Value, self: Value, at: number): Value {
  const methods = { ...newObject(at), open: true };
  // A library's class, such as an error's, keeps its first argument.
  const keep: Value = {
    kind: "function",
    call([first]) {
      if (first && self.kind === "object") setEntry(self, "message", first, at);
      return NOTHING;
    },
  };
  for (const key of ["__init__", "constructor"]) setEntry(methods, key, keep, at);
  for (const [key, { value }] of base.kind === "object" ? base.entries : [])
    if (value.kind === "function")
      setEntry(methods, key, { ...value, call: (args, named) => value.call(args, named, self) }, at);
  return methods;
}

export function readName(walk: Walk, { name, at }: Of<"name">, scope: Scope): Value {
  const history = scope.find(name);
  if (history && name === "super")
    return inherited(walk.trace.read(history), walk.trace.read(scope.find("this") ?? []), at);
  if (history && STOP_FLAG_NAME.test(name) && walk.trace.read(history).kind !== "field")
    walk.trace.facts.mayReadStopFlag = true;
  if (history) return walk.trace.read(history);
  if (name === "__name__") return literal(walk.trace.isIncluded ? "module" : "__main__");
  // An `export` is lowered to a use of `exports` that nobody wrote.
  const isCommonJs =
    !walk.isPython && COMMONJS_NAMES.includes(name) && walk.sources.text.startsWith(name, at);
  if (isCommonJs && !asksForCommonJs(walk)) walk.trace.facts.moduleUses.push({ at, name, type: "commonjs" });
  return name === "exports" ? walk.exports : startedWith(walk, { kind: "name", name }, at);
}

/** The value of a name that depends on how the script was started. Any other value stays as it is. */
export function startedWith({ sources, isPython }: Walk, value: Value, at: number): Value {
  const name = nameOf(value);
  if (name === "__file__" || name === "__filename") return ownPath(sources.pathAt(at));
  if (/^(__dirname|import\.meta\.dir(name)?)$/.test(name)) return ownPath(sources.folderAt(at));
  const { args, isInline } = sources.around.handed ?? {};
  if (!args || !/^(sys|process|Bun)\.argv$/.test(name)) return value;
  const before = isPython || isInline ? [literal("-")] : [literal("node"), literal("-")];
  return operation("arguments", [listOf([...before, ...args]), literal(before.length)]);
}

function itemsFrom(list: Value, first: number): Value {
  if (list.kind === "list" && list.items.every(({ path }) => !path))
    return { ...list, items: list.items.slice(first) };
  return isOperation(list, "split") ? operation("slice", [list, literal(first)]) : unknown(list);
}

export function bind(
  walk: Walk,
  target: Node,
  value: Value,
  scope: Scope,
  declares?: "fresh" | "local",
  site?: Option["site"],
): void {
  const { trace } = walk;
  const part = (key: Value, at: number) => memberOf(trace, value, key, at);
  if (target.type === "name") {
    trace.assign(
      declares ? scope.declare(target.name, declares === "fresh") : scope.reach(target.name),
      value,
      site,
    );
  } else if (target.type === "default") {
    const otherwise = walk.value(target.value, scope);
    bind(
      walk,
      target.target,
      value === NOTHING
        ? otherwise
        : value.kind === "literal" || value.kind === "list"
          ? value
          : firstOf(trace, value, otherwise),
      scope,
      declares,
    );
  } else if (target.type === "list") {
    for (const [index, item] of target.items.entries()) {
      if (item.type === "spread")
        bind(
          walk,
          item.value,
          index === target.items.length - 1 ? itemsFrom(value, index) : unknown(value),
          scope,
          declares,
        );
      else bind(walk, item, part(literal(index), item.at), scope, declares, site);
    }
  } else if (target.type === "object") {
    const rest =
      value.kind === "object" && !walk.isPython ? { ...value, entries: new Map(value.entries) } : value;
    for (const { key, value: inner } of target.entries) {
      const name = key && walk.value(key, scope);
      if (name && rest.kind === "object" && rest !== value) rest.entries.delete(stringOf(name) ?? "");
      bind(walk, inner, name ? part(name, key.at) : rest, scope, declares);
    }
  } else if (target.type === "member") store(walk, target, value, scope, site);
}

function store(walk: Walk, target: Of<"member">, value: Value, scope: Scope, site?: Option["site"]): void {
  const { trace } = walk;
  const isExport =
    target.object.type === "name" && target.object.name === "exports" && target.object.end === target.end;
  const written = isExport ? walk.exports : walk.value(target.object, scope);
  const owner = nameOf(written) === "module.exports" ? walk.exports : written;
  const given = walk.value(target.key, scope);
  const key = stringOf(given);
  const name = `${nameOf(owner)}.${key}`;
  if (name === "process.exitCode") trace.holds(value, "exitCode", target.at);
  if (name === "process.exitCode" || name === "Deno.exitCode")
    trace.assign(walk.exitCode, statusOfTest(value) ?? countedStatus(trace, value), site);
  else if (/^global(This)?\./.test(name) && key) trace.assign(scope.reach(key), value);
  else if (name === "module.exports" && (value.kind !== "object" || value.classes))
    setEntry(walk.exports, WHOLE_MODULE, value, target.at);
  else if (name === "module.exports") merge(walk.exports, value);
  else if (owner.kind === "field" && key) trace.setField([...owner.path, key], value);
  else if (owner.kind === "field") trace.widenField(owner.path);
  else if (name === "sys.stdout" || name === "console.log")
    walk.redirects.set(name.replace("sys", "process"), value);
  else if (name === "process.stdout.write")
    walk.redirects.set("process.stdout", nameOf(value).startsWith("process.stderr") ? stream(2) : unknown());
  else if (name === "sys.excepthook") walk.redirects.set("uncaughtException", value);
  else if (nameOf(owner) === "process.env" && key) trace.facts.assigned.add(key);
  if (key === "__dict__") merge(owner, value);
  else setMember(trace, owner, given, value, target.at);
}
