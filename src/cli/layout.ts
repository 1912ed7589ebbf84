import { stripVTControlCharacters } from "node:util";
import { printable } from "./output.ts";

export const WIDTH = 80;
const LABEL_WIDTH = 8;

/** A name or path from a file, which must not pass for several lines of our output. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** `text` after `lead`, broken between words to fit the terminal, later lines aligned under its start. */
export function hanging(lead: string, text: string): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of printable(text).split(/[ \t\n]+/)) {
    if (line && lead.length + line.length + word.length >= WIDTH) {
      lines.push(line);
      line = word;
    } else line = line ? `${line} ${word}` : word;
  }
  return [...lines, line].map((words, index) =>
    ((index === 0 ? lead : " ".repeat(lead.length)) + words).trimEnd(),
  );
}

export function labelled(indent: string, label: string, text: string): string[] {
  return hanging(`${indent}${label.padEnd(LABEL_WIDTH - 1)} `, text);
}

/** Rows as lines, with columns aligned. */
export function columns(rows: string[][]): string[] {
  const width = (cell: string) => stripVTControlCharacters(cell).length;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, width(cell));
  }
  return rows.map((row) =>
    row
      .map((cell, index) => cell + " ".repeat((widths[index] ?? 0) - width(cell)))
      .join("  ")
      .trimEnd(),
  );
}

/** The blocks that have any lines, with a blank line between them. */
export function paragraphs(blocks: string[][]): string[] {
  return blocks
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
