import { literal, NOTHING, not, unknown, type Value } from "../../values.ts";
import { argument, type Call, errorOf } from "../call.ts";
import { applyOperator } from "../operators.ts";
import { search } from "../patterns.ts";
import type { Row } from "./row.ts";

type Assertion = (call: Call) => [test: Value, argumentsBeforeMessage: number];
const compares =
  (mark: string): Assertion =>
  ({ trace, args, at }) => [applyOperator(trace, mark, args.slice(0, 2), at), 2];
const matches = (call: Call) => search(call, argument(call, 0), argument(call, 1));

const ASSERTIONS: Record<string, Assertion> = {
  "": (call) => [argument(call, 0), 1],
  ".ok": (call) => [argument(call, 0), 1],
  ".fail": () => [literal(false), 0],
  ".equal": compares("=="),
  ".strictEqual": compares("=="),
  ".deepEqual": compares("=="),
  ".deepStrictEqual": compares("=="),
  ".notEqual": compares("!="),
  ".notStrictEqual": compares("!="),
  ".match": (call) => [matches(call), 2],
  ".doesNotMatch": (call) => [not(matches(call)), 2],
};

/** Node's `assert` module. */
export const ASSERTING: Row[] = [
  [
    ["assert", "assert.strict", "assert/strict"].flatMap((module) =>
      Object.keys(ASSERTIONS).map((name) => module + name),
    ),
    (call, name) => {
      const [method = ""] = /\.(?!strict$)\w+$/.exec(name) ?? [];
      const [test, count] = ASSERTIONS[method]?.(call) ?? [unknown(), 0];
      return call.trace.when(not(test), call.source, () => {
        call.raise(errorOf("AssertionError", argument(call, count), call.at));
        return NOTHING;
      }).value;
    },
  ],
];
