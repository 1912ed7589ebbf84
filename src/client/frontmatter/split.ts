import type { Fault } from "../../core/fault.ts";

/** Offsets into the file's text. */
export interface Fences {
  yamlStart: number;
  /** Where the closing `---` starts. */
  yamlEnd: number;
}

export type FenceFault = Fault<"no-frontmatter" | "frontmatter-not-first" | "frontmatter-not-closed">;

const fenceFault = (code: FenceFault["code"], message: string): FenceFault => ({ code, message, line: 1 });

function whyNoOpening(text: string): FenceFault {
  if (/^\uFEFF?---[ \t]*\r(?!\n)/.test(text))
    return fenceFault("no-frontmatter", "its lines end in CR alone, so no frontmatter is found");
  if (text.slice(0, 200).includes("\0"))
    return fenceFault("no-frontmatter", "it is not UTF-8 text (binary, or saved as UTF-16)");
  return /---[ \t\r]*\n(?:.*\r?\n){0,20}?(?:name|description):/.test(text.slice(0, 4000))
    ? fenceFault("frontmatter-not-first", "something comes before the opening ---")
    : fenceFault("no-frontmatter", "it does not start with a --- line, so it has no frontmatter");
}

/** The client ends frontmatter at the next `---`, wherever in a line that is. */
export function findFences(text: string): Fences | FenceFault {
  const yamlStart = /^\uFEFF?---\s*\n/.exec(text)?.[0].length;
  if (yamlStart === undefined) return whyNoOpening(text);
  const yamlEnd = text.indexOf("---", yamlStart);
  if (yamlEnd !== -1) return { yamlStart, yamlEnd };
  return fenceFault("frontmatter-not-closed", "its frontmatter has no closing ---");
}

const FIRST_WORD_BYTES = 64;
const DASHES = Buffer.from("---");

/** A file's text up to the first word after its second `---` line. The body is most of a file, and is not needed to load it. */
export function headOf(bytes: Buffer): string {
  const closing = bytes.indexOf(DASHES, bytes.indexOf(DASHES) + 3);
  const end = closing === -1 ? -1 : bytes.indexOf(0x0a, closing);
  return bytes.toString("utf8", 0, end === -1 ? bytes.length : end + FIRST_WORD_BYTES);
}

/** What the client takes as the agent's prompt. */
export function promptOf(text: string): string {
  const fences = findFences(text);
  return ("code" in fences ? text : text.slice(fences.yamlEnd + 3)).trim();
}
