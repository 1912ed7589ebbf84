import { basename } from "node:path";
import type { TestExpression } from "unbash";
import { fileKey } from "../trace.ts";
import { EMPTY, literal, not, operation, stringOf, unknown, type Value } from "../values.ts";
import type { Context, Shell } from "./context.ts";
import { historyOf, patternOf, wordValue } from "./words.ts";

/** A number is no empty string, though it may be 0. */
export const isFilled = (value: Value) =>
  value.kind === "literal" ? literal(value.value !== "") : not(operation("equals", [value, EMPTY]));

function unary({ trace }: Shell, operator: string, operand: Value): Value {
  if (operator === "-n") return isFilled(operand);
  if (operator === "-z") return not(isFilled(operand));
  if (operator === "-t") return literal(false);
  if (operator === "-x" && /^\/.*\/bin\/[\w-]+$/.test(stringOf(operand) ?? ""))
    return operation("installed", [literal(basename(stringOf(operand) ?? ""))]);
  trace.facts.files.reads = true;
  trace.lookedFor.add(fileKey(operand));
  return operation("and", [isFilled(operand), operation("exists", [operand])]);
}

function binary({ trace }: Shell, left: Value, operator: string, right: Value, at: number): Value {
  if (/^(==?|-eq)$/.test(operator)) return trace.compare("equals", left, right, at);
  if (/^(!=|-ne)$/.test(operator)) return not(trace.compare("equals", left, right, at));
  const less = operation("less", /^-(lt|ge)$/.test(operator) ? [left, right] : [right, left]);
  return /^-[lg]t$/.test(operator) ? less : /^-[lg]e$/.test(operator) ? not(less) : unknown(left, right);
}

/** `test` and `[ ]`. */
export function testArguments(shell: Shell, args: Value[], at: number): Value {
  const [first = EMPTY, second = EMPTY, third = EMPTY] = args;
  for (const [flag, operator] of [
    ["-o", "or"],
    ["-a", "and"],
  ] as const) {
    const index = args.findIndex((arg) => stringOf(arg) === flag);
    if (index > 0)
      return operation(
        operator,
        [args.slice(0, index), args.slice(index + 1)].map((side) => testArguments(shell, side, at)),
      );
  }
  if (stringOf(first) === "!") return not(testArguments(shell, args.slice(1), at));
  if (args.length < 2) return isFilled(first);
  if (args.length === 2) return unary(shell, stringOf(first) ?? "", second);
  return args.length === 3 ? binary(shell, first, stringOf(second) ?? "", third, at) : unknown(...args);
}

export function fitsGlob({ trace, ignoresCase }: Shell, text: Value, glob: Value, at: number): Value {
  const cased = (side: Value) => (ignoresCase ? operation("lower", [side]) : side);
  return trace.compare("glob", cased(text), cased(glob), at);
}

/** `[[ ]]`. */
export function testExpression(shell: Shell, test: TestExpression, context: Context): Value {
  const inner = (part: TestExpression) => testExpression(shell, part, context);
  if (test.type === "TestGroup") return inner(test.expression);
  if (test.type === "TestNot")
    return test.negations.length % 2 ? not(inner(test.operand)) : inner(test.operand);
  if (test.type === "TestLogical")
    return operation(test.operator === "&&" ? "and" : "or", test.operands.map(inner));
  if (test.type === "TestUnary") return unary(shell, test.operator, wordValue(shell, test.operand, context));
  const { operator, right, pos } = test;
  const left = wordValue(shell, test.left, context);
  if (operator === "=~") {
    const pattern = patternOf(shell, right, context, true);
    const regex = shell.ignoresCase ? operation("regex", [pattern, literal("i")]) : pattern;
    const found =
      shell.trace.cutsField(left, pattern, pos) ?? shell.trace.compare("search", left, regex, pos);
    shell.trace.assign(historyOf(shell, "BASH_REMATCH", context), found);
    return found;
  }
  if (!/^[=!]?=$/.test(operator)) return binary(shell, left, operator, wordValue(shell, right, context), pos);
  const fits = fitsGlob(shell, left, patternOf(shell, right, context), pos);
  return operator === "!=" ? not(fits) : fits;
}
