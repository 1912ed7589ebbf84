import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

const useColour =
  !process.env.NO_COLOR &&
  (Boolean(process.env.FORCE_COLOR) || process.stdout.isTTY) &&
  process.env.TERM !== "dumb";

/** Text from a file or a user, with control and direction characters made visible. Tabs and newlines stay. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** In a terminal, prose breaks between words. In a pipe a sentence stays one line. */
export function wrapped(text: string): string {
  const { isTTY, columns } = process.stdout;
  if (!isTTY || !(columns >= 40)) return text;
  return text.replace(new RegExp(`(?=.{${columns + 1}})(.{1,${columns}}|\\S+) +|.+`, "g"), (all, line) =>
    line ? `${line}\n` : all,
  );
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

export function printJson(value: unknown): void {
  print(printable(JSON.stringify(value, null, 2)));
}
