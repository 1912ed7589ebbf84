import type { Trace } from "../trace.ts";
import {
  across,
  concat,
  EMPTY,
  either,
  isOperation,
  isStopFlag,
  type Literal,
  listOf,
  literal,
  MAX_OPTIONS,
  MAX_TEXT,
  NOTHING,
  newObject,
  not,
  type Option,
  operation,
  partsOf,
  possible,
  setEntry,
  sketchOf,
  stringOf,
  taken,
  unknown,
  type Value,
} from "../values.ts";
import { argument, type Call, invoke, keyword, unknownCall } from "./call.ts";

/** Whether some item passes, or with `isAll` every one. */
export function someOf(list: Value, isAll = false): Value {
  if (list.kind !== "list") return unknown(list);
  const counts = ({ value, path }: Option) =>
    operation("and", [...(path ? [taken(path)] : []), isAll ? not(value) : value]);
  const some = operation("or", [...list.items.map(counts), literal(false)]);
  return isAll ? not(some) : some;
}

export const firstItem = (list: Value, otherwise: Value = NOTHING): Value =>
  list.kind === "list" ? either([...list.items, { value: otherwise }]) : unknown(list);

export const mapped = (self: Value, call: Call) =>
  call.trace.each(self, call.source, (item, index) =>
    call.isPython ? invoke(call.args[0], item) : invoke(call.args[0], item, index),
  );

export function filtered(self: Value, call: Call): Value {
  if (
    isOperation(self, "split") &&
    (call.args[0]?.kind === "literal" || (call.args[0]?.kind === "name" && call.args[0].name === "Boolean"))
  )
    return operation("filled", [self]);
  const items: Option[] = [];
  const passes = call.trace.each(self, call.source, (item) => {
    const test = call.args[0]?.kind === "function" ? invoke(call.args[0], item) : item;
    items.push(call.trace.when(test, call.source, () => item));
    return test;
  });
  return passes.kind === "list" ? { kind: "list", items } : passes;
}

/** An instance's defaults for these give way to the input that is copied into it. Its other fields are its own. */
const SENT = /^(tool_(name|input|response)|stop_hook_active|hook_event_name|prompt|cwd)$/;

/** The objects that a value may be, then one that has a choice for each key on which they differ. */
function withChoicesInside(value: Value): Value[] {
  const all = possible(value);
  const objects = all.filter((one) => one.kind === "object");
  if (objects.length < 2 || all.length > MAX_OPTIONS) return all;
  const chosen = newObject(objects[0]?.at ?? 0);
  for (const [key, { at }] of objects.flatMap(({ entries }) => [...entries])) {
    if (!objects.every(({ entries }) => entries.has(key))) continue;
    const own = (one: Value) => (one.kind === "object" && one.entries.get(key)?.value) || NOTHING;
    setEntry(chosen, key, across(value, own), at);
  }
  return [...all, chosen];
}

export function merge(target: Value, ...sources: (Value | undefined)[]): Value {
  if (target.kind !== "object") return target;
  for (const source of sources.flatMap((value) => (value ? withChoicesInside(value) : []))) {
    if (source.kind === "object")
      for (const [key, { value, at }] of source.entries) setEntry(target, key, value, at);
    if (target.isInstance && (source.kind === "field" || (source.kind === "object" && source.rest)))
      for (const key of target.entries.keys())
        if (
          SENT.test(key) &&
          !(source.kind === "object" && source.entries.has(key)) &&
          target.entries.get(key)?.value.kind !== "function"
        )
          target.entries.delete(key);
    target.rest =
      (source.kind === "object"
        ? source.rest
        : (source.kind === "field" || source.kind === "name") && source) || target.rest;
    target.open ||= source.kind === "object" ? source.open : source.kind !== "literal";
  }
  return target;
}

/** A table that is written out as pairs. An empty one is filled at run time. */
export function fromPairs(pairs: Value, at: number): Value {
  if (pairs.kind !== "list" || pairs.items.length === 0) return unknown(pairs);
  const table = newObject(at);
  for (const { value: pair, path } of pairs.items) {
    const [key, value] = pair.kind === "list" ? pair.items : [];
    const name = stringOf(key?.value);
    // A field that is copied only if it is there is as good as copied.
    if (name === undefined || !value || (path && value.value.kind !== "field")) return unknown(pairs);
    setEntry(table, name, value.value, at);
  }
  return table;
}

