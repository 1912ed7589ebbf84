import { block, group, statement } from "./statements.ts";
// biome-ignore format: one line
import { fail, type Node, nested, node, peek, type Source, skipBlanks, skipLines, take, takeNext } from "./syntax.ts";
import { bareWord, hereString, quoted, variable, WORD_END } from "./words.ts";

export const NUMBER = /(?:0x[\da-f]+|\d*\.?\d+)(?:[kmgtp]b)?(?=[\s;|&(){},+*/%=<>\]-]|\.\.|$)/iy;
const TYPE = /\[[\w.]+(?:\[[\w., [\]]*?\]|\([\w $=,]*\))?\]/y;
const PREFIX = /-(?:b?not|join|[ci]?split)\b|\+\+|--|[-+!,]/iy;
const BINARY =
  /-(?:[ci]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|contains|in)|replace|split)|b?(?:and|x?or)|sh[lr]|is(?:not)?|as|join|f)(?![a-z])|\.\.|(?:\?\??(?!\?)|[-+*/%:])(?![=>])/iy;
const NAME = /[\p{L}_][\p{L}\d_]*/uy;

const named = (source: Source, form: RegExp) => {
  const name = take(source, form);
  return name === undefined ? undefined : node("bare", "", [node("text", name)]);
};

function table(source: Source): Node {
  const parts: Node[] = [];
  while (skipLines(source) !== undefined && !take(source, /\}/y)) {
    if (take(source, /;/y)) continue;
    parts.push(named(source, NAME) ?? unary(source));
    if (!takeNext(source, /=/y)) fail(source);
    parts.push(statement(source));
  }
  return node("table", "", parts);
}

function primary(source: Source): Node | undefined {
  if (take(source, /@\{/y)) return table(source);
  if (take(source, /\$?\(/y)) return group(source);
  if (take(source, /@\(/y)) return node("list", "", [group(source)]);
  return block(source) ?? hereString(source) ?? quoted(source) ?? variable(source);
}

/** The arguments of a method, or an index. */
function until(source: Source, end: RegExp): Node[] {
  const items: Node[] = [];
  while (skipLines(source) !== undefined && !take(source, end)) {
    if (items.length > 0 && !takeNext(source, /,/y)) fail(source);
    items.push(expression(source, unary));
  }
  return items;
}

function withSuffixes(source: Source, first: Node, isArgument = false): Node {
  const { depth } = source;
  for (let value = first; ; source.depth++) {
    const dot = take(source, isArgument ? /(?:\.|::)(?=[\p{L}_$'"(])/uy : /(?:\??\.(?!\.)|::)\s*/y);
    if (dot) {
      const parts = [value, named(source, NAME) ?? nested(source, () => primary(source) ?? fail(source))];
      const args = take(source, /\(/y) ? until(source, /\)/y) : block(source);
      value = node(args ? "call" : "member", dot.includes(":") ? "::" : ".", parts.concat(args ?? []));
    } else if (take(source, /\[/y)) value = node("operation", "index", [value, ...until(source, /\]/y)]);
    else if (!isArgument && take(source, /[ \t]*(?:\+\+|--)/y)) value = node("assignment", "+=", [value]);
    else {
      source.depth = depth;
      return value;
    }
  }
}

function unary(source: Source): Node {
  return nested(source, () => {
    const prefix = takeNext(source, PREFIX);
    if (prefix === "++" || prefix === "--") return node("assignment", "+=", [unary(source)]);
    if (prefix) return node(prefix === "," ? "list" : "operation", prefix, [unary(source)]);
    const name = take(source, TYPE);
    if (!name) return withSuffixes(source, named(source, NUMBER) ?? primary(source) ?? fail(source));
    const type = node(
      "type",
      name
        .slice(1, -1)
        .toLowerCase()
        .replace(/^system\./, ""),
    );
    const isCast = takeNext(source, /(?=[$@('"[{\d]|-\d)/y) !== undefined;
    return isCast ? node("operation", "cast", [type, unary(source)]) : withSuffixes(source, type);
  });
}

export function listOf(source: Source, item = unary): Node {
  const items = [item(source)];
  while (takeNext(source, /,/y)) items.push(item(source));
  return items.length > 1 ? node("list", "", items) : (items[0] as Node);
}

/** Operators are taken from left to right, which changes no command that runs. */
export function expression(source: Source, operand: (source: Source) => Node = listOf): Node {
  const { depth } = source;
  let value = operand(source);
  for (let operator = takeNext(source, BINARY); operator; operator = takeNext(source, BINARY)) {
    value = node("operation", operator, [value, operand(source)]);
    source.depth++;
  }
  source.depth = depth;
  return value;
}

export function argument(source: Source): Node {
  skipBlanks(source);
  const { at } = source;
  const splat = take(source, /@\w+(?=[\s&),;|}]|$)/y);
  if (splat) return node("splat", splat.slice(1));
  const value = nested(source, () => primary(source) ?? bareWord(source));
  if (value.kind === "variable" && peek(source, WORD_END) === undefined && !peek(source, /[.[]/y)) {
    source.at = at;
    return bareWord(source);
  }
  return value.kind === "bare" ? value : withSuffixes(source, value, true);
}
