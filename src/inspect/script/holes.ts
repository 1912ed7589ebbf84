// Text in another language, such as JSON or a jq filter, is read with a private character for each part that is not written out.
import { concat, isOperation, literal, unknown, type Value } from "./values.ts";

const FIRST_HOLE = 0xe000;
export const HOLE = /([\ue000-\ue0ff])/;

export function withHoles(text: Value): { source: string; parts: Value[] } {
  const parts = isOperation(text, "concat") ? text.args : [text];
  const pieces = parts.map((part, index) =>
    part.kind === "literal" ? part.value : String.fromCharCode(FIRST_HOLE + index),
  );
  return { source: pieces.join(""), parts };
}

/** A piece of that text, with its parts put back. */
export function fromHoles(piece: string, parts: Value[], at: number): Value {
  const partFor = (hole: string) => parts[hole.charCodeAt(0) - FIRST_HOLE] ?? unknown();
  return concat(piece.split(HOLE).map((text, index) => (index % 2 ? partFor(text) : literal(text, at))));
}