/** A list that is written out gives a text that is, such as a pattern made of choices. */
export function join(list: Value, by: Value): Value {
  if (list.kind === "either") return across(list, (one) => join(one, by));
  // Only some of a text's characters are kept.
  if (
    stringOf(by) === "" &&
    list.kind === "list" &&
    list.items.length === 1 &&
    list.items[0]?.path?.parent?.kind === "branch" &&
    isOperation(list.items[0].value, "unknown")
  )
    return operation("escaped", [list]);
  const isWritten = list.kind === "list" && list.items.length > 0 && list.items.every(({ path }) => !path);
  if (!isWritten || by.kind !== "literal") return operation("join", [list, by]);
  return concat(list.items.flatMap(({ value }, index) => (index > 0 ? [by, value] : value)));
}

export function flattened(list: Value): Value {
  if (list.kind !== "list") return unknown(list);
  const items = list.items.flatMap(({ value, path }) => {
    if (value.kind === "list") return value.items.map((item) => ({ ...item, path: item.path ?? path }));
    return { value: value.kind === "literal" || value.kind === "object" ? value : unknown(value), path };
  });
  return items.length > 1000 ? unknown(list) : { kind: "list", items };
}

export function zipped([first, second]: Value[]): Value {
  const isFixed = (list?: Value): list is Value & { kind: "list" } =>
    list?.kind === "list" && list.items.every(({ path }) => !path);
  if (!isFixed(first) || !isFixed(second)) return operation("zip", [first ?? NOTHING, second ?? NOTHING]);
  return listOf(
    second.items.flatMap(({ value }, index) =>
      first.items[index] ? listOf([first.items[index].value, value]) : [],
    ),
  );
}

/** A dict, or the pairs of one. */
export const asTable = (value: Value | undefined, at: number) =>
  value?.kind === "list" ? fromPairs(value, at) : value;

/** For a loop: each item with its place or, without `withItems`, the places alone. */
export function numbered(list: Value, withItems: boolean, isFromZero = true): Value {
  const call = ([item = unknown(), index = unknown()]: Value[]) =>
    withItems ? listOf([isFromZero ? index : unknown(), item]) : index;
  return operation("indexed", [list, { kind: "function", call }]);
}

export const AUTO = unknown();

/** Each `auto()` of an enum is one more than the member before it. */
export function withAutoValues(members: Value, isEnum: boolean): Value {
  if (members.kind !== "object") return members;
  let last = 0;
  for (const [key, { value, at }] of members.entries) {
    const own = value === AUTO ? literal(last + 1, at) : value;
    if (own.kind !== "literal") continue;
    last = Number(own.value);
    setEntry(members, key, isEnum ? { ...own, label: key, enum: members } : own, at);
  }
  return members;
}

/** The class that `Enum("Status", "PASS BLOCK")` makes. */
export function enumOf(call: Call): Value {
  const given = argument(call, 1);
  const table = asTable(given, call.at);
  if (table?.kind === "object") return withAutoValues(table, true);
  const [members, first] = [newObject(call.at), Number(sketchOf(keyword(call, "start") ?? literal(1)))];
  for (const [index, name] of namesIn(given).entries())
    setEntry(members, name, literal(first + index, call.at), call.at);
  return members.entries.size > 0 && first >= 0 ? withAutoValues(members, true) : unknown(given);
}

/** Names in a list or in one string, if all are written out. */
function namesIn(list: Value): string[] {
  const texts = (list.kind === "list" ? list.items.map(({ value }) => value) : [list]).map(stringOf);
  return texts.includes(undefined) ? [] : (texts.join(" ").match(/\w+/g) ?? []);
}

export const NAMED_TUPLE = "typing.NamedTuple";

/** The class that `namedtuple` makes. */
export function namedTuple({ args: [name, fields = unknown()], at }: Call): Value {
  const keys = namesIn(fields);
  if (keys.length === 0) return unknown(fields);
  const type = { ...newObject(at), classes: [stringOf(name) ?? "", NAMED_TUPLE] };
  for (const key of keys) setEntry(type, key, unknown(), at);
  return type;
}

/** The texts that a class declares with `ClassVar`. */
export const CLASS_VARIABLES = new WeakSet<Value>();
export const isField = (value: Value) => value.kind !== "function" && !CLASS_VARIABLES.has(value);

