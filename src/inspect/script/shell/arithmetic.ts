import type { ArithmeticExpression } from "unbash";
import { applyOperator, calculated, flagOf } from "../code/operators.ts";
import { across, isOperation, literal, not, operation, unknown, type Value } from "../values.ts";
import type { Context, Shell } from "./context.ts";
import { joined, partValue, setVariable, variable } from "./words.ts";

const COMPARES = ["==", "!=", "<", "<=", ">", ">="];

/** A status is a number already. */
const asNumber = (value: Value) =>
  across(value, (one) =>
    isOperation(one, "run") || isOperation(one, "status") || isOperation(one, "length")
      ? one
      : calculated("*", one.kind === "literal" ? literal(Number(one.value)) : one, literal(1)),
  );

/** What `$(( ))` and `(( ))` come to. */
export function arithmetic(shell: Shell, node: ArithmeticExpression | undefined, context: Context): Value {
  const { trace } = shell;
  const of = (inner: ArithmeticExpression) => arithmetic(shell, inner, context);
  function store(target: ArithmeticExpression, value: Value): Value {
    if (target.type === "ArithmeticWord") setVariable(shell, target.value, value, context);
    return value;
  }
  trace.spend();
  switch (node?.type) {
    case "ArithmeticWord":
      if (node.parts) return asNumber(joined(node.parts.map((part) => partValue(shell, part, context))));
      if (/^\d+$/.test(node.value)) return literal(Number(node.value), node.pos);
      return /^\$?(\w+|[?#])$/.test(node.value)
        ? asNumber(variable(shell, node.value.replace("$", ""), node.pos, context, true))
        : unknown();
    case "ArithmeticGroup":
      return of(node.expression);
    case "ArithmeticCommandExpansion":
      return node.script ? asNumber(shell.capture(node.script, context)) : unknown();
    case "ArithmeticTernary":
      return trace.choose(
        of(node.test),
        "",
        () => of(node.consequent),
        () => of(node.alternate),
      );
    case "ArithmeticUnary": {
      const [value, { operator }] = [of(node.operand), node];
      if (operator === "!") return flagOf(trace, not(value));
      if (operator !== "++" && operator !== "--") return calculated(operator, literal(0), value);
      const after = store(node.operand, calculated(operator.slice(1), value, literal(1)));
      return node.prefix ? after : value;
    }
    case "ArithmeticBinary": {
      const { operator, left, right, pos } = node;
      if (operator === "=") return store(left, of(right));
      const [a, b] = [of(left), of(right)];
      if (COMPARES.includes(operator)) return flagOf(trace, applyOperator(trace, operator, [a, b], pos));
      if (operator === "&&" || operator === "||")
        return flagOf(trace, operation(operator === "&&" ? "and" : "or", [a, b]));
      return operator.endsWith("=")
        ? store(left, calculated(operator.slice(0, -1), a, b))
        : calculated(operator, a, b);
    }
    default:
      return unknown();
  }
}
