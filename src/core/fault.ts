import { maskSecrets } from "./secrets/text.ts";

/** Where a value sits in a document, such as `["hooks", "Stop", 0]`. */
export type KeyPath = readonly (string | number)[];

/** The file's line for a key path, or for the nearest parent that exists. Worked out on first use. */
export type LineOf = (path: KeyPath) => number;

export interface Place {
  /** Absolute. */
  path: string;
  line: number;
  /** Tells apart the hooks that stand on one line. */
  entry?: string;
}

/** Something that the client drops or ignores. `message` is a clause that names the key and the cause. */
export interface Fault<Code extends string = string> {
  code: Code;
  message: string;
  line: number;
  column?: number;
  path?: KeyPath;
}

export function pathText(path: KeyPath): string {
  return path
    .map((key, index) => (typeof key === "number" ? `[${key}]` : index === 0 ? key : `.${key}`))
    .join("");
}

/** Enough of what follows a cut to recognise a secret that it goes through. */
const LOOK_AHEAD = 300;

/** At most `length` characters, for a message: secrets are masked. */
export function clipped(text: string, length: number): string {
  const start = maskSecrets(text.slice(0, length + LOOK_AHEAD));
  return start.length > length || text.length > length + LOOK_AHEAD
    ? `${start.slice(0, length - 3)}...`
    : start;
}

/** One line of at most `length` characters. */
export function clippedLine(text: string, length: number): string {
  const line = text
    .slice(0, length * 10)
    .replace(/\s+/g, " ")
    .trim();
  return clipped(line, length);
}

/** Text from a file, cut to a length that fits in a message. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(clipped(text, 60));
}

/** A value in words. Never walks it, since YAML aliases can make it endless. */
export function describeValue(value: unknown): string {
  if (value === undefined) return "missing";
  if (value === null) return "empty";
  if (typeof value === "string") return `the text ${doubleQuoted(value)}`;
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  return `the ${typeof value} ${value}`;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
