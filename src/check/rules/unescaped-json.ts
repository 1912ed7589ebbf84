import { basename } from "node:path";
import { Simulation } from "../../inspect/script/simulate.ts";
import {
  ERROR_TEXT,
  FILE_TEXT,
  isOperation,
  partsOf,
  possible,
  STDIN,
  sketchOf,
  stringOf,
  unknown,
  type Value,
  wordsOf,
} from "../../inspect/script/values.ts";
import { programNamed } from "../../programs/registry.ts";
import { withoutLaunchers } from "../../programs/wrapping/follow.ts";
import type { Rule } from "../rule.ts";

/** The input's fields that a person or the model writes. */
const FREE_TEXT =
  /^(command|content|(new|old)_string|prompt|(task_)?(description|subject)|summary|comment|(file|notebook)_path|url|query|pattern|stdout|stderr|error|(last_assistant_)?message|sql|statement|text|body|title|code|script|plan|new_source|output|custom_instructions|tool_response)$/;
const PRINTS_LINES =
  /^(cat|tail|ls|find|make|tsc|diff|tree|curl|(npm|pnpm|yarn|cargo|go) (run|build|audit|outdated)|git( -C \S+)? (log|diff|status|show|grep|blame|stash|ls-files)|gh (pr|issue|run))( |$)/;

const PRINTS_ONE_LINE = /^(?=.* (-n ?1|-1)\b).* --(oneline|(format|pretty)=(?!.*%[bBn]))/;

