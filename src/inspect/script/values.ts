import { posix } from "node:path";

/** A stretch of code that runs if its parent does and its test holds. */
export interface Block {
  parent?: Block;
  /** `function` is one that nothing is seen to call. `rest` is what follows a `return` that may be taken. */
  kind: "top" | "function" | "branch" | "error-handler" | "rest";
  /** The condition as it is written, or the function's name. */
  head: string;
  test: Value;
  depth: number;
}

/** The tests of a text. Each takes the text, then what it is compared with. */
export type Comparison = "equals" | "contains" | "startsWith" | "endsWith" | "search" | "glob";

/** `operations.ts` says what each gives. Those that it leaves out are only known at run time. */
export type Operator =
  | Comparison
  | ("not" | "and" | "or" | "less" | "arithmetic" | "status" | "isType")
  | ("concat" | "lower" | "upper" | "trim" | "split" | "join" | "replace" | "strip" | "regex" | "json")
  | (
      | "index"
      | "indexed"
      | "match"
      | "lines"
      | "shared"
      | "chained"
      | "filled"
      | "slice"
      | "length"
      | "basename"
      | "dirname"
      | "extension"
      | "parents"
      | "resolve"
      | "relative"
    )
  | (
      | "arguments"
      | "file"
      | "exists"
      | "readFails"
      | "zip"
      | "errorText"
      | "urlPart"
      | "manager"
      | "ownPath"
      | "stdin"
      | "env"
      | "installed"
      | "run"
      | "output"
      | "instance"
      | "escaped"
      | "altered"
      | "unknown"
    );

/** A value that holds only if `path` is taken. */
export interface Option {
  value: Value;
  path?: Block;
  /** The statement that gives it, such as `return 1`. */
  site?: { at: number; source: string };
}

export interface Operation {
  kind: "operation";
  operator: Operator;
  args: Value[];
  at: number;
}

export interface Entry {
  at: number;
  value: Value;
  /** Its text, if the value is one plain string. */
  string?: string;
  /** As JSON writes it, if the value is a number, a boolean or null. */
  atom?: string;
  object?: ObjectValue;
}

/** A JSON object, dict or JavaScript object. */
export interface ObjectValue {
  kind: "object";
  at: number;
  entries: Map<string, Entry>;
  /** It has a spread or a computed key that could not be followed, so it may hold more. */
  open: boolean;
  /** A part of the input that was spread into it, which gives every key that it has no entry for. */
  rest?: Value;
  /** What the shell pasted into the jq filter that built it. */
  pasted?: Value[];
  /** It is a `defaultdict(dict)`. */
  growsDicts?: boolean;
  /** What another `defaultdict` gives for a key that it lacks. */
  otherwise?: Value;
  /** The class that it is an instance of, and those that this extends. */
  classes?: string[];
  isInstance?: boolean;
  /** The instance whose `__dict__` it is. */
  viewOf?: ObjectValue;
}

export interface Literal {
  kind: "literal";
  value: string | number | boolean | null;
  /** Its name as a member of an enum, and that enum. */
  label?: string;
  enum?: ObjectValue;
  at: number;
}

/** What an expression comes to, in terms of the hook's input and the same for every language. */
export type Value =
  | Literal
  | Operation
  | ObjectValue
  /** A part of the parsed input, such as `["tool_input", "command"]`. */
  | { kind: "field"; path: string[] }
  /** Something that the script does not define, such as `sys.stderr`. */
  | { kind: "name"; name: string }
  | { kind: "list"; items: Option[] }
  /** The first option whose path is taken. */
  | { kind: "either"; options: Option[] }
  | { kind: "taken"; path: Block }
  | { kind: "function"; isGetter?: boolean; call(args: Value[], named?: ObjectValue, self?: Value): Value };

export const literal = (value: Literal["value"], at = 0): Literal => ({ kind: "literal", value, at });
export const operation = (operator: Operator, args: Value[] = [], at = 0): Operation => ({
  kind: "operation",
  operator,
  args,
  at,
});
export const unknown = (...from: Value[]) => operation("unknown", from);
export const listOf = (values: Value[]): Value => ({
  kind: "list",
  items: values.map((value) => ({ value })),
});
export const newObject = (at: number): ObjectValue => ({
  kind: "object",
  at,
  entries: new Map(),
  open: false,
});
export const taken = (path: Block): Value => ({ kind: "taken", path });

export const NOTHING = literal(null);
export const EMPTY = literal("");
export const TRUE = literal(true);
/** The hook's input, as text. */
export const STDIN = operation("stdin");
/** These mark where a value that is not known comes from. */
export const FILE_TEXT = operation("file");
export const ERROR_TEXT = operation("errorText");

export function isOperation<Name extends Operator>(
  value: Value | undefined,
  operator: Name,
): value is Operation & { operator: Name } {
  return value?.kind === "operation" && value.operator === operator;
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "literal" && typeof value.value === "string" ? value.value : undefined;
}

/** What `${name:-default}` or `name || default` is when nobody sets the name. */
export const defaultOf = (value: Value): Value =>
  isOperation(value, "or") ? defaultOf(value.args.at(-1) ?? NOTHING) : value;

export function not(value: Value): Value {
  return value.kind === "literal" ? literal(!value.value) : operation("not", [value]);
}

export function anyOf(values: Value[]): Value {
  return values.length > 1 ? operation("or", values) : (values[0] ?? literal(false));
}

export function either(options: Option[]): Value {
  const [first] = options;
  return first && options.length === 1 && !first.path ? first.value : { kind: "either", options };
}

/** A string that doubles on each line would soon fill the memory. */
export const MAX_TEXT = 20_000;

