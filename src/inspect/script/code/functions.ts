import {
  across,
  comesFromInput,
  either,
  isOperation,
  listOf,
  literal,
  NOTHING,
  nameOf,
  newObject,
  type ObjectValue,
  type Option,
  operation,
  possible,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { type Call, isErrorClass, unknownCall } from "./call.ts";
import { isField, merge } from "./collections.ts";
import { type Of, sourceOf, type Walk } from "./context.ts";
import { raise } from "./errors.ts";
import { callLibrary, isInLibrary } from "./library.ts";
import { itemsOf, objectOf } from "./literals.ts";
import { memberOf } from "./members.ts";
import { callMethod, isMethod } from "./methods.ts";
import { importModule } from "./modules.ts";
import { bind } from "./names.ts";
import { Scope } from "./scope.ts";
import type { Node } from "./syntax.ts";

/** The methods that change a list in place. */
const CHANGES_LIST =
  /^(splice|reverse|sort|shift|unshift|pop|popleft|insert|remove|add|push|append|extend|update|delete|discard)$/;

const takesSelf = ({ params: [first] }: Of<"function">) =>
  first?.type === "name" && /^(self|cls)$/.test(first.name);

export function defineFunction(walk: Walk, node: Of<"function">, outer: Scope): Value {
  const { trace } = walk;
  const run = (given: Value[], named?: ObjectValue, self?: Value, served?: Value) =>
    trace.call(
      node,
      node.name,
      () => {
        const scope = new Scope(outer);
        scope.served = served;
        const args = self && takesSelf(node) ? [self, ...given] : given;
        if (self) trace.assign(scope.declare("this", true), self);
        const rest = node.params.findIndex(({ type }) => type === "spread");
        for (const [index, param] of node.params.entries()) {
          const byPlace = rest === -1 || index < rest ? args[index] : undefined;
          const target = param.type === "default" ? param.target : param;
          const isNamed =
            target.type === "name" && named && (named.entries.has(target.name) || (named.rest && !byPlace));
          const byName = isNamed ? memberOf(trace, named, literal(target.name), target.at) : undefined;
          if (param.type === "spread") bind(walk, param.value, listOf(args.slice(index)), scope, "fresh");
          else if (walk.isPython && param.type === "object")
            bind(walk, param, named ?? newObject(param.at), scope, "fresh");
          else
            bind(
              walk,
              param,
              byPlace ??
                byName ??
                (param.type === "default" || args.length > 0 || named ? NOTHING : unknown()),
              scope,
              "fresh",
            );
        }
        const [start, yielded] = [trace.path, [] as Option[]];
        let runsOff = false;
        const returns = trace.landing((jumps) => {
          scope.targets = { return: jumps, yield: yielded };
          walk.value(node.body, scope);
          runsOff = !trace.isClosed;
        });
        if (yielded.length > 0) return { kind: "list", items: yielded };
        const [only] = returns;
        if (only?.path === start && returns.length === 1) return only.value;
        return either([...returns, ...(runsOff || !only ? [{ value: NOTHING }] : [])]);
        // A chain of handlers calls itself with a count, or with the next one.
      },
      given.length === 0
        ? node.name === ""
        : given.some(({ kind }) => kind === "function") ||
            (self !== undefined && given.every(comesFromInput)) ||
            given.every((arg) => arg.kind === "literal" && typeof arg.value === "number"),
    );
  let cached: Value | undefined;
  const call: typeof run = (given, named, self) => {
    if (node.isManager)
      return operation("manager", [{ kind: "function", call: ([body]) => run(given, named, self, body) }]);
    if (!node.isCached || given.length > 0) return run(given, named, self);
    cached ??= run(given, named, self);
    return cached;
  };
  const value: Value = { kind: "function", call, isGetter: node.isGetter };
  walk.functions.set(node, value);
  return value;
}

/** The fields that a class with no constructor fills from its arguments, as a dataclass does. */
function positionalFields({ entries, classes = [] }: ObjectValue): string[] {
  const fields = [...entries].filter(([, { value }]) => isField(value));
  // An error whose fields all have values takes only a message.
  const isPlainError =
    classes.some(isErrorClass) && fields.every(([, { value }]) => !isOperation(value, "unknown"));
  return isPlainError ? [] : fields.map(([key]) => key);
}

function instanceOf(type: ObjectValue, { args, named, at, isPython }: Call): Value {
  if (type.classes?.some((name) => name.endsWith("TypedDict"))) return merge(newObject(at), args[0], named);
  const object = { ...type, at, isInstance: true, entries: new Map(type.entries) };
  const build = (type.entries.get("__init__") ?? type.entries.get("constructor"))?.value;
  const fields = isPython ? positionalFields(type) : [];
  if (args[0] && (build || fields.length === 0)) setEntry(object, "message", args[0], at);
  if (build?.kind === "function") build.call(args, named ?? newObject(at), object);
  else for (const [index, arg] of args.entries()) setEntry(object, fields[index] ?? "message", arg, at);
  // `Event(**data)` takes its fields from the input.
  if (!build && (named?.rest || named?.open))
    for (const key of fields.slice(args.length)) object.entries.delete(key);
  return build ? object : merge(object, named);
}

/** A tag of the script's own gets a template's pieces, then its values. A library's is given the whole text. */
function ownArguments({ args, isTag }: Of<"call">): Node[] {
  const [template] = args;
  if (!isTag || template?.type !== "template") return args;
  const pieces = template.items.filter((_, index) => index % 2 === 0);
  return [
    { ...template, type: "list", items: pieces },
    ...template.items.filter((_, index) => index % 2 === 1),
  ];
}

export function walkCall(walk: Walk, node: Of<"call">, scope: Scope): Value {
  const { trace } = walk;
  const { callee, at } = node;
  const isStatement = walk.statement === node;
  const owner = walk.value(callee.type === "member" ? callee.object : callee, scope);
  const method = callee.type === "member" ? walk.value(callee.key, scope) : undefined;
  const call: Call = {
    sources: walk.sources,
    trace,
    at,
    args: itemsOf(walk, owner.kind === "function" ? ownArguments(node) : node.args, scope).map(
      ({ value }) => value,
    ),
    named: node.named?.type === "object" ? objectOf(walk, node.named, scope) : undefined,
    source: sourceOf(walk, node, 60),
    words: walk.notes.words,
    isPython: walk.isPython,
    isStatement,
    swallowsExit: walk.handlers.some(({ swallowsExit }) => swallowsExit),
    caughtExits: walk.handlers.findLast(({ takesExit }) => takesExit)?.jumps,
    exitCode: walk.exitCode,
    redirects: walk.redirects,
    asMethod: (self, name, args) => callMethod(self, name, { ...call, args }),
    raise: (error) => raise(walk, error, node),
  };
  const apply = (value: Value, self?: Value): Value => {
    // A callback is called with nothing when its arguments are not known. Here there are none.
    const named = call.named ?? (call.args.length === 0 ? newObject(at) : undefined);
    if (value.kind === "function") return value.call(call.args, named, self);
    const own =
      value.kind === "object" && value.isInstance ? value.entries.get("__call__")?.value : undefined;
    if (own?.kind === "function") return own.call(call.args, call.named, value);
    if (value.kind === "object" && value.classes) return instanceOf(value, call);
    const isImport = /^(require|__import__|importlib\.import_module)$/.test(nameOf(value));
    const module = isImport && walk.sources.pathIn(call.args[0]);
    if (module) return importModule(walk, module, at);
    if (nameOf(value) === "module.createRequire") return { kind: "name", name: "__import__" };
    return value.kind === "name" ? callLibrary(value.name, call) : unknownCall(call);
  };
  const folder = nameOf(owner) === "sys.path" && walk.sources.pathIn(call.args.at(-1));
  if (folder) walk.searched.push(folder);
  if (callee.type === "name" && callee.name === "super")
    return walk.isPython ? owner : apply(memberOf(trace, owner, literal("constructor"), at));
  if (!method) return trace.branching(owner, apply);
  if (stringOf(method) === undefined && (owner.kind === "object" || owner.kind === "list"))
    return trace.branching(memberOf(trace, owner, method, at), (value) => apply(value, owner));
  const name = stringOf(method) ?? "";
  if (owner.kind === "name" && (isInLibrary(`${owner.name}.${name}`) || !isMethod(name)))
    return nameOf(owner) === "process.env"
      ? callLibrary(`process.env.${name}`, call)
      : apply(memberOf(trace, owner, method, at));
  if (
    callee.type === "member" &&
    callee.object.type === "name" &&
    isOperation(owner, "split") &&
    CHANGES_LIST.test(name)
  ) {
    const takesFirst =
      /^(shift|popleft)$/.test(name) || (name === "pop" && sketchOf(call.args[0] ?? NOTHING) === "0");
    bind(
      walk,
      callee.object,
      takesFirst && trace.path.depth === 0 ? operation("slice", [owner, literal(1)]) : unknown(owner),
      scope,
    );
  }
  const isOwn = (value: Value) =>
    (value.kind === "object" && value.entries.has(name)) ||
    (value.kind === "literal" && value.enum?.entries.has(name));
  const hasState = possible(owner).some(
    (value) => isOperation(value, "regex") || (value.kind === "list" && /^(push|append)$/.test(name)),
  );
  const on = (self: Value) =>
    isOwn(self)
      ? across(memberOf(trace, self, method, at), (value) => apply(value, self))
      : callMethod(self, name, call);
  if (possible(owner).some(isOwn)) return trace.branching(owner, on);
  return hasState ? across(owner, on) : on(owner);
}
