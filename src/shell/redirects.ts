import type { HereDoc, Redirection } from "unbash";
import { expandValue, expandWord, joinParts } from "./expand.ts";
import { report } from "./findings.ts";
import { Unreadable, type Walk } from "./state.ts";
import type { Redirect, SimpleCommand, Stdin, Word } from "./types.ts";
import { derived, fromPieces, literal, show, unknown } from "./word.ts";

interface Streams extends Pick<SimpleCommand, "redirects" | "mixesOutput"> {
  /** Undefined when it is left as it was. */
  stdin: Stdin | undefined;
}

export function applyRedirects(walk: Walk, nodes: readonly Redirection[]): Streams {
  const streams: Streams = { stdin: undefined, redirects: [], mixesOutput: false };
  for (const node of nodes) {
    const { descriptor, operator } = node;
    if (descriptor?.type === "FileDescriptorVariable")
      report(walk, "evaluated", "a redirect that sets a variable cannot be followed");
    const input = node.type === "HereDoc" ? hereDocument(walk, node) : open(walk, node, streams);
    const isStdin = descriptor
      ? descriptor.type === "FileDescriptor" && descriptor.value === 0
      : operator[0] === "<";
    if (isStdin) streams.stdin = input;
  }
  return streams;
}

function open(walk: Walk, node: Exclude<Redirection, HereDoc>, streams: Streams): Stdin {
  const { operator, target } = node;
  if (!target) throw new Unreadable(`\`${operator}\` has nothing after it`);
  if (operator === "<<<")
    return { kind: "text", text: fromPieces([...expandValue(walk, target).pieces, "\n"], target.text) };
  const words = expandWord(walk, target);
  const path = words.length === 1 ? (words[0] as Word) : unknown(derived(words), target.text);
  // Writing to /dev/stdout opens anew whatever is behind it, even a file that was opened for reading.
  const descriptor = node.descriptor?.type === "FileDescriptor" ? node.descriptor.value : undefined;
  const isOutput = descriptor === undefined ? operator[0] !== "<" : descriptor === 1 || descriptor === 2;
  const isStdout = isOutput && descriptor !== 2;
  if ((operator === ">&" || operator === "<&") && path.known && /^(\d+-?|-)$/.test(path.text)) {
    if (isOutput && !/^[12-]$/.test(path.text))
      report(walk, "evaluated", `where ${show(operator + path.text)} sends the output cannot be told`);
    if (isStdout) for (const earlier of streams.redirects) earlier.isStdout = false;
    streams.mixesOutput = true;
    return { kind: "unknown" };
  }
  const mode = operator === "<" && !isOutput ? "read" : operator.endsWith(">>") ? "append" : "write";
  const redirect: Redirect = { mode, path, cwd: walk.state.cwd, isStdout };
  streams.redirects.push(redirect);
  walk.found.redirects.push(redirect);
  if (mode !== "read" && /^\/dev\/(std|fd)/.test(path.text)) streams.mixesOutput = true;
  return mode === "read" ? { kind: "file", path, cwd: redirect.cwd } : { kind: "unknown" };
}

function hereDocument(walk: Walk, { body, delimiter, operator }: HereDoc): Stdin {
  if (!delimiter) throw new Unreadable("a heredoc has no delimiter");
  const stripTabs = (text: string, atStart: boolean) =>
    operator === "<<-" ? text.replace(atStart ? /(^|\n)\t+/g : /(\n)\t+/g, "$1") : text;
  const source = `${operator}${delimiter.text}`;
  if (delimiter.quoted) return { kind: "text", text: literal(stripTabs(body.text, true), source) };
  const parts = (body.parts ?? [{ type: "Literal", text: body.text, value: "", pos: 0, end: 0 }]).map(
    (part, index) => {
      if (part.type !== "Literal") return part;
      const joined = part.text.replace(/\\([\\$`\n])/g, (_, escaped) => (escaped === "\n" ? "" : escaped));
      return { ...part, value: stripTabs(joined, index === 0) };
    },
  );
  return { kind: "text", text: joinParts(walk, parts, source, false) };
}

/** A command whose redirect fails is not run. */
export function mayFail(nodes: readonly Redirection[]): boolean {
  return nodes.some(
    (node) => node.type === "Redirect" && !/^(\/dev\/null|[12])$/.test(node.target?.text ?? ""),
  );
}
