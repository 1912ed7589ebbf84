import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { printable } from "./output.ts";

const WIDTH = 80;
const LABEL_WIDTH = 8;

/** `text` after `lead`, broken between words to fit the terminal, later lines aligned under its start. */
export function hanging(lead: string, text: string, indent = stringWidth(lead)): string[] {
  return wrapAnsi(printable(text).replace(/[ \t\n]+/g, " "), Math.max(1, WIDTH - indent))
    .split("\n")
    .map((line, index) => ((index === 0 ? lead : " ".repeat(indent)) + line).trimEnd());
}

export function labelled(indent: string, label: string, text: string): string[] {
  return hanging(`${indent}${label.padEnd(LABEL_WIDTH - 1)} `, text);
}

/** Pads each of `cells` to the width of the widest. */
export function padder(cells: string[]): (cell: string) => string {
  const width = cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), 0);
  return (cell) => cell + " ".repeat(width - stringWidth(cell));
}

/** Rows as lines, with columns aligned. */
export function columns(rows: string[][]): string[] {
  const pads: ReturnType<typeof padder>[] = [];
  const padded = (cell: string, index: number) => {
    pads[index] ??= padder(rows.map((row) => row[index] ?? ""));
    return pads[index](cell);
  };
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}