/** Whether a pattern may match a quote. */
function takesAnything(pattern: Value = unknown()): boolean {
  const source = sketchOf(isOperation(pattern, "regex") ? (pattern.args[0] ?? pattern) : pattern);
  return /[."]|\[\^|\\[SWD]|\$_|\[:(graph|print|punct)/.test(source.replaceAll("\\.", ""));
}

function isSame(a: Value | undefined, b: Value | undefined, depth = 0): boolean {
  if (a === b || (a?.kind === "literal" && b?.kind === "literal" && a.value === b.value)) return true;
  if (a?.kind === "field" && b?.kind === "field") return a.path.join() === b.path.join();
  return (
    a?.kind === "operation" &&
    isOperation(b, a.operator) &&
    depth < 4 &&
    a.args.every((arg, index) => isSame(arg, b.args[index], depth + 1))
  );
}

/** Whether a test holds only if the value is one of some texts that are written out. */
function pins(test: Value, value: Value, depth = 0): boolean {
  if (test.kind !== "operation" || depth > 3) return false;
  const { operator, args } = test;
  const [left, right] = args;
  if (operator === "and") return args.slice(0, 10).some((arg) => pins(arg, value, depth + 1));
  if (operator === "or") return args.length < 30 && args.every((arg) => pins(arg, value, depth + 1));
  if (operator === "contains") return left?.kind === "list" && isSame(right, value);
  return /^(equals|glob)$/.test(operator) && isSame(left, value) && /^[^*?]+$/.test(stringOf(right) ?? "");
}

/** The text, if all that was done to it was to escape its quotes and backslashes. */
function withLineBreaks(value: Value, isEscaped = false): Value | undefined {
  if (value.kind !== "operation") return isEscaped ? value : undefined;
  const [text = value, pattern] = value.args;
  if (!/^(escaped|replace|altered)$/.test(value.operator)) return isEscaped ? value : undefined;
  const source = stringOf(isOperation(pattern, "regex") ? pattern.args[0] : pattern);
  const isOfQuotes = value.operator === "altered" || /^[\\"[\]()|]+$/.test(source ?? "");
  return isOfQuotes && text !== value ? withLineBreaks(text, true) : undefined;
}

/** What a value holds that may have a quote or a line break in it. */
function freeTextIn(value: Value, checks: Set<Value[]>): string | undefined {
  for (const part of partsOf(value, [
    "json",
    "escaped",
    "length",
    "run",
    "search",
    "contains",
    "equals",
    "glob",
    "extension",
    "match",
    "arithmetic",
  ])) {
    const captured =
      isOperation(part, "match") &&
      takesAnything(part.args[1]) &&
      part.args[0] &&
      freeTextIn(part.args[0], checks);
    if (captured) return captured;
    if (part === STDIN) return "the hook's input";
    if (part === ERROR_TEXT) return "an error's text";
    if (isOperation(part, "file")) return "a file's text";
    if (part.kind === "field" && FREE_TEXT.test(part.path.at(-1) ?? "")) return `\`${part.path.join(".")}\``;
    if (!isOperation(part, "run")) continue;
    const [program = "", ...args] = wordsOf(part.args);
    const line = [basename(program), ...args].join(" ");
    // A count, or a hash, is safe.
    if (program === "wc" || /%[hH]\b(?!.*%[sbB])|--(count|version)/.test(line)) return undefined;
    if (
      PRINTS_LINES.test(line) ||
      PRINTS_LINES.test(withoutLaunchers([program, ...args]).join(" ")) ||
      checks.has(part.args)
    )
      return `the output of \`${basename(program)}\``;
  }
  return undefined;
}

const piecesOf = (text: Value): Value[] =>
  possible(text)
    .flatMap((one) =>
      isOperation(one, "or") ? partsOf(one, ["output", "json", "escaped", "unknown", "run"]) : one,
    )
    .flatMap((one) => (isOperation(one, "concat") ? one.args : one))
    .flatMap((one) => (isOperation(one, "trim") || isOperation(one, "slice") ? one.args.slice(0, 1) : one));

/** A text of several lines, in a value whose quotes are taken care of. */
function linesIn(value: Value, reports: Set<Value[]>): string | undefined {
  const text = withLineBreaks(value);
  const isWhole = (part?: Value) =>
    part?.kind === "field"
      ? !/path$|^(url|pattern|title|description)$/.test(part.path.at(-1) ?? "")
      : isOperation(part, "output") || (isOperation(part, "unknown") && part.args[0] === FILE_TEXT);
  const whole = text && piecesOf(text).find(isWhole);
  const [run] = isOperation(whole, "output") ? whole.args : [];
  if (isOperation(run, "run") && PRINTS_ONE_LINE.test(wordsOf(run.args).join(" "))) return undefined;
  return whole && freeTextIn(whole, reports);
}

/** The command whose failure a test is of. What a program that we do not know then prints is taken for a report. */
function failedIn(test: Value): Value[][] {
  const failing = partsOf(test, ["output"]).find((part) => isOperation(part, "run"));
  if (!failing || programNamed(wordsOf(failing.args)[0] ?? "")) return [];
  return new Simulation({ failing }).holds(test) !== false ? [failing.args] : [];
}

/** The branches that choose a value, or a part of it. */
const branchesOf = (value: Value) =>
  partsOf(value).flatMap((part) =>
    part.kind === "either" ? part.options.flatMap(({ path }) => path ?? []) : [],
  );

export const unescapedJson: Rule = {
  name: "unescaped-json",
  severity: "warning",
  summary: "A value that is pasted into a JSON answer without being escaped.",
  *hook({ programs }) {
    for (const { prints, exits, checks, place, isHelper, stdout, literals, words } of programs) {
      // A script that tests a whole text for plain characters has thought of this.
      if (/\bisalnum\b/.test(words) || literals.some(({ text }) => /^\^\[[^^"\]]+\][+*]\$$/.test(text)))
        continue;
      for (const { pasted, stream, at, block } of isHelper || stdout !== "stdout" ? [] : prints) {
        if (stream !== "stdout" || pasted.length === 0) continue;
        const reports = new Set([
          ...checks,
          ...[block, ...pasted.flatMap(branchesOf)].flatMap(({ test }) => failedIn(test)),
        ]);
        const raw = pasted
          .map((value) => !pins(block.test, value) && freeTextIn(value, reports))
          .find(Boolean);
        const lines = pasted.map((value) => linesIn(value, reports)).find(Boolean);
        if (!raw && !lines) continue;
        const flaw = raw
          ? `${raw} pasted in unescaped. One quote or line break`
          : `${lines} pasted in, and only its quotes escaped. One line break`;
        yield {
          ...place(at),
          severity: exits.some((exit) => exit.code === 2 && exit.block === block) ? "info" : "warning",
          message: `The answer is JSON written by hand, with ${flaw} in it makes the answer invalid, and its decision or context is lost.`,
          fix: "Build the answer with `jq -n --arg`, `json.dumps` or `JSON.stringify`.",
        };
      }
    }
  },
};