export function concat(values: Value[]): Value {
  const parts: Value[] = [];
  function add(part: Value): void {
    const last = parts[parts.length - 1];
    if (stringOf(part) === "") return;
    if (part.kind !== "literal" || last?.kind !== "literal") parts.push(part);
    else if (String(last.value).length < MAX_TEXT)
      parts[parts.length - 1] = literal(`${last.value}${part.value}`, last.at);
  }
  for (const value of values) {
    if (isOperation(value, "concat")) value.args.forEach(add);
    else add(value);
  }
  if (parts.length > 200) return unknown(...values);
  return parts.length > 1 ? operation("concat", parts) : (parts[0] ?? EMPTY);
}

/** No value that a person wrote is made of more, and a bound keeps each question about one quick. */
const MAX_PARTS = 300;

/** What a value may be. Each option has the innermost path and site that lead to it. */
export function optionsOf(value: Value): Option[] {
  if (value.kind !== "either") return [{ value }];
  const found: Option[] = [];
  const waiting: Option[] = [{ value }];
  for (let count = 0, next = waiting.pop(); next && count < MAX_PARTS; next = waiting.pop(), count++) {
    const { value, path, site } = next;
    if (value.kind !== "either") found.push(next);
    else {
      for (const inner of value.options.toReversed())
        waiting.push({ value: inner.value, path: inner.path ?? path, site: inner.site ?? site });
    }
  }
  return found;
}

export const possible = (value: Value): Value[] => optionsOf(value).map((option) => option.value);

/** A value with more options is one that is not known. */
export const MAX_OPTIONS = 12;

export const nameOf = (value: Value | undefined) => (value?.kind === "name" ? value.name : "");

/** `work` for each thing that a value may be. */
export function across(value: Value, work: (option: Value) => Value): Value {
  if (value.kind !== "either") return work(value);
  const options = optionsOf(value);
  if (options.length > MAX_OPTIONS) return unknown(value);
  return either(value.options.map((option) => ({ ...option, value: across(option.value, work) })));
}

/** The value and all that it is made from, but for what is inside an operation that `stopsAt` names. */
export function partsOf(value: Value, stopsAt: Operator[] = []): Value[] {
  const parts = new Set([value]);
  for (const part of parts) {
    if (parts.size > MAX_PARTS) break;
    if (part.kind === "operation" && !stopsAt.includes(part.operator))
      for (const arg of part.args) parts.add(arg);
    else if (part.kind === "either") for (const option of part.options) parts.add(option.value);
    else if (part.kind === "list") for (const item of part.items) parts.add(item.value);
  }
  return [...parts];
}

export const holdsInput = (value: Value): boolean => partsOf(value, ["run"]).includes(STDIN);

/** One path from its parts, written out if they are. */
export function joinedPath(parts: Value[]): Value {
  const [first] = parts;
  const names = parts.map(stringOf);
  if (
    first?.kind === "literal" &&
    names.every((name, index) => name && (index === 0 || !name.startsWith("/")))
  )
    return literal(posix.join(...(names as string[])), first.at);
  return first && parts.length === 1 ? first : operation("resolve", parts);
}

/** A path that the script writes out, from the working directory. What the input gives is absolute already. */
export function absolute(path: Value): Value {
  const [first] = isOperation(path, "concat") || isOperation(path, "resolve") ? path.args : [path];
  return /^[^/~]/.test(stringOf(first) ?? "")
    ? operation("resolve", [operation("env", [literal("PWD")]), path])
    : path;
}

/** The last name of each input field that a value is made from. */
export function fieldsIn(value: Value, stopsAt?: Operator[]): string[] {
  return partsOf(value, stopsAt).flatMap((part) => (part.kind === "field" ? (part.path.at(-1) ?? []) : []));
}

/** A value's text, with `hole` for each part that is not written out. */
export function sketchOf(value: Value, hole = "$_"): string {
  if (value.kind === "literal") return String(value.value);
  return isOperation(value, "concat") ? value.args.map((part) => sketchOf(part, hole)).join("") : hole;
}

/** A command's words, whether it was given as a list or as one line. */
export function wordsOf(argv: Value[]): string[] {
  const words = argv.map((word) => sketchOf(word));
  return words.length === 1 ? (words[0] ?? "").trim().split(/\s+/) : words;
}

/** With `path`, the key keeps its earlier value wherever that path is not taken. */
export function setEntry(object: ObjectValue, key: string, value: Value, at: number, path?: Block): void {
  const options = possible(value);
  const [only] = options.length === 1 ? options : [];
  object.entries.set(key, {
    at,
    value: path ? either([{ value, path }, { value: object.entries.get(key)?.value ?? NOTHING }]) : value,
    string: stringOf(only),
    atom: only?.kind === "literal" && typeof only.value !== "string" ? String(only.value) : undefined,
    object: options.find((option) => option.kind === "object"),
  });
}

export function isBoolean(value: Value): boolean {
  if (value.kind === "literal") return typeof value.value === "boolean";
  if (value.kind !== "operation") return value.kind === "taken";
  if (value.operator === "and" || value.operator === "or") return value.args.every(isBoolean);
  return /^(not|less|contains|search|glob|equals|startsWith|endsWith)$/.test(value.operator);
}

export const comesFromInput = (value: Value): boolean =>
  partsOf(value, ["run"]).some((part) => part === STDIN || part.kind === "field");

/** A place beside the script. It is no place in the project that a trial call imagines. */
export const ownPath = (path: string | undefined): Value =>
  path ? operation("ownPath", [literal(path)]) : unknown();

export const isStopFlag = (value: Value) => value.kind === "field" && value.path[0] === "stop_hook_active";
export const STOP_FLAG_NAME = /stop_?hook_?active/i;

/** True or false, whichever call it is. */
export const isFlag = (value: Value) => isBoolean(value) || isStopFlag(value);
