import { findNodeAtLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";
import { lineEnd } from "./exact-text.ts";
import { layOutJson } from "./json-text.ts";
import { rememberedLast } from "./remembered.ts";

// Edits splice by offset, since a formatter would also move the user's bytes. `removeJson` undoes
// `appendJson` exactly. The text must be valid JSON, and its comments stay.

/** One edit asks several questions of the same text. */
const treeOf = rememberedLast((text) => parseTree(text.replace(/^\uFEFF/, " ")));

/** Of two equal keys the last counts, as in JSON.parse. */
function nodeAt(text: string, path: JSONPath): Node | undefined {
  let node = treeOf(text);
  for (const key of path) {
    node =
      node &&
      findNodeAtLocation(
        { ...node, children: node.type === "object" ? node.children?.toReversed() : node.children },
        [key],
      );
  }
  return node;
}

function existingNode(text: string, path: JSONPath): Node {
  const node = nodeAt(text, path);
  if (!node) throw new Error(`No JSON value at ${path.join(".")}`);
  return node;
}

function splice(text: string, start: number, end: number, insert = ""): string {
  return text.slice(0, start) + insert + text.slice(end);
}

const endOf = (node: Node) => node.offset + node.length;

function indentAt(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset).match(/^[ \t]*/)?.[0] ?? "";
}

function indentUnit(text: string): string {
  return text.match(/\n([ \t]+)"/)?.[1] ?? "  ";
}

function layOut(text: string, value: unknown, indent: string): string {
  return layOutJson(value, indent, indentUnit(text)).replaceAll("\n", lineEnd(text));
}

/** The number of members of the object or array at `path`; undefined if nothing is there. */
export function countJson(text: string, path: JSONPath): number | undefined {
  return nodeAt(text, path)?.children?.length;
}

/** Adds last members to the array at `path`, or with keys to the object there. */
function appendMembers(text: string, path: JSONPath, members: [key: string | undefined, value: unknown][]) {
  const parent = existingNode(text, path);
  const last = parent.children?.at(-1);
  const outer = indentAt(text, parent.offset);
  const isOnOwnLine = last && text.slice(parent.offset, last.offset).includes("\n");
  const indent = isOnOwnLine ? indentAt(text, last.offset) : outer + indentUnit(text);
  const lines = members.map(([key, value]) => {
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    return lineEnd(text) + indent + label + layOut(text, value, indent);
  });
  if (last) {
    const [remark = ""] = /^[ \t]*\/\/.*/.exec(text.slice(endOf(last))) ?? [];
    return splice(text, endOf(last), endOf(last) + remark.length, `,${remark}${lines.join()}`);
  }
  return splice(text, parent.offset + 1, parent.offset + 1, lines.join() + lineEnd(text) + outer);
}

export function appendJson(text: string, path: JSONPath, value: unknown, key?: string): string {
  return appendMembers(text, path, [[key, value]]);
}

/** Adds keys that the object at `path` lacks, and the objects on the way that are missing. */
export function extendJson(text: string, path: string[], members: Record<string, unknown>): string {
  return nodeAt(text, path)
    ? appendMembers(text, path, Object.entries(members))
    : setJson(text, path, members);
}

export function replaceJson(text: string, path: JSONPath, value: unknown): string {
  const node = existingNode(text, path);
  return splice(text, node.offset, endOf(node), layOut(text, value, indentAt(text, node.offset)));
}

/** Sets the value at `path`, adding the objects on the way that are missing. */
export function setJson(text: string, path: string[], value: unknown): string {
  if (nodeAt(text, path)) return replaceJson(text, path, value);
  const [parent, key = ""] = [path.slice(0, -1), path.at(-1)];
  return nodeAt(text, parent)
    ? appendJson(text, parent, value, key)
    : setJson(text, parent, { [key]: value });
}

/** For the text between two members. */
const withoutComma = (gap: string) => gap.replace(/(\/\/.*|\/\*[\s\S]*?\*\/)|,/g, "$1");

export function removeJson(text: string, path: JSONPath): string {
  const value = existingNode(text, path);
  const member = value.parent?.type === "property" ? value.parent : value;
  const parent = member.parent ?? member;
  const siblings = parent.children ?? [];
  const index = siblings.indexOf(member);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const before = text.slice(previous ? endOf(previous) : parent.offset + 1, member.offset);
  const hasComment = before.includes("/");
  if (previous && !hasComment) return splice(text, endOf(previous), endOf(member));
  if (next) {
    const after = withoutComma(text.slice(endOf(member), next.offset));
    return splice(text, member.offset, next.offset, after.trimStart());
  }
  if (hasComment) {
    const endsLine = /^[ \t]*\r?\n/.test(text.slice(endOf(member)));
    const kept = withoutComma(endsLine ? before.trimEnd() : before);
    return splice(text, member.offset - before.length, endOf(member), kept);
  }
  const closing = lineEnd(text) + indentAt(text, parent.offset);
  return splice(
    text,
    parent.offset + 1,
    endOf(member) + (text.startsWith(closing, endOf(member)) ? closing.length : 0),
  );
}
