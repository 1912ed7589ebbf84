import { withHoles } from "../../holes.ts";
import { objectInText } from "../../printed.ts";
import {
  across,
  concat,
  EMPTY,
  either,
  isOperation,
  listOf,
  literal,
  NOTHING,
  newObject,
  type Option,
  operation,
  possible,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../../values.ts";
import type { Result, Use } from "../context.ts";
import { parseFilter } from "./parse.ts";
import { constant, FilterWalk, type Names } from "./walk.ts";

/** What a text that an earlier jq or the script wrote stands for. Where jq runs at all, that one printed something. */
function parsed(text: Value): Value {
  const [only, other] = possible(text).filter((option) => stringOf(option) !== "");
  const read = (one: Value) =>
    (isOperation(one, "json") ? one.args[0] : one.kind === "field" ? one : objectInText(one)?.object) ??
    unknown(one);
  return only && !other ? read(only) : across(text, read);
}

function commandLine({ trace, args, at }: Use) {
  const [flags, operands, named] = [[] as string[], [] as Value[], newObject(at)];
  for (let index = 0, arg = args[0]; arg; arg = args[++index]) {
    const text = stringOf(arg) ?? "";
    if (/^--(arg|argjson|slurpfile|rawfile)$/.test(text)) {
      const [name = EMPTY, value = unknown()] = args.slice(index + 1, index + 3);
      if (text.endsWith("file")) trace.opensDevice(value, at);
      setEntry(
        named,
        sketchOf(name),
        text === "--arg" ? value : text === "--argjson" ? parsed(value) : unknown(),
        at,
      );
      index += 2;
    } else if (text === "--indent") index++;
    else if (text.startsWith("-")) flags.push(text);
    else if (!trace.opensDevice(arg, at)) operands.push(arg);
  }
  const has = (letters: string, long: string) =>
    flags.some((flag) =>
      flag.startsWith("--") ? flag === long : [...letters].some((one) => flag.includes(one)),
    );
  return { has, operands, named };
}

function lines(outputs: Option[]): Value {
  if (outputs.some(({ path }) => path))
    return outputs.some(({ path }) => !path)
      ? unknown(...outputs.map(({ value }) => value))
      : either([...outputs, { value: EMPTY }]);
  return concat(outputs.flatMap(({ value }, index) => (index > 0 ? [literal("\n"), value] : value)));
}

/** What jq prints, and its status. A machine may lack it. */
export function jq(use: Use): Result {
  const { trace, at } = use;
  const installed = operation("installed", [literal("jq")], at);
  const { has, operands, named } = commandLine(use);
  const [filter = literal(".", at), file] = operands;
  if (file) trace.facts.files.reads = true;
  const hasInput = !has("n", "--null-input") && !has("V", "--version");
  const isText = has("R", "--raw-input");
  const text = hasInput ? (file ? (trace.contentOf(file) ?? unknown()) : use.input()) : unknown();
  const valueIn = (given: Value) =>
    isText ? unknown(given) : trace.parsesInput(given) ? trace.field([], at) : parsed(given);

  const all = { ...newObject(at), open: true };
  setEntry(all, "named", named, at);
  const names: Names = new Map([...named.entries].map(([name, { value }]) => [`$${name}`, constant(value)]));
  names.set("$ARGS", constant(all));
  if (!hasInput && !file) names.set("input", (_self, _args, _caller, emit) => emit(valueIn(use.input())));

  const walk = new FilterWalk(trace);
  const self = hasInput ? valueIn(text) : NOTHING;
  const input = has("s", "--slurp") && !isText ? listOf([self]) : self;
  const start = [filter, ...(isOperation(filter, "concat") ? filter.args : [])].find(
    ({ kind }) => kind === "literal",
  );
  let outputs: Option[] = [
    { value: unknown(input, ...[...named.entries.values()].map(({ value }) => value)) },
  ];
  const isRaw = has("rj", "--raw-output");
  const written = (value: Value) =>
    across(value, (one) =>
      isRaw && one.kind !== "object" && one.kind !== "list" ? one : operation("json", [one]),
    );
  const output = trace.when(
    installed,
    "",
    () => {
      try {
        if (!has("f", "--from-file"))
          outputs = walk.outputs(
            parseFilter(filter, start?.kind === "literal" ? start.at : at),
            input,
            names,
          );
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
      }
      const pasted = withHoles(filter).parts.filter(({ kind }) => kind !== "literal");
      for (const { value } of outputs) if (value.kind === "object") value.pasted = pasted;
      if (stringOf(filter) === "." && !isText) return text;
      return lines(outputs.map(({ value, path }) => ({ value: written(value), path })));
    },
    "rest",
  );
  const last = either([
    ...outputs.toReversed(),
    ...(outputs.at(-1)?.path || outputs.length === 0 ? [{ value: NOTHING }] : []),
  ]);
  // To jq, an object is true.
  const isOk = across(last, (one) => (one.kind === "object" ? literal(true) : one));
  const status = operation("status", [
    has("e", "--exit-status") ? operation("and", [installed, isOk]) : installed,
    installed,
  ]);
  return { output: either([output, { value: EMPTY }]), status: either([...walk.halts, { value: status }]) };
}
