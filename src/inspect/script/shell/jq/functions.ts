import { asText, join, merge } from "../../code/collections.ts";
import { memberOf } from "../../code/members.ts";
import { applyOperator } from "../../code/operators.ts";
import type { Trace } from "../../trace.ts";
import {
  across,
  type Comparison,
  concat,
  EMPTY,
  isOperation,
  isStopFlag,
  literal,
  NOTHING,
  newObject,
  not,
  type Operator,
  operation,
  possible,
  stringOf,
  unknown,
  type Value,
} from "../../values.ts";

/** A function of jq that gives one value for its input and its arguments' values. */
type Builtin = (self: Value, args: Value[], use: { trace: Trace; at: number; name: string }) => Value;

const hasMembers = (value: Value): boolean =>
  isOperation(value, "or")
    ? value.args.some(hasMembers)
    : value.kind === "field" || value.kind === "object" || value.kind === "name";

export function indexed(trace: Trace, owner: Value, key: Value, at: number): Value {
  return stringOf(key) === undefined || possible(owner).some(hasMembers)
    ? memberOf(trace, owner, key, at)
    : unknown(owner);
}

export function added(left: Value, right: Value, at: number): Value {
  const isObject = (side: Value) => possible(side).some(({ kind }) => kind === "object");
  if (isObject(right) && right.kind === "either") return across(right, (one) => added(left, one, at));
  if (isObject(left) || isObject(right)) return across(left, (one) => merge(newObject(at), one, right));
  return [left, right].some((side) => stringOf(side) !== undefined || isOperation(side, "concat"))
    ? concat([left, right])
    : unknown(left, right);
}

const applying =
  (operator: Operator): Builtin =>
  (self, args) =>
    operation(operator, [self, ...args]);
const comparing =
  (comparison: Comparison): Builtin =>
  (self, [other = unknown()], { trace, at }) =>
    trace.compare(comparison, self, other, at);
const regexOf = (pattern: Value = unknown(), flags: Value = EMPTY) => operation("regex", [pattern, flags]);

const BUILTINS: [names: string[], Builtin][] = [
  [[".", "@text", "strings", "objects", "values", "debug"], (self) => self],
  [["tostring"], (self) => (isStopFlag(self) ? asText(self) : self)],
  [["null"], () => NOTHING],
  [["true", "false"], (_, __, { name, at }) => literal(name === "true", at)],
  [["env", "$ENV"], () => ({ kind: "name", name: "process.env" })],
  [['"'], (_, args) => concat(args)],
  [["not"], not],
  [["and", "or"], (_, args, { name }) => not(not(operation(name as Operator, args)))],
  [
    ["==", "!=", "<", "<=", ">", ">=", "-"],
    (_, args, { trace, name, at }) => applyOperator(trace, name, args, at),
  ],
  [["+"], (_, [left = NOTHING, right = NOTHING], { at }) => added(left, right, at)],
  [
    ["//"],
    (_, [first = NOTHING, second = NOTHING], { trace }) => {
      const isBlank =
        second === NOTHING ||
        stringOf(second) === "" ||
        (second.kind === "object" && second.entries.size === 0);
      const value = isBlank ? first : operation("or", [first, second]);
      trace.facts.fallbacks.push(value);
      return value;
    },
  ],
  [
    ["getpath"],
    (self, [path = unknown()], { trace, at }) =>
      path.kind === "list"
        ? path.items.reduce((owner, key) => indexed(trace, owner, key.value, at), self)
        : unknown(self),
  ],
  [
    ["test"],
    (self, [pattern, flags], { trace, at }) => trace.compare("search", self, regexOf(pattern, flags), at),
  ],
  [
    ["contains"],
    (self, [part = unknown()], use) =>
      part.kind === "literal" ? use.trace.compare("contains", self, part, use.at) : unknown(self, part),
  ],
  [["has", "index"], comparing("contains")],
  [["startswith"], comparing("startsWith")],
  [["endswith"], comparing("endsWith")],
  [["ascii_downcase"], applying("lower")],
  [["ascii_upcase"], applying("upper")],
  [["length"], applying("length")],
  [["type"], applying("isType")],
  [["split"], (self, [by = unknown(), flags]) => operation("split", [self, flags ? regexOf(by) : by])],
  [["ltrimstr"], (self, [prefix = unknown()]) => operation("strip", [self, prefix, literal("#")])],
  [["join", "@tsv"], (self, [by = literal("\t")]) => join(self, by)],
  [["tojson", "@json"], applying("json")],
  [["@uri", "@base64", "@html", "gsub", "utf8bytelength"], applying("escaped")],
  // It is read back by `eval`.
  [["@sh"], (self) => self],
];

export const BY_NAME = new Map(
  BUILTINS.flatMap(([names, builtin]) => names.map((name) => [name, builtin] as const)),
);
