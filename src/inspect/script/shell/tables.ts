import type { Trace } from "../trace.ts";
import {
  concat,
  isOperation,
  literal,
  newObject,
  type ObjectValue,
  operation,
  setEntry,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";

/** `([key]=value ...)` as an object, if every key is written out. */
export function tableOf(elements: Value[], at: number): ObjectValue | undefined {
  const table = newObject(at);
  for (const element of elements) {
    const [first, ...more] = isOperation(element, "concat") ? element.args : [element];
    const [, key, start = ""] = /^\[(.+?)\]=(.*)/s.exec(stringOf(first) ?? "") ?? [];
    if (key === undefined) return undefined;
    setEntry(table, key, concat([literal(start, at), ...more]), at);
  }
  return table;
}

/** `${table[key]}`. */
export function lookUp(trace: Trace, table: ObjectValue, key: Value, at: number): Value {
  if (table.open) return unknown();
  if (key.kind === "literal") return table.entries.get(String(key.value))?.value ?? literal("");
  // Looking a text up tests it against each key.
  trace.compare("contains", table, key, at);
  return operation("or", [operation("index", [table, key]), literal("")]);
}
