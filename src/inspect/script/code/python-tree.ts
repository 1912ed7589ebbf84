import { parser } from "@lezer/python";

/** A node of Lezer's tree, with its children in a list and no comments. */
export interface PythonNode {
  name: string;
  at: number;
  end: number;
  children: PythonNode[];
}

const strictParser = parser.configure({ strict: true });

/** Whether the bracket at the start of a text closes before its end. */
function closesEarly(text: string): boolean {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/"[^"]*"|'[^']*'|[()]/g)) {
    depth += mark === "(" ? 1 : mark === ")" ? -1 : 0;
    if (depth === 0) return !/^\s*:/.test(text.slice(index + 1));
  }
  return false;
}

/** `a, b` as `(a,b)`, which is one character longer. Undefined for what is no bare tuple. */
function inBrackets(items: string): string | undefined {
  let depth = 0;
  for (const { 0: mark, index } of items.matchAll(/"[^"]*"|'[^']*'|, |[()[\]{}]/g)) {
    if (mark === ", " && depth === 0) return `(${items.slice(0, index + 1)}${items.slice(index + 2)})`;
    depth += /^[([{]/.test(mark) ? 1 : /^[)\]}]/.test(mark) ? -1 : 0;
  }
  return undefined;
}

/**
 * Rewrites what Lezer cannot parse, and keeps the length of each line. It wants a value after `yield`, something between
 * a pattern's brackets, brackets around a tuple or a `:=` in a `match`, and none at the start of what `with` is given.
 */
export const forLezer = (source: string) =>
  source
    .replace(/(?<=^[ \t]+)yield(?=[ \t]*(#|$))/gm, "pass ")
    .replace(/^([ \t]*(?:async )?with) (\(.*)/gm, (line, start, rest) =>
      closesEarly(rest) ? `${start}~${rest}` : line,
    )
    .replace(/^([ \t]*(?:match|case)) ([^=#\n]*?)(?=( if .*)?:[ \t]*$)/gm, (line, start, items) =>
      inBrackets(items) ? start + inBrackets(items) : line,
    )
    .replace(/^[ \t]+case[ (](?:(?! if ).)*/gm, (line) =>
      line.replace(/(?<=\w)\w\(\)/g, "(_)").replace(/\[\]|\{\}/g, "_ "),
    )
    .replace(/(?<=^[ \t]+case[ (].* if) (\w+ :=) (.*)(?=:[ \t]*$)/gm, "($1$2)");

export function pythonTree(source: string): PythonNode {
  const cursor = strictParser.parse(source).cursor();
  function read(): PythonNode {
    const node: PythonNode = { name: cursor.name, at: cursor.from, end: cursor.to, children: [] };
    if (!cursor.firstChild()) return node;
    do if (cursor.name !== "Comment") node.children.push(read());
    while (cursor.nextSibling());
    cursor.parent();
    return node;
  }
  return read();
}

/** The runs of nodes between those of one name. */
export function splitAt(nodes: PythonNode[], name: string): PythonNode[][] {
  const groups: PythonNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === name) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

/** A compound statement's clauses: what stands before each body, from its keyword on. */
export function clausesOf({ children }: PythonNode): { head: PythonNode[]; body: PythonNode }[] {
  let start = 0;
  return children.flatMap((body, index) => {
    if (body.name !== "Body") return [];
    const head = children.slice(start, index).filter(({ name }) => name !== "async");
    start = index + 1;
    return { head, body };
  });
}

/** A chain of `and`, `or` and `not` as a flat list. Lezer lets `not` take in all that follows it, which Python does not. */
export function logicChain(node: PythonNode): PythonNode[] {
  const [first, second] = node.children;
  const isLogic =
    (node.name === "UnaryExpression" && first?.name === "not") ||
    (node.name === "BinaryExpression" && (second?.name === "and" || second?.name === "or"));
  return isLogic ? node.children.flatMap(logicChain) : [node];
}
