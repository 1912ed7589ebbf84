import { masked } from "../core/refusal.ts";
import { escapeGlob } from "../core/wildcard.ts";
import type { Piece, UnknownPart, Word } from "./types.ts";

const SHOWN_LENGTH = 80;

export function literal(text: string, source = text): Word {
  return { text, known: true, splits: false, glob: undefined, pieces: [text], source };
}

export function fromPieces(given: readonly Piece[], source: string): Word {
  const pieces: Piece[] = [];
  for (const piece of given) {
    const last = pieces.length - 1;
    if (typeof piece === "string" && typeof pieces[last] === "string") pieces[last] += piece;
    else if (piece !== "") pieces.push(piece);
  }
  const text = typeof pieces[0] === "string" ? pieces[0] : "";
  const parts = pieces.filter((piece) => typeof piece !== "string");
  if (parts.length === 0) return literal(text, source);
  const glob = parts.every((part) => part.kind === "glob") ? pieces.map(asPattern).join("") : undefined;
  // A copy holds no spare room, which counts in a long script.
  return {
    text,
    known: false,
    splits: parts.some((part) => part.splits),
    glob,
    pieces: pieces.slice(),
    source,
  };
}

function asPattern(piece: Piece): string {
  if (typeof piece === "string") return escapeGlob(piece);
  return piece.kind === "glob" ? piece.pattern : "";
}

export const OPAQUE: UnknownPart = { kind: "opaque", splits: false };
export const NUMBER: UnknownPart = { kind: "number", splits: false };

export function derived(values: Word[], splits = false): UnknownPart {
  return { kind: "derived", values, splits };
}

export function unknown(part: UnknownPart, source: string): Word {
  return fromPieces([part], source);
}

/** The word without its first characters, which must be literal. */
export function dropPrefix(word: Word, length: number): Word {
  if (word.known) return literal(word.text.slice(length));
  return length === 0 ? word : fromPieces([word.text.slice(length), ...word.pieces.slice(1)], word.source);
}

/** Puts an unknown part wherever the word holds a placeholder, such as the `{}` of `find -exec`. */
export function fillPlaceholder(word: Word, placeholder: string, part: UnknownPart): Word {
  const pieces = word.pieces.flatMap((piece): Piece[] =>
    typeof piece === "string"
      ? piece.split(placeholder).flatMap((text, index) => (index === 0 ? [text] : [part, text]))
      : [piece],
  );
  return pieces.length === word.pieces.length ? word : fromPieces(pieces, word.source);
}

/** Whether the word stays exactly one argument. */
export function isSingle(word: Word): boolean {
  return (
    !word.splits &&
    !word.pieces.some((piece) => typeof piece !== "string" && piece.kind === "glob" && !piece.matchOf)
  );
}

/** Words as typed, in backticks, on one short line and safe to print. */
export function show(words: readonly Word[] | string): string {
  const text = masked(
    typeof words === "string"
      ? words
      : words
          .slice(0, SHOWN_LENGTH)
          .map((word) => word.source)
          .join(" "),
  );
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is removed
  const line = text.slice(0, SHOWN_LENGTH).replace(/[\x00-\x1f\x7f-\x9f]+/g, " ");
  return `\`${line.trim()}${text.length > SHOWN_LENGTH ? "..." : ""}\``;
}

/** The words as one line of code, as `eval` and `watch` make it; undefined if any is unknown. */
export function joined(words: readonly Word[]): Word | undefined {
  return words.every(({ known }) => known) ? literal(words.map(({ text }) => text).join(" ")) : undefined;
}

/** The word's text, with this in place of each unknown part. */
export function filled({ pieces }: Word, standIn: string): string {
  return pieces.map((piece) => (typeof piece === "string" ? piece : standIn)).join("");
}

/** The unknown part that is the whole of the word, if there is one. */
export function solePart(word: Word | undefined): UnknownPart | undefined {
  const [only, other] = word?.pieces ?? [];
  return typeof only === "object" && other === undefined ? only : undefined;
}
