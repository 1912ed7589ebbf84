import type { Trace } from "../trace.ts";
import {
  across,
  ERROR_TEXT,
  either,
  isBoolean,
  isOperation,
  literal,
  MAX_OPTIONS,
  NOTHING,
  newObject,
  not,
  type ObjectValue,
  type Operator,
  operation,
  STOP_FLAG_NAME,
  setEntry,
  unknown,
  type Value,
} from "../values.ts";
import { fieldsOf, NAMED_TUPLE } from "./collections.ts";
import { firstOf } from "./operators.ts";

/** Other names for the same thing. */
const ALIASES = new Map([
  ["Bun.env", "process.env"],
  ["import.meta.env", "process.env"],
  ["Deno.env", "process.env"],

  ["os.environ", "process.env"],
  ["sys.stdin", "process.stdin"],
  ["Bun.stdin", "process.stdin"],
  ["Deno.stdin", "process.stdin"],
  ["process.stdin.buffer", "process.stdin"],
  ["process.stdin.readable", "process.stdin"],
  ["Bun.stdout", "process.stdout"],
  ["Bun.stderr", "process.stderr"],
  ["Deno.stdout", "process.stdout"],
  ["Deno.stderr", "process.stderr"],
  ["sys.stdout", "process.stdout"],
  ["sys.stderr", "process.stderr"],
  ["sys.__stdin__", "process.stdin"],
  ["sys.__stdout__", "process.stdout"],
  ["sys.__stderr__", "process.stderr"],
  ["process.stdout.buffer", "process.stdout"],
  ["process.stderr.buffer", "process.stderr"],
  ["fs.promises", "fs"],
  ["path.posix", "path"],
  ["os.path", "path"],
]);
const DESCRIPTORS = new Map([
  ["process.stdin.fd", 0],
  ["process.stdout.fd", 1],
  ["process.stderr.fd", 2],
]);
const SYSTEM_STATUSES = new Map([
  ["errno.EPERM", 1],
  ["errno.EACCES", 13],
  ["os.constants.errno.EPERM", 1],
  ["os.constants.errno.EACCES", 13],
  ["os.EX_OK", 0],
  ["os.EX_USAGE", 64],
  ["os.EX_DATAERR", 65],
  ["os.EX_SOFTWARE", 70],
  ["os.EX_NOPERM", 77],
]);
/** The properties of a string, or of a Python `Path`. */
const PROPERTIES = new Map<string, Operator>([
  ["length", "length"],
  ["size", "length"],
  ["name", "basename"],
  ["suffix", "extension"],
  ["parent", "dirname"],
  ["parents", "parents"],
]);

function ofName(trace: Trace, owner: string, key: string, at: number): Value {
  if (owner === "globalThis" || owner === "global") return { kind: "name", name: key };
  const name = `${owner}.${key}`;
  if (owner === "process.env") return trace.env(key, at);
  if (name === "sys.argv.1" || name === "process.argv.2") trace.facts.argumentReads.push(at);
  if (/^(sys|process)\.argv$/.test(owner)) return unknown();
  if (name.endsWith(".stdin")) trace.awaitsInput ??= true;
  if (name === "sys.executable") return literal("python3", at);
  if (name === "process.execPath") return literal("node", at);
  if (name === "path.sep" || name === "os.sep") return literal("/", at);
  const status = SYSTEM_STATUSES.get(name);
  if (status !== undefined) return literal(status, at);
  if (name === "import.meta.main") return literal(true);
  const descriptor = DESCRIPTORS.get(name);
  return descriptor === undefined
    ? { kind: "name", name: ALIASES.get(name) ?? name.slice(0, 100) }
    : literal(descriptor);
}

const isText = ({ path }: { path: string[] }) =>
  /path$|^(command|cwd|prompt|content)$/.test(path.at(-1) ?? "");

/** An instance's class, with the name that it has in either language. */
function namedClass(instance: ObjectValue): Value {
  const type = { ...instance, isInstance: false, entries: new Map(instance.entries) };
  for (const key of ["name", "__name__"])
    setEntry(type, key, literal(instance.classes?.[0] ?? ""), instance.at);
  return type;
}