/** An instance's data, without what belongs to its class. */
export function fieldsOf(object: Value): Value {
  if (object.kind !== "object") return unknown(object);
  const entries = new Map([...object.entries].filter(([, { value }]) => isField(value)));
  return { ...newObject(object.at), entries, open: object.open, viewOf: object };
}

export function entriesOf(object: Value, part: string): Value {
  if (object.kind !== "object" || object.open) return unknown(object);
  const pairs = [...object.entries].map(([key, { value, at }]) => [literal(key, at), value] as const);
  return listOf(
    pairs.map(([key, value]) => (part === "keys" ? key : part === "values" ? value : listOf([key, value]))),
  );
}

export function reduced(self: Value, call: Call): Value {
  const [step, first] = call.args;
  if (self.kind !== "list" || self.items.length > 20 || self.items.some(({ path }) => path))
    return unknownCall(call, self);
  const add = (sum: Value | undefined, { value }: Option, index: number) =>
    sum ? invoke(step, sum, value, ...(call.isPython ? [] : [literal(index)])) : value;
  return self.items.reduce(add, first) ?? unknown();
}

/** Data that is written out as JSON. */
export function fromJson(text: string, at: number): Value {
  function asValue(data: unknown): Value {
    if (Array.isArray(data)) return listOf(data.map(asValue));
    if (typeof data !== "object" || data === null) return literal(data as Literal["value"], at);
    const object = newObject(at);
    for (const [key, value] of Object.entries(data)) setEntry(object, key, asValue(value), at);
    return object;
  }
  try {
    return text.length > MAX_TEXT ? unknown() : asValue(JSON.parse(text));
  } catch {
    return unknown();
  }
}

/** An object as `JSON.stringify` writes it. Unlike a `null` that is written out, `undefined` has no place in the source. */
export function withoutUndefined(value: Value, depth = 0): Value {
  if (value.kind !== "object" || depth > 2) return value;
  const copy = { ...value, entries: new Map(value.entries) };
  for (const [key, entry] of value.entries) {
    if (possible(entry.value).every((one) => one.kind === "literal" && one.value === null && one.at === 0))
      copy.entries.delete(key);
    else if (entry.value.kind === "object")
      setEntry(copy, key, withoutUndefined(entry.value, depth + 1), entry.at);
  }
  return copy;
}

/** An instance that says how it is written as text, or else the value itself. */
export function asText(value: Value): Value {
  if (isStopFlag(value)) return operation("concat", [EMPTY, value]);
  if (value.kind !== "object") return value;
  const own = (value.entries.get("toString") ?? value.entries.get("__str__"))?.value;
  return own?.kind === "function"
    ? own.call([], undefined, value)
    : (value.entries.get("message")?.value ?? value);
}

/** `merge`, into what may be a part of the input. */
export function mergeInto({ trace }: Call, target: Value, ...sources: (Value | undefined)[]): Value {
  if (target.kind === "field") trace.widenField(target.path);
  for (const one of possible(target)) {
    merge(one, ...sources);
    if (one.kind === "object" && one.viewOf) merge(one.viewOf, ...sources);
  }
  return target;
}

/** Takes a key out, on every path: what is left cannot be at fault for holding it. */
export function without(owner: Value, key: Value | undefined): Value {
  for (const object of possible(owner)) {
    if (object.kind !== "object") continue;
    if (stringOf(key) === undefined) object.entries.clear();
    else object.entries.delete(stringOf(key) ?? "");
    object.open = true;
  }
  return NOTHING;
}

/** The part of the input that a loop copies key by key, if `key` and `value` are the two halves of one of its entries. */
function copiedField(key: Value, value: Value): Value | undefined {
  const [pair, other] = [key, value].map((half) => (isOperation(half, "index") ? half.args[0] : undefined));
  const fields = pair && pair === other ? partsOf(pair).filter((part) => !isOperation(part, "unknown")) : [];
  return fields.length === 1 && fields[0]?.kind === "field" ? fields[0] : undefined;
}

/** `owner[key] = value`, and `setattr`. */
export function setMember({ path }: Trace, owner: Value, key: Value, value: Value, at: number): void {
  const name = stringOf(key);
  for (const object of possible(owner).flatMap((one) =>
    one.kind === "object" && one.viewOf ? [one, one.viewOf] : one,
  )) {
    if (object.kind !== "object") continue;
    if (name) setEntry(object, name, value, at, path.depth > 0 && !object.classes ? path : undefined);
    else merge(object, (object.isInstance && copiedField(key, value)) || unknown());
  }
}
