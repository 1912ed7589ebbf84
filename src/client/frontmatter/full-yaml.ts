import {
  type CST,
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from "yaml";
import { errorMessage } from "../../errors.ts";
import { type KeyPath, lineAt } from "../fault.ts";
import { rememberLast, type YamlError, type YamlResult } from "./yaml-result.ts";

const MAX_LINES = 5000;
const MAX_PUNCTUATION = 20_000;
const MAX_ALIASES = 200;
const TAB_LINE = /^\t[ \t]*(?:#.*)?$/m;

const parse = rememberLast((text) => {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    uniqueKeys: false,
    merge: true,
    keepSourceTokens: true,
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  });
  return { document, lineAt: (offset = 0) => lineCounter.linePos(offset).line };
});

function lineOf(text: string, path: KeyPath): number {
  const { document, lineAt } = parse(text);
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair =
      isMap(node) && node.items.findLast((item) => isScalar(item.key) && `${item.key.value}` === key);
    const marker = pair ? pair.key : isSeq(node) && node.items[key as number];
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return lineAt(offset);
}

/** Faults by the YAML standard that the client's parser lets by. */
function isTolerated({ code, message }: YAMLError): boolean {
  return code === "KEY_OVER_1024_CHARS" || (code === "BAD_SCALAR_START" && message.endsWith(","));
}

/** `yaml` lets a `:` stand on a line of its own at any indentation, and drops a value that has none. */
function misplacedColon({ items, indent }: CST.BlockMap): CST.Token | undefined {
  for (const { key, sep = [], value, explicitKey } of items) {
    const at = sep.findIndex(({ type }) => type === "map-value-ind");
    const colon = sep[at];
    if (!colon && value) return value;
    const afterBreak = sep.slice(0, at).some(({ type }) => type === "newline");
    if (colon && (explicitKey || !key ? colon.indent !== indent : afterBreak)) return colon;
  }
  return undefined;
}

/** What `yaml` accepts and the client does not. */
function clientObjection(document: Document, lineAt: (offset?: number) => number): YamlError | undefined {
  let found: YamlError | undefined;
  let aliases = 0;
  visit(document, {
    Alias(_, { source, range }, parents) {
      const inItself = parents.some((parent) => isNode(parent) && parent.anchor === source);
      if (!inItself && ++aliases <= MAX_ALIASES) return;
      const error = inItself ? `the alias *${source} refers to itself` : `it has over ${MAX_ALIASES} aliases`;
      found = { error, line: lineAt(range?.[0]), final: true };
      return visit.BREAK;
    },
    Map(_, { srcToken }) {
      const token = srcToken?.type === "block-map" && misplacedColon(srcToken);
      if (!token) return;
      found = { error: "this line is neither a key nor part of a value", line: lineAt(token.offset) };
      return visit.BREAK;
    },
    Scalar(_, { value, range }) {
      if (typeof value !== "string" || !/\p{Surrogate}/u.test(value)) return;
      found = { error: "a \\u escape is half of a surrogate pair", line: lineAt(range?.[0]) };
      return visit.BREAK;
    },
  });
  return found;
}

export function parseFullYaml(text: string): YamlResult {
  if (lineAt(text, text.length) > MAX_LINES || (text.match(/[[{,]|[-?:] /g)?.length ?? 0) > MAX_PUNCTUATION) {
    return { error: "it is too large and intricate to read", line: 1, final: true };
  }
  if (text.includes("\0"))
    return { error: "it holds a NUL character", line: lineAt(text, text.indexOf("\0")) };
  try {
    const { document, lineAt } = parse(text);
    const error = document.errors.find((error) => !isTolerated(error));
    // To the client, a line with only a tab on it ends a block text as a comment would.
    if (error && TAB_LINE.test(text)) return parseFullYaml(text.split(TAB_LINE).join("#"));
    if (error) return { error: error.message, line: lineAt(error.pos[0]) };
    return (
      clientObjection(document, lineAt) ?? {
        value: document.toJS({ maxAliasCount: 1000 }),
        lineOf: (path) => lineOf(text, path),
      }
    );
  } catch (error) {
    const message = errorMessage(error);
    return { error: message, line: 1, final: !message.startsWith("Unresolved alias") };
  }
}
