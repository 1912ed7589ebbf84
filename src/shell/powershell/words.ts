import { parseSource } from "./statements.ts";
import { fail, type Node, node, type Source, sourceOf, take } from "./syntax.ts";

const VARIABLE = /\$(?:\{[^}`]+\}|[\p{L}\d_](?:[\p{L}\d_?]|:(?=[\p{L}\d_]))*|[$?^])/uy;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", a: "\x07", b: "\b", f: "\f", v: "\v" };
export const WORD_END = /[ \t\r\n&(),;{|}]|$/y;

/** As typed, since inside a string a typographic mark stays what it is. */
function takeTyped(source: Source, form: RegExp): string | undefined {
  const text = take(source, form);
  return text && source.typed.slice(source.at - text.length, source.at);
}

export function variable(source: Source): Node | undefined {
  const name = takeTyped(source, VARIABLE)?.replace(/^\$\{?|\}$/g, "");
  if (!name) return undefined;
  const unscoped = name.replace(/^(global|local|private|script|using|variable):/i, "");
  if (unscoped !== name || /[^ -~]/.test(name)) source.oddities.push(`$${name}`);
  return node("variable", unscoped);
}

/** Within a string, PowerShell finds the end of `$(` by counting alone, and takes a doubled quote for one. */
function subexpression(source: Source, isHere: boolean): Node {
  let code = "";
  for (let open = 1; open > 0; ) {
    const quote = !isHere && takeTyped(source, /["`]"/y)?.[1];
    const text = quote || (takeTyped(source, /[^()"`]+|[\s\S]/y) ?? fail(source));
    open += Number(text === "(") - Number(text === ")");
    if (open > 0) code += text;
  }
  return parseSource(sourceOf(code, source.depth + 1, source.oddities));
}

function escaped(source: Source): string {
  const mark = takeTyped(source, /u\{[\da-fA-F]{1,5}\}|[\s\S]/y) ?? fail(source);
  if (/^([0e]|u.*)$/.test(mark)) source.oddities.push(`\`${mark}`);
  return mark.length > 1 ? String.fromCodePoint(Number(`0x${mark.slice(2, -1)}`)) : (ESCAPES[mark] ?? mark);
}

function expandable(source: Source, end: RegExp, kind: "bare" | "string" | "here"): Node[] {
  const parts: Node[] = [];
  while (take(source, end) === undefined) {
    const part =
      (kind === "bare" && quoted(source)) ||
      variable(source) ||
      (take(source, /\$\(/y) && subexpression(source, kind === "here")) ||
      node(
        "text",
        (take(source, /`/y) && escaped(source)) ||
          (kind === "string" && takeTyped(source, /""/y)?.[1]) ||
          (takeTyped(source, /[\w./\\-]+|(?!\$\{)[\s\S]/y) ?? fail(source)),
      );
    parts.push(part);
  }
  return parts;
}

export function quoted(source: Source): Node | undefined {
  if (take(source, /"/y)) return node("quoted", "", expandable(source, /"(?!")/y, "string"));
  if (!take(source, /'/y)) return undefined;
  const text = takeTyped(source, /[^']*(?:''[^']*)*/y) ?? "";
  if (!take(source, /'/y)) fail(source);
  return node("quoted", "", [node("text", text.replace(/['\u2018-\u201b](.)/g, "$1"))]);
}

export function hereString(source: Source): Node | undefined {
  const quote = take(source, /@['"][ \t]*(?:\r\n?|\n)/y)?.[1];
  if (!quote) return undefined;
  if (quote === '"') return node("quoted", "", expandable(source, /(?:\r\n?|\n|(?<=[\r\n]))"@/y, "here"));
  const text = takeTyped(source, /[\s\S]*?(?<=[\r\n])'@/y) ?? fail(source);
  return node("quoted", "", [node("text", text.slice(0, -2).replace(/\r?\n$/, ""))]);
}

/** A command's name or argument that starts with no quote. */
export function bareWord(source: Source): Node {
  const { at } = source;
  if (take(source, /\]/y)) return node("bare", "", [node("text", "]")]);
  const parts = expandable(source, /(?=[ \t\r\n&(),;{|}])|$/y, "bare");
  if (parts.length === 0) fail(source);
  // What starts like a parameter is cut at a dot, and its variables are not expanded.
  const outsideQuotes = source.plain.slice(at, source.at).replace(/'[^']*'|"[^"]*"/g, "");
  if (/[<>]|^-(?!-).*[.:[$`]|^@/s.test(outsideQuotes))
    source.oddities.push(source.typed.slice(at, source.at));
  return node("bare", "", parts);
}
