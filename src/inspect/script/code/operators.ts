import { calculate } from "../operations.ts";
import { MAX_USUAL_INPUT, type Trace } from "../trace.ts";
import {
  across,
  anyOf,
  concat,
  holdsInput,
  isBoolean,
  isOperation,
  isStopFlag,
  joinedPath,
  listOf,
  literal,
  MAX_OPTIONS,
  NOTHING,
  nameOf,
  newObject,
  not,
  operation,
  optionsOf,
  possible,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { merge } from "./collections.ts";

/** Puts values into a format, at each match of `holes`. */
export function formatted(
  format: Value,
  holes: RegExp,
  valueFor: (hole: string, index: number) => Value | undefined,
): Value {
  const text = stringOf(format);
  if (text === undefined || format.kind !== "literal") return unknown(format);
  let index = 0;
  return concat(
    text.split(holes).map((piece, place) => {
      if (place % 2 === 0) return literal(piece, format.at);
      return /^(%%|\{\{|\}\})$/.test(piece)
        ? literal(piece.slice(1), format.at)
        : (valueFor(piece, index++) ?? unknown());
    }),
  );
}

/** `a or b`. A blank default changes nothing that a rule asks about. */
export function firstOf(trace: Trace, first: Value, second: Value): Value {
  if (first.kind === "literal") return first.value ? first : second;
  const isBlank =
    (second.kind === "literal" && (!second.value || second.value === "{}")) ||
    (second.kind === "object" && second.entries.size === 0);
  if (isBlank) return first;
  const isWritten = (value: Value) =>
    possible(value).every(({ kind }) => kind === "object" || kind === "literal");
  if (
    first.kind === "either" &&
    optionsOf(first).length <= MAX_OPTIONS &&
    isWritten(first) &&
    isWritten(second)
  )
    return across(first, (one) => (one.kind === "literal" && !one.value ? second : one));
  const read = isOperation(first, "env") && trace.facts.variables.findLast(({ at }) => at === first.at);
  if (read) read.hasFallback = true;
  const value = operation("or", [first, second]);
  trace.facts.fallbacks.push(value);
  return value;
}

/** `times` where a test holds, and 0 elsewhere. */
export function flagOf(trace: Trace, test: Value, times = 1): Value {
  return trace.choose(
    test,
    "",
    () => literal(times),
    () => literal(0),
  );
}

/** A boolean as Python writes it. */
export const pythonFlag = (trace: Trace, flag: Value): Value =>
  trace.choose(
    flag,
    "",
    () => literal("True"),
    () => literal("False"),
  );

export function calculated(mark: string, left: Value, right: Value): Value {
  if (left.kind === "either" && right.kind === "literal")
    return across(left, (one) => calculated(mark, one, right));
  if (right.kind === "either" && left.kind === "literal")
    return across(right, (one) => calculated(mark, left, one));
  const [a, b] = [left, right].map((side) => (side.kind === "literal" ? side.value : undefined));
  const result = typeof a === "number" && typeof b === "number" ? calculate(mark, a, b) : undefined;
  return result === undefined ? operation("arithmetic", [literal(mark), left, right]) : literal(result);
}

export function hasType(value: Value, type: Value): Value {
  const own =
    value.kind === "literal"
      ? typeof value.value
      : value.kind === "object" && !value.classes
        ? "object"
        : undefined;
  return own && stringOf(type) && value !== NOTHING
    ? literal(own === stringOf(type))
    : operation("isType", [value, type]);
}

export function isInstance(value: Value, type: Value): Value {
  const name = type.kind === "object" ? type.classes?.[0] : nameOf(type);
  if (name === "list") return hasType(value, literal(name));
  if (name === "str" || name === "dict") return hasType(value, literal(name === "str" ? "string" : "object"));
  const [only, other] = possible(value);
  return only?.kind === "object" && only.classes && name && !other
    ? literal(only.classes.includes(name))
    : unknown();
}

function equals(trace: Trace, left: Value, right: Value, at: number): Value {
  // How a script asks whether it is the one that was started.
  if ([left, right].some((side) => /^(require\.main|import\.meta\.)/.test(nameOf(side))))
    return literal(!trace.isIncluded);
  // No text is a boolean.
  if ([left, right].some(isStopFlag) && [left, right].some((side) => stringOf(side) !== undefined))
    return literal(false);
  // A search that finds nothing gives `None` or `null`.
  if (isOperation(left, "search") && right.kind === "literal" && right.value === null) return not(left);
  if (isOperation(left, "isType") && left.args.length === 1) return hasType(left.args[0] ?? left, right);
  const isMade = (one: Value) => one.kind === "object" || isOperation(one, "concat");
  if (right.kind === "literal" && right.value === null && possible(left).some(isMade))
    return across(left, (one) => (isMade(one) ? literal(false) : trace.compare("equals", one, right, at)));
  return left.kind === "literal"
    ? trace.compare("equals", right, left, at)
    : trace.compare("equals", left, right, at);
}

/** Every operator but `and` and `or`, whose second operand may not run. */
export function applyOperator(trace: Trace, operator: string, operands: Value[], at: number): Value {
  const [left = unknown(), right] = operands;
  if (operator === "not") return not(left);
  if (operator === "typeof") return operation("isType", [left]);
  if (operator === "slice") {
    const end = operands[2]?.kind === "literal" ? Number(operands[2].value) : 0;
    const part = operation("slice", operands);
    return end > 0 && end < MAX_USUAL_INPUT ? trace.altered(part, "truncated", at) : part;
  }
  if (operator === "+" && !right && isBoolean(left)) return flagOf(trace, left);
  // `~text.indexOf(part)`
  if (operator === "~") return not(operation("equals", [left, literal(-1)]));
  if (!right)
    return operator === "-" && left.kind === "literal" ? literal(-Number(left.value), at) : unknown(left);
  switch (operator) {
    case "==":
      return equals(trace, left, right, at);
    case "!=":
      return not(equals(trace, left, right, at));
    case "in":
      if (nameOf(right) === "process.env" && stringOf(left)) return not(not(trace.env(sketchOf(left), at)));
      return isOperation(right, "parents")
        ? trace.compare("startsWith", right.args[0] ?? right, concat([left, literal("/")]), at)
        : trace.compare("contains", right, left, at);
    case "not in":
      return not(applyOperator(trace, "in", operands, at));
    case "*": {
      const [times, other] = left.kind === "literal" ? [left, right] : [right, left];
      if (times.kind !== "literal" || typeof times.value !== "number") return unknown(...operands);
      return isBoolean(other) ? flagOf(trace, other, times.value) : calculated("*", left, right);
    }
    case "-":
      return operands.every((side) => side.kind === "literal")
        ? calculated("-", left, right)
        : unknown(...operands);
    case "&": {
      const [parents, folders] = isOperation(left, "parents") ? [left, right] : [right, left];
      if (isOperation(parents, "parents") && folders.kind === "list")
        return anyOf(folders.items.map(({ value }) => applyOperator(trace, "in", [value, parents], at)));
      return operands.some(({ kind }) => kind === "list") || operands.some(stringOf)
        ? operation("shared", operands)
        : unknown(...operands);
    }
    case "|=":
      return left.kind === "object" ? merge(left, right) : applyOperator(trace, "|", operands, at);
    case "<":
      return operation("less", [left, right]);
    case ">":
      return operation("less", [right, left]);
    case "<=":
      return not(operation("less", [right, left]));
    case ">=":
      return not(operation("less", [left, right]));
    case "instanceof":
      return isInstance(left, right);
    case "/":
      return joinedPath(operands);
    case "%": {
      const args = right.kind === "list" ? right : listOf([right]);
      return formatted(left, /(%(?:\(\w+\))?[-\d.]*[a-z%])/, (hole, index) => {
        const key = /\((\w+)\)/.exec(hole)?.[1];
        if (key && right.kind === "object") return right.entries.get(key)?.value;
        return args.kind === "list" ? args.items[index]?.value : undefined;
      });
    }
    case "|": {
      // Of statuses, the bits of one that failed.
      if (operands.some((side) => isOperation(side, "run"))) return anyOf(operands);
      if (left.kind !== "object" || right.kind !== "object")
        return concat(operands.map((flag) => literal(`${nameOf(flag) || sketchOf(flag)} `)));
      const merged = { ...newObject(at), open: left.open || right.open };
      for (const [key, entry] of [...left.entries, ...right.entries])
        setEntry(merged, key, entry.value, entry.at);
      return merged;
    }
    case "+":
      // The rest of the input is put behind its first line.
      if (operands.every(holdsInput) && trace.facts.stdinReads.at(-2)?.isLine) trace.facts.stdinReads.pop();
      if (left.kind === "either" && right.kind === "list")
        return across(left, (list) => applyOperator(trace, "+", [list, right], at));
      if (left.kind === "list" && right.kind === "list")
        return { kind: "list", items: [...left.items, ...right.items].slice(0, 1000) };
      if (operands.some((side) => side.kind === "literal" && typeof side.value === "number"))
        return calculated("+", left, right);
      return operands.some((side) => side.kind === "list")
        ? operation("chained", operands)
        : operands.some(isStopFlag)
          ? operation("concat", operands)
          : concat(operands);
    default:
      return unknown(...operands);
  }
}

/** `failed && 2`, and `len(problems)`, which is 1 for one problem. */
export function countedStatus(trace: Trace, status: Value): Value {
  if (status.kind === "either" && possible(status).some((one) => isOperation(one, "length")))
    return across(status, (one) => countedStatus(trace, one));
  const [first, second] = status.kind === "operation" ? status.args : [];
  if (isOperation(status, "and") && first && second?.kind === "literal" && typeof second.value === "number")
    return flagOf(trace, first, second.value);
  return isOperation(status, "length") && first?.kind === "list" ? flagOf(trace, first) : status;
}
