// Edits to one field's YAML that splice whole lines, so that the user's comments and layout stay.
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  visit,
} from "yaml";
import type { KeyPath } from "../../core/fault.ts";
import { yamlText } from "../../core/frontmatter-text.ts";
import { rememberedByText } from "../../core/remembered.ts";

/** One edit asks many questions of the same text, and agents share their wiring. So change only a clone of this. */
export const parseField = rememberedByText((yaml): Document => parseDocument(yaml, { uniqueKeys: false }));

/** Lines can be spliced only into collections that are written one member to a line: `key`, and those in it. */
export function inBlockStyle(yaml: string, key: string): string {
  if (yaml === "") return yaml;
  const partsOf = (document: Document, field = document.get(key, true)) => [
    field,
    ...(isMap(field) ? field.items.map(({ value }) => value) : []),
  ];
  const isSpliceable = (node: unknown) => isCollection(node) && !node.flow;
  if (partsOf(parseField(yaml)).every(isSpliceable)) return yaml;
  const document = parseField(yaml).clone();
  const [field, ...members] = partsOf(document);
  const isEmpty = (node: unknown) =>
    isCollection(node) ? node.items.length === 0 : isScalar(node) && node.value === null;
  if (isMap(field)) field.items = field.items.filter(({ value }) => !isEmpty(value));
  if (isEmpty(field)) return yaml.replace(/^(?![ \t]*#).*\n/gm, "");
  for (const node of [field, ...members]) if (isCollection(node)) node.flow = false;
  return document.toString({ lineWidth: 0 });
}

const lineStart = (yaml: string, offset: number) => yaml.lastIndexOf("\n", offset) + 1;

/** The end of the last line that holds a part of `node`. */
function lastLineEnd(yaml: string, node: Node): number {
  let end = 0;
  visit(node, {
    Node(_, part) {
      if (!isCollection(part) || part.flow) end = Math.max(end, part.range?.[1] ?? 0);
    },
  });
  return yaml.indexOf("\n", end - 1) + 1;
}

function nodeAt(document: Document, path: KeyPath): Node {
  const node = path.length > 0 ? document.getIn(path, true) : document.contents;
  if (!isNode(node)) throw new Error(`No YAML value at ${path.join(".")}`);
  return node;
}

/** Where the member at `path` begins: at its key, or at the dash before it. */
function memberStart(yaml: string, document: Document, path: KeyPath): number {
  const [parent, node] = [nodeAt(document, path.slice(0, -1)), nodeAt(document, path)];
  const key = isMap(parent) ? parent.items.find(({ value }) => value === node)?.key : undefined;
  return isNode(key) ? (key.range?.[0] ?? 0) : yaml.lastIndexOf("-", node.range?.[0]);
}

export function sizeAt(yaml: string, path: KeyPath): number {
  const node = parseField(yaml).getIn(path, true);
  return isCollection(node) ? node.items.length : 0;
}

export function removeMember(yaml: string, path: KeyPath): string {
  const document = parseField(yaml);
  const start = lineStart(yaml, memberStart(yaml, document, path));
  return yaml.slice(0, start) + yaml.slice(lastLineEnd(yaml, nodeAt(document, path)));
}

/** Adds `item` to the list at `path`, and makes the keys on the way that are missing. */
export function appendItem(yaml: string, path: KeyPath, item: unknown): string {
  const document = parseField(yaml);
  let members: object = [item];
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth), true);
    if (isCollection(parent) && isSeq(parent) === (depth === path.length)) {
      const offset = parent.range?.[0] ?? 0;
      const lines = yamlText(members).replace(/^(?=.)/gm, yaml.slice(lineStart(yaml, offset), offset));
      const end = lastLineEnd(yaml, parent);
      return yaml.slice(0, end) + lines + yaml.slice(end);
    }
    members = { [String(path[depth - 1])]: members };
  }
  return yaml + yamlText(members);
}
