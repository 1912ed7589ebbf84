import { memberOf } from "../code/members.ts";
import type { Trace } from "../trace.ts";
import {
  across,
  concat,
  EMPTY,
  isOperation,
  literal,
  NOTHING,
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
  return across(memberOf(trace, table, key, at), (one) =>
    isOperation(one, "index") ? operation("or", [one, EMPTY]) : one === NOTHING ? EMPTY : one,
  );
}
