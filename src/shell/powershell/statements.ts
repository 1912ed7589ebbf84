import { argument, expression, listOf, NUMBER } from "./expressions.ts";
// biome-ignore format: one line
import { fail, type Node, nested, node, peek, type Source, skipBlanks, skipLines, take, takeNext } from "./syntax.ts";
import { bareWord, variable } from "./words.ts";

const KEYWORD =
  /(?:if|while|for|foreach|do|switch|try|trap|function|filter|param|(?:begin|process|end)(?=\s*\{))(?=[\s({])/iy;
const NEXT_CLAUSE: Record<string, RegExp> = {
  if: /(?:elseif|else)(?=[\s({])/iy,
  try: /(?:catch|finally)(?=[\s{])/iy,
  do: /(?:while|until)(?=[\s(])/iy,
};
const STATEMENT_END = /[;\r\n)}]|$/y;
const STAGE_END = /[;\r\n)}|&]|$/y;
const REDIRECT = /[1-6*]?>&\d|[1-6*]?>>?/y;

function statements(source: Source, end: RegExp): Node[] {
  const parts: Node[] = [];
  while (skipLines(source) !== undefined && take(source, end) === undefined) {
    if (take(source, /;/y)) continue;
    parts.push(statement(source));
    skipBlanks(source);
    // What runs in the background gives a job, and not its output.
    if (take(source, /&/y)) source.oddities.push("&");
    else if (parts.at(-1)?.kind !== "control" && peek(source, STATEMENT_END) === undefined) fail(source);
  }
  return parts;
}

/** The statements of a whole script. Throws a Refusal for one that cannot be read. */
export function parseSource(source: Source): Node {
  if (/#requires/i.test(source.plain)) source.oddities.push("#requires");
  return node("group", "", statements(source, /$/y));
}

/** What follows an opening parenthesis. */
export const group = (source: Source) => node("group", "", statements(source, /\)/y));

export function block(source: Source): Node | undefined {
  if (!take(source, /\{/y)) return undefined;
  const { at } = source;
  const parts = statements(source, /\}/y);
  return node("block", source.typed.slice(at, source.at - 1), parts);
}

function switchCases(source: Source): Node[] {
  const parts: Node[] = [];
  while (skipLines(source) !== undefined && !take(source, /\}/y))
    if (!take(source, /;/y)) parts.push(argument(source));
  return parts;
}

function control(source: Source, keyword: string): Node {
  const parts: Node[] = [];
  if (keyword === "foreach") {
    parts.push((takeNext(source, /\(/y) && variable(source)) || fail(source));
    parts.push(takeNext(source, /in\b/iy, skipLines) ? group(source) : fail(source));
  }
  for (;;) {
    skipLines(source);
    if (keyword === "switch" && take(source, /\{/y))
      return node("control", keyword, parts.concat(switchCases(source)));
    if (take(source, /,/y)) continue;
    const part = block(source) ?? (take(source, /\(/y) ? group(source) : bareWord(source));
    parts.push(part);
    const next = part.kind === "block" && NEXT_CLAUSE[keyword];
    const isLast = part.kind === "block" || keyword === "do" || keyword === "param";
    if (next ? !takeNext(source, next, skipLines) : isLast) return node("control", keyword, parts);
  }
}

function commandWord(source: Source): Node[] {
  const rest = take(source, /--%(?=[ \t])[^\r\n|]*/y);
  if (rest) {
    source.oddities.push("--%");
    const words = rest.slice(3).match(/(?:"[^"]*"|[^\s"])+/g) ?? [];
    return words.map((word) => node("bare", "", [node("text", word.replaceAll('"', ""))]));
  }
  const name = take(source, /-[a-z_][\w-]*(?::|(?=[\s&(),;{|}]|$))/iy);
  if (!name) return [listOf(source, argument)];
  // A program is given a typographic dash as it is.
  if (source.typed[source.at - name.length] !== "-") source.oddities.push(name);
  return [node("parameter", name.replace(":", ""), name.endsWith(":") ? [listOf(source, argument)] : [])];
}

function stage(source: Source, isFirst: boolean): Node {
  const operator = take(source, /&(?!&)|\.(?=[\s$("'{])/y) ?? "";
  const isValue = isFirst && !operator && (peek(source, /[$@('"[{,+!-]/y) || peek(source, NUMBER));
  let whole = isValue ? expression(source) : node("command", operator, [argument(source)]);
  const assigns = isValue && takeNext(source, /(?:[-+*/%]|\?\?)?=/y);
  if (assigns) return node("assignment", assigns, [whole, statement(source)]);
  const words = whole.parts;
  for (;;) {
    const { at } = source;
    const isTouching = !skipBlanks(source);
    if (peek(source, STAGE_END) !== undefined) return whole;
    const redirect = take(source, REDIRECT);
    if (redirect) {
      const file = redirect.includes("&") ? [] : [argument(source)];
      whole = node("redirect", redirect, [whole, ...file]);
    } else if (isValue) fail(source);
    else words.push(...commandWord(source));
    if (isTouching && !redirect && words.at(-1)?.kind !== "block")
      source.oddities.push(source.typed.slice(source.plain.lastIndexOf(" ", at) + 1, source.at));
  }
}

function pipeline(source: Source): Node {
  const stages = [stage(source, true)];
  while (takeNext(source, /\|(?!\|)/y, skipLines)) stages.push(stage(source, false));
  return stages.length > 1 ? node("pipeline", "|", stages) : (stages[0] as Node);
}

export function statement(source: Source): Node {
  return nested(source, () => {
    take(source, /:\w+\s+/y);
    const keyword = take(source, KEYWORD)?.toLowerCase();
    if (keyword) return control(source, keyword);
    if (take(source, /(?:return|throw|exit|break|continue)(?=[\s;(){}]|$)/iy)) {
      skipBlanks(source);
      return node("control", "return", peek(source, STATEMENT_END) === undefined ? [statement(source)] : []);
    }
    let chain = pipeline(source);
    for (let joint = takeNext(source, /&&|\|\|/y); joint; joint = takeNext(source, /&&|\|\|/y))
      chain = node("pipeline", joint, [chain, pipeline(source)]);
    return chain;
  });
}