/** `owner[key]` and `owner.key`. */
export function memberOf(trace: Trace, owner: Value, key: Value, at: number): Value {
  trace.spend();
  if (key.kind === "either" && owner.kind === "field")
    return across(key, (one) => (one === NOTHING ? one : memberOf(trace, owner, one, at)));
  // `(0, 2)[isBad]`
  const [no, yes] = owner.kind === "list" && isBoolean(key) ? owner.items : [];
  if (no && yes)
    return trace.choose(
      key,
      "",
      () => yes.value,
      () => no.value,
    );
  if (key.kind === "either" && owner.kind === "object")
    return across(key, (one) => memberOf(trace, owner, one, at));
  return across(owner, (value) => {
    // Looking a text up in a table tests it against each key.
    if (key.kind !== "literal" && value.kind === "object") {
      trace.compare("contains", value, key, at);
      if (!value.open && !value.classes && value.entries.size > 0 && value.entries.size < MAX_OPTIONS) {
        const rows = [...value.entries].map(([name, row]) =>
          trace.when(operation("equals", [key, literal(name)]), "", () => row.value),
        );
        return either([...rows, { value: value.otherwise ?? NOTHING }]);
      }
    }
    if (key.kind !== "literal") return value.kind === "name" ? unknown() : operation("index", [value, key]);
    const name = String(key.value);
    if (STOP_FLAG_NAME.test(name) && value.kind !== "field" && (value.kind !== "object" || value.open))
      trace.facts.mayReadStopFlag = true;
    if (
      /^(code|name|errno|lineno|colno|status|returncode|__class__)$/.test(name) &&
      isOperation(value, "unknown") &&
      value.args[0] === ERROR_TEXT
    )
      return unknown();
    if (value.kind === "name") return ofName(trace, value.name, name, at);
    if (isOperation(value, "arguments") && typeof key.value === "number") {
      const [list, first] = value.args;
      if (first?.kind === "literal" && first.value === key.value) trace.facts.argumentReads.push(at);
      const given = list?.kind === "list" && key.value > 0 ? list.items[key.value]?.value : unknown();
      if (given) return given;
    }
    if (value.kind === "literal" && value.label && name === "name") return literal(value.label, value.at);
    const method = value.kind === "literal" ? value.enum?.entries.get(name)?.value : undefined;
    if (method?.kind === "function") return method.isGetter ? method.call([], undefined, value) : method;
    // As in `map(HINTS.get, names)`.
    if (
      name === "get" &&
      (value.kind === "field" || (value.kind === "object" && !value.entries.has(name) && !value.open))
    )
      return {
        kind: "function",
        call: (args) => lookedUp(trace, value, args, args[0]?.kind === "literal" ? args[0].at : at),
      };
    if (value.kind === "object") {
      if (/^(constructor|__class__)$/.test(name) && value.isInstance) return namedClass(value);
      if (name === "__dict__") return fieldsOf(value);
      const isByPlace = typeof key.value === "number" && value.classes?.includes(NAMED_TUPLE);
      const own = (isByPlace ? [...value.entries.values()][Number(name)] : value.entries.get(name))?.value;
      if (own?.kind === "function" && own.isGetter) return own.call([], undefined, value);
      // A method that is put in a table, or passed on, keeps its object.
      if (own?.kind === "function" && value.classes)
        return { kind: "function", call: (args, named) => own.call(args, named, value) };
      if (!own && value.growsDicts) {
        const inner = newObject(at);
        setEntry(value, name, inner, at);
        return inner;
      }
      const lookUp = own
        ? undefined
        : (value.entries.get("__getitem__") ?? value.entries.get("__getattr__"))?.value;
      if (lookUp?.kind === "function" && !/^_/.test(name)) return lookUp.call([key], undefined, value);
      if (!own && value.rest) return memberOf(trace, value.rest, key, at);
      return own ?? value.otherwise ?? (value.open || value.classes || name === "size" ? unknown() : NOTHING);
    }
    if (value.kind === "field" && !isText(value) && name !== "length")
      return trace.field([...value.path, name], at);
    if (
      isOperation(value, "or") &&
      value.args.some((arg) => (arg.kind === "field" && !isText(arg)) || arg.kind === "object")
    )
      return operation(
        "or",
        value.args.map((arg) => memberOf(trace, arg, key, at)),
      );
    if (isOperation(value, "run") && name === "success") return not(value);
    if (isOperation(value, "run"))
      return /^(returncode|status|exitCode|code|exited)$/.test(name)
        ? value
        : operation("output", name === "stderr" ? [value, ERROR_TEXT] : [value]);
    if (isOperation(value, "search") && (typeof key.value === "number" || name === "groups"))
      return name === "groups" ? value : operation("match", [...value.args, key]);
    if (isOperation(value, "search") && !/^(length|index|input)$/.test(name))
      return operation("match", [...value.args, key]);
    if (isOperation(value, "instance"))
      return value.args[1] ? memberOf(trace, value.args[1], key, at) : unknown();
    if (value.kind === "literal" && (name === "value" || name === "message" || value.value === null))
      return value;
    if (typeof key.value === "number") {
      const isFixed = value.kind === "list" && value.items.every(({ path }) => !path);
      return (isFixed && value.items.at(key.value)?.value) || operation("index", [value, key]);
    }
    if (name === "stem")
      return operation("strip", [operation("basename", [value]), literal(".*"), literal("%")]);
    if (name === "parts") return operation("split", [value, literal("/")]);
    const property = PROPERTIES.get(name);
    return property ? operation(property, [value]) : unknown(value);
  });
}

/** `table.get(key, otherwise)`, which a `defaultdict` answers as a plain one does. */
export function lookedUp(
  trace: Trace,
  table: Value,
  [key = unknown(), otherwise = NOTHING]: Value[],
  at: number,
): Value {
  const plain = table.kind === "object" && table.otherwise ? { ...table, otherwise: undefined } : table;
  return firstOf(trace, memberOf(trace, plain, key, at), otherwise);
}
