import { DROPS_QUOTES, hitsValues } from "../trace.ts";
import {
  concat,
  EMPTY,
  isOperation,
  literal,
  nameOf,
  operation,
  sketchOf,
  stringOf,
  type Value,
} from "../values.ts";
import type { Call } from "./call.ts";

/** A Python pattern. `re.match` tests only the start of the text, and `re.fullmatch` all of it. */
export function pythonRegex(pattern: Value, flags: Value | undefined, method = ""): Value {
  const [source = pattern, compiled = EMPTY] = isOperation(pattern, "regex") ? pattern.args : [];
  const names = (flags && (nameOf(flags) || stringOf(flags))) ?? "";
  const letters = [...names.matchAll(/re\.([IMSXDV])/g)].map(
    ([, letter = ""]) => ({ D: "s", V: "x" })[letter] ?? letter.toLowerCase(),
  );
  const [, inline = "", rest] = /^\(\?([imsx]+)\)(.*)/s.exec(stringOf(source) ?? "") ?? [];
  const body = rest === undefined ? source : literal(rest);
  const anchored = method.endsWith("match")
    ? concat([literal("^(?:"), body, literal(method === "match" ? ")" : ")$")])
    : body;
  return operation("regex", [anchored, concat([compiled, literal(letters.join("") + inline)])]);
}

export function search({ trace, at }: Call, text: Value, pattern: Value): Value {
  return trace.cutsField(text, pattern, at) ?? trace.compare("search", text, pattern, at);
}

export function replace({ trace, at }: Call, text: Value, from: Value, to: Value): Value {
  const pattern = sketchOf(isOperation(from, "regex") ? (from.args[0] ?? from) : from);
  const template = filledIn(text, from, to, at);
  if (template) return template;
  const [answer] = isOperation(text, "json") && /^\W*\w+\W*$/.test(pattern) ? text.args : [];
  if (answer?.kind === "object" && to.kind !== "literal")
    return operation("json", [{ ...answer, pasted: [to.kind === "function" ? to.call([]) : to] }]);
  const result = operation("replace", [text, from, to]);
  // In the input's text, a backslash or a quote is syntax, and a cut at `//` takes one away. A line break or a byte order mark is not.
  const isSyntax = isOperation(from, "regex")
    ? /^(?!.*\\x00).*(\\\\|["']|\\\/\\\/)/.test(pattern)
    : /[\\"']/.test(pattern);
  const how = isSyntax ? "rewritten" : hitsValues(pattern) && "edited";
  const changed = how ? trace.altered(result, how, at) : result;
  return DROPS_QUOTES.test(pattern) ? operation("escaped", [changed, literal(pattern)]) : changed;
}

/** A template with one place to fill. */
export function filledIn(text: Value, from: Value, to: Value, at: number): Value | undefined {
  const pieces = stringOf(from) ? stringOf(text)?.split(sketchOf(from)) : undefined;
  if (pieces?.length !== 2 || to.kind === "function") return undefined;
  return concat([literal(pieces[0] ?? "", at), to, literal(pieces[1] ?? "", at)]);
}
