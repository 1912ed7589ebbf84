import type { ParameterExpansionPart, Word, WordPart } from "unbash";
import { escapeGlob } from "../../../core/wildcard.ts";
import { entriesOf } from "../code/collections.ts";
import { applyOperator } from "../code/operators.ts";
import { filledIn } from "../code/patterns.ts";
import type { History } from "../flow.ts";
import { escapeRegex } from "../operations.ts";
import { workedOut } from "../simulate.ts";
import { DROPS_QUOTES } from "../trace.ts";
import {
  across,
  comesFromInput,
  concat,
  EMPTY,
  isOperation,
  listOf,
  literal,
  operation,
  ownPath,
  possible,
  STDIN,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import type { Context, Shell } from "./context.ts";
import { lookUp } from "./tables.ts";

export function historyOf(shell: Shell, name: string, { locals }: Context): History {
  const history = locals?.get(name) ?? shell.globals.get(name) ?? [];
  if (!locals?.has(name)) shell.globals.set(name, history);
  return history;
}

export const mayBeArray = (value: Value) => possible(value).some(({ kind }) => kind === "list");

const itemOf = (array: Value, index: number) =>
  across(array, (one) => {
    if (isOperation(one, "search")) return operation("match", [...one.args, literal(index)]);
    const isFixed = one.kind === "list" && one.items.every(({ path }) => !path);
    return (isFixed && one.items[index]?.value) || operation("index", [one, literal(index)]);
  });

export function variable(
  shell: Shell,
  name: string,
  at: number,
  context: Context,
  hasFallback = false,
): Value {
  const { trace, sources } = shell;
  const { args } = context;
  // After a `shift`, the numbers name other arguments.
  const handed = shell.hasShifted ? undefined : sources.around.handed?.args;
  if (name === "?") return shell.status;
  if (name === "0" || name === "BASH_SOURCE")
    return ownPath(name === "0" ? sources.around.path : sources.pathAt(at));
  if (name === "PIPESTATUS") return shell.pipeStatus ?? unknown();
  const given = /^([@*#]|\d+)$/.test(name) ? historyOf(shell, "@", context) : [];
  if (given.length > 0) {
    // After `set --`.
    const all = trace.read(given, args ? listOf(args) : unknown());
    if (name === "#") return operation("length", [all]);
    return /\d/.test(name) ? itemOf(all, Number(name) - 1) : mayBeArray(all) ? all : unknown(all);
  }
  if (name === "@" || name === "*") return args ? listOf(args) : unknown();
  if (/^\d+$/.test(name)) {
    if (!args && name === "1" && !hasFallback) trace.facts.argumentReads.push(at);
    if (args) return args[Number(name) - 1] ?? EMPTY;
    // Only a word that is written out is known to be one argument.
    if (
      !handed ||
      handed.slice(0, Number(name) - 1).some((arg) => arg.kind !== "literal" && !comesFromInput(arg))
    )
      return unknown();
    return handed[Number(name) - 1] ?? operation("arguments", [EMPTY]);
  }
  if (/^(\W|RANDOM|OSTYPE|SECONDS)$/.test(name)) return unknown();
  const history = historyOf(shell, name, context);
  return history.length > 0 ? trace.read(history, EMPTY) : trace.env(name, at, hasFallback);
}

function parameter(shell: Shell, part: ParameterExpansionPart, context: Context): Value {
  const { operation: change, index, prefix, pos } = part;
  const hasFallback =
    change?.type === "Default" && /[-=]/.test(change.operator) && change.operand.value !== "";
  const whole = variable(shell, part.parameter, pos, context, hasFallback);
  const isItem = index && !/^[@*]$/.test(index.value) && part.parameter !== "BASH_SOURCE";
  let value = whole;
  if (whole.kind === "object" && index) {
    if (prefix === "!") return entriesOf(whole, "keys");
    value = isItem
      ? lookUp(shell.trace, whole, wordValue(shell, index, context), pos)
      : entriesOf(whole, "values");
  } else if (isItem)
    value = /^\d+$/.test(index.value)
      ? itemOf(whole, Number(index.value))
      : operation("index", [whole, unknown()]);
  if (prefix === "#") return operation("length", [value]);
  if (prefix)
    value = across(index ? unknown() : value, (name) =>
      stringOf(name) ? variable(shell, sketchOf(name), pos, context, hasFallback) : unknown(),
    );
  switch (change?.type) {
    case undefined:
      return value;
    case "Default": {
      const other = wordValue(shell, change.operand, context);
      if (change.operator.endsWith("=") && hasFallback && !stringOf(value))
        setVariable(shell, part.parameter, operation("or", [value, other]), context);
      if (change.operator.endsWith("+")) return operation("and", [value, other]);
      if (!hasFallback || stringOf(value)) return value;
      return stringOf(value) === "" ? other : operation("or", [value, other]);
    }
    case "Remove": {
      const [, key] = /"(\w+)"/.exec(change.operand.value) ?? /"(command)/.exec(change.operand.value) ?? [];
      const cut = key && shell.trace.cutsField(value, literal(`"${key}"[^"]`), pos);
      const pattern = patternOf(shell, change.operand, context);
      // Whether anything is taken off is a test of how the text starts.
      if (change.operator === "#" && /^\w/.test(stringOf(pattern) ?? ""))
        shell.trace.compare("glob", value, concat([pattern, literal("*")]), pos);
      const rest = operation("strip", [value, pattern, literal(change.operator)]);
      return cut || (rest.args.every(({ kind }) => kind === "literal") ? workedOut(rest, pos) : rest);
    }
    case "Slice": {
      const [from, length] = [change.offset, change.length].map((word) =>
        word ? Number(word.value) : undefined,
      );
      if (from === 0 && !index && /^\$\{#\w+\}$/.test(change.length?.text ?? ""))
        return operation("slice", [value, literal(0), wordValue(shell, change.length, context)]);
      const end = length === undefined ? null : (from ?? 0) + length;
      const isPlain = !index && /^\w+$/.test(part.parameter) && (from ?? 0) >= 0 && (length ?? 0) >= 0;
      return isPlain
        ? applyOperator(shell.trace, "slice", [value, literal(from ?? 0), literal(end)], pos)
        : unknown(value);
    }
    case "CaseModification":
      return operation(change.operator.startsWith(",") ? "lower" : "upper", [value]);
    case "Replace": {
      const from = wordValue(shell, change.pattern, context);
      const to = wordValue(shell, change.replacement, context);
      const result = /[*?[]/.test(sketchOf(from))
        ? unknown(value)
        : (filledIn(value, from, to, pos) ?? operation("replace", [value, from, to]));
      const changed = /[\\"]/.test(sketchOf(from)) ? shell.trace.altered(result, "rewritten", pos) : result;
      return DROPS_QUOTES.test(sketchOf(from)) ? operation("escaped", [changed, from]) : changed;
    }
    default:
      return unknown(value);
  }
}

export function partValue(shell: Shell, part: WordPart, context: Context): Value {
  shell.trace.spend();
  switch (part.type) {
    case "Literal":
    case "Glob":
      return literal(part.value, part.pos);
    case "SingleQuoted":
    case "AnsiCQuoted":
      return literal(part.value, part.pos + 1);
    case "DoubleQuoted":
    case "LocaleString":
      return joined(part.parts.map((inner) => partValue(shell, inner, context)));
    case "SimpleExpansion":
      return variable(shell, part.text.slice(1), part.pos, context);
    case "ParameterExpansion":
      return parameter(shell, part, context);
    case "CommandExpansion":
      return part.script ? shell.capture(part.script, context) : unknown();
    case "ProcessSubstitution": {
      const input = part.operator === ">" ? unknown() : context.input;
      const output = part.script ? shell.capture(part.script, { ...context, input }) : unknown();
      shell.substituted = shell.status;
      return output;
    }
    case "ArithmeticExpansion":
      return shell.calculate(part.expression, context);
    case "ExtendedGlob":
      return literal(part.text, part.pos);
    default:
      return unknown();
  }
}

/** Parts side by side. An array among other text is its items with spaces between. */
export function joined(parts: Value[]): Value {
  const asText = (part: Value) =>
    part.kind === "list" ? spaced(part.items.map(({ value }) => value)) : part;
  return concat(parts.length > 1 ? parts.map(asText) : parts);
}

export const spaced = (values: Value[]): Value =>
  concat(values.flatMap((value, index) => (index > 0 ? [literal(" "), value] : value)));

export function wordValue(shell: Shell, word: Word | undefined, context: Context): Value {
  if (!word) return EMPTY;
  const value = word.parts
    ? joined(word.parts.map((part) => partValue(shell, part, context)))
    : literal(word.value, word.pos);
  if (!word.text.startsWith("~/")) return value;
  return concat([operation("env", [literal("HOME")]), operation("slice", [value, literal(1)])]);
}

/** The arguments that a word becomes: an array gives one for each item, and unquoted text one for each word. */
export function wordValues(shell: Shell, word: Word, context: Context): Value[] {
  const value = wordValue(shell, word, context);
  // An array or a text that doubles on each line is paid for by its size.
  shell.trace.spend(value.kind === "list" ? value.items.length : (stringOf(value)?.length ?? 0) / 20);
  if (value.kind === "list" && value.items.every(({ path }) => !path) && !word.text.includes("*"))
    return value.items.map((item) => item.value);
  const isBare = /^\$\{?\w+\}?$/.test(word.text);
  const text = isBare ? stringOf(value) : undefined;
  return text === undefined
    ? [joined([isBare && value === STDIN ? shell.trace.altered(value, "unquoted", word.pos) : value, EMPTY])]
    : (text.match(/\S+/g) ?? []).map((piece) => literal(piece, word.pos));
}

/** A word as a glob or a regular expression, in which what is quoted stands for itself. */
export function patternOf(shell: Shell, word: Word, context: Context, isRegex = false): Value {
  if (!word.parts) return literal(word.text, word.pos);
  const quote = (value: Value): Value => {
    if (isOperation(value, "concat")) return concat(value.args.map(quote));
    return value.kind === "literal"
      ? literal((isRegex ? escapeRegex : escapeGlob)(String(value.value)), value.at)
      : value;
  };
  return concat(
    word.parts.map((part) => {
      if (part.type === "Literal" || part.type === "Glob") return literal(part.text, part.pos);
      const value = partValue(shell, part, context);
      return part.type.endsWith("Quoted") ? quote(value) : value;
    }),
  );
}

export function setVariable(
  shell: Shell,
  name: string,
  value: Value,
  context: Context,
  site?: { at: number; source: string },
): void {
  // `A="${A:-}"` only hands on the environment's.
  if (isOperation(value, "env") && stringOf(value.args[0]) === name) return;
  const isDefaulted =
    isOperation(value, "or") && isOperation(value.args[0], "env") && stringOf(value.args[0].args[0]) === name;
  if (!isDefaulted) shell.trace.facts.assigned.add(name);
  shell.trace.assign(historyOf(shell, name, context), value, site);
}
