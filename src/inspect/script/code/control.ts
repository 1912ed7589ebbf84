import type { Jumps } from "../flow.ts";
import {
  either,
  isOperation,
  listOf,
  literal,
  NOTHING,
  nameOf,
  not,
  type Option,
  operation,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { invoke } from "./call.ts";
import { entriesOf } from "./collections.ts";
import { type Of, sourceOf, type Walk } from "./context.ts";
import { bind } from "./names.ts";
import { firstOf } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Node } from "./syntax.ts";

/** A loop over a text that is written out is one over its characters. */
const lettersOf = (value: Value) =>
  stringOf(value) ? listOf([...sketchOf(value)].slice(0, 100).map((letter) => literal(letter))) : value;

export function walkLoop(walk: Walk, node: Of<"loop">, scope: Scope): Value {
  const { trace } = walk;
  const over = node.over ? walk.value(node.over, scope) : unknown();
  const outer = scope.targets;
  const yielded: Option[] = [];
  const pass = (item: Value, stops: Jumps) => {
    trace.landing((skips) => {
      scope.targets = {
        ...outer,
        break: stops,
        continue: skips,
        yield: node.isComprehension ? yielded : outer.yield,
      };
      if (node.target) bind(walk, node.target, item, scope, "fresh");
      walk.value(node.body, scope);
    });
    return NOTHING;
  };
  const isTable = over.kind === "object" && !over.classes && over.entries.size > 0;
  const items =
    nameOf(over) === "process.stdin"
      ? listOf([trace.readStdin(node.at)])
      : isTable
        ? entriesOf(over, walk.isPython ? "keys" : "entries")
        : lettersOf(over);
  trace.landing((stops) =>
    trace.each(items, sourceOf(walk, node.over ?? node, 60), (item) => pass(item, stops)),
  );
  scope.targets = outer;
  if (!node.isComprehension) return NOTHING;
  return {
    kind: "list",
    items: yielded.map((item) => (item.path === trace.path ? { value: item.value } : item)),
  };
}

export function walkLogic(
  walk: Walk,
  { operator, operands: [first, ...rest] }: Of<"operator">,
  scope: Scope,
): Value {
  if (!first) return NOTHING;
  return rest.reduce(
    (left, node) => {
      if (left.kind === "literal" && Boolean(left.value) === (operator === "or")) return left;
      const { value: right, path } = walk.trace.when(
        operator === "or" ? not(left) : left,
        sourceOf(walk, first),
        () => walk.value(node, scope),
      );
      if (operator === "or") return firstOf(walk.trace, left, right);
      if (right.kind === "object" && left.kind !== "literal")
        return either([{ value: right, path }, { value: NOTHING }]);
      // `a && a.b` only keeps `a.b` from failing.
      return left.kind === "literal" || (left.kind === "field" && right.kind === "field")
        ? right
        : operation("and", [left, right]);
    },
    walk.value(first, scope),
  );
}

export function walkWith(walk: Walk, { manager, target, body, otherwise }: Of<"with">, scope: Scope): Value {
  const held = walk.value(manager, scope);
  let wasEntered = false;
  function enter(value: Value, code: Node): Value {
    wasEntered = true;
    if (target) bind(walk, target, value, scope, "local");
    return walk.value(code, scope);
  }
  if (isOperation(held, "manager"))
    invoke(held.args[0], { kind: "function", call: ([value = NOTHING]) => enter(value, body) });
  if (wasEntered || walk.trace.isClosed) return NOTHING;
  const own = held.kind === "object" ? held.entries.get("__enter__")?.value : undefined;
  return enter(own?.kind === "function" ? own.call([], undefined, held) : held, otherwise);
}
