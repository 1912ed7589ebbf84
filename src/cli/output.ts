import { styleText } from "node:util";
import { maskingReplacer } from "../core/secrets/data.ts";
import { maskSecrets } from "../core/secrets/text.ts";
import { unicodeEscape } from "../core/unicode-escape.ts";

type Style = Parameters<typeof styleText>[0];

const useColour =
  !process.env.NO_COLOR &&
  (Boolean(process.env.FORCE_COLOR) || process.stdout.isTTY) &&
  process.env.TERM !== "dumb";

function visible(text: string): string {
  return text.replace(/[^\t\n -~\xa0-\uffff]|[\u202a-\u202e\u2066-\u2069]/g, unicodeEscape);
}

/**
 * Text from a file or a user, with secrets masked, and control and direction characters made visible.
 * Tabs and newlines stay.
 */
export function printable(text: string): string {
  return visible(maskSecrets(text));
}

/** In a terminal, prose breaks between words. In a pipe a sentence stays one line. */
export async function wrapped(text: string): Promise<string> {
  const { isTTY, columns } = process.stdout;
  if (!isTTY || !(columns >= 40)) return text;
  const { default: wrapAnsi } = await import("wrap-ansi");
  // Wrapping would drop a line's indent.
  return text.replace(/^( *)(.+)/gm, (_, indent, line) => indent + wrapAnsi(line, columns - indent.length));
}

export function paint(style: Style, text: string): string {
  return useColour ? styleText(style, text, { validateStream: false }) : text;
}

/** Prints lines as they are: pass text that is not ours through `printable` first. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function printError(...lines: string[]): void {
  process.stderr.write(`${lines.join("\n")}\n`);
}

/** `exact` is for a document that another program takes as its input, and which has been checked for secrets. */
export function printJson(value: unknown, { exact = false } = {}): void {
  print(visible(JSON.stringify(value, exact ? undefined : maskingReplacer, 2)));
}

/** A name or path from a file, which must not pass for several lines of our output. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** The blocks that have any lines, with a blank line between them. */
export function paragraphs(blocks: string[][]): string[] {
  return blocks
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
