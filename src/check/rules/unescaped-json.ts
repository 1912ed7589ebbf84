import { basename } from "node:path";
import { isOperation, partsOf, STDIN, type Value, wordsOf } from "../../inspect/script/values.ts";
import { withoutLaunchers } from "../../programs/wrapping/follow.ts";
import type { Rule } from "../rule.ts";

/** The input's fields that a person or the model writes. */
const FREE_TEXT =
  /^(command|content|(new|old)_string|prompt|description|(file|notebook)_path|url|query|pattern|stdout|stderr|error|(last_assistant_)?message)$/;
const PRINTS_LINES = /^(cat|tail|ls|find|make|tsc|diff|git (log|diff|status|show))( |$)/;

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
  ])) {
    if (part === STDIN) return "the hook's input";
    if (part.kind === "field" && FREE_TEXT.test(part.path.at(-1) ?? "")) return `\`${part.path.join(".")}\``;
    if (!isOperation(part, "run")) continue;
    const [program = "", ...args] = wordsOf(part.args);
    const line = [basename(program), ...args].join(" ");
    // A count, or a hash, is safe.
    if (program === "wc" || /%[hH]\b|--count/.test(line)) return undefined;
    if (
      PRINTS_LINES.test(line) ||
      PRINTS_LINES.test(withoutLaunchers([program, ...args]).join(" ")) ||
      checks.has(part.args)
    )
      return `the output of \`${basename(program)}\``;
  }
  return undefined;
}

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
        const text = stream === "stdout" && pasted.map((value) => freeTextIn(value, checks)).find(Boolean);
        if (!text) continue;
        yield {
          ...place(at),
          severity: exits.some((exit) => exit.code === 2 && exit.block === block) ? "info" : "warning",
          message: `The answer is JSON written by hand, with ${text} pasted in unescaped. One quote or line break in it makes the answer invalid, and its decision or context is lost.`,
          fix: "Build the answer with `jq -n --arg`, `json.dumps` or `JSON.stringify`.",
        };
      }
    }
  },
};
