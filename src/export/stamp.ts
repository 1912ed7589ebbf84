import { createHash } from "node:crypto";
import { parse } from "smol-toml";
import { normalizedText } from "../core/exact-text.ts";
import { meaningOf } from "../inspect/meaning/meaning.ts";

const stamp = (hash: string) => `Exported by create-agent (${hash})`;
const PATTERN = /Exported by create-agent \(([\da-f]{32}|[\da-f]{16})\)/;

/**
 * Goes wherever a format takes a comment. Once sealed it holds a hash of what the file says, so each file
 * shows by itself whether it was edited, in any clone and after any formatter. A spell checker takes a
 * shorter hash for words.
 */
export const STAMP = stamp("0".repeat(32));

const CODEX_PROMPT = /^developer_instructions = """\n[\s\S]*?"""$/m;

/** A Codex agent holds its prompt in TOML, and is not out of date when that is only wrapped anew. */
function exportMeaning(path: string, text: string): string {
  if (!path.endsWith(".toml")) return meaningOf(path.replace(/\.js$/, ".mjs"), text);
  return text.replace(CODEX_PROMPT, (entry) => {
    try {
      return meaningOf("prompt.md", normalizedText(`${parse(entry).developer_instructions}`));
    } catch {
      return entry;
    }
  });
}

/** Version 0.1 stamped 16 digits, of the text itself. */
function hashOf(path: string, text: string, length = 32): string {
  const blank = normalizedText(text).replace(PATTERN, stamp("0".repeat(length)));
  const content = length === 32 ? exportMeaning(path, blank) : blank;
  return createHash("sha256").update(content.trimEnd()).digest("hex").slice(0, length);
}

export function statedHash(text: string): string | undefined {
  return PATTERN.exec(text)?.[1];
}

export function seal(path: string, text: string): string {
  return text.replace(PATTERN, () => stamp(hashOf(path, text)));
}

export function authorOf(path: string, text: string): "export" | "edited" | "user" {
  const hash = statedHash(text);
  return hash === undefined ? "user" : hash === hashOf(path, text, hash.length) ? "export" : "edited";
}

type Flag = "--force" | "--no-session-guards";

/** For a text whose stamp ends its line. */
export function withFlag(text: string, flag: Flag): string {
  return text.replace(STAMP, `${STAMP} ${flag}`);
}

export function hasFlag(text: string, flag: Flag): boolean {
  const [line = ""] = new RegExp(`${PATTERN.source}.*`).exec(text) ?? [];
  return line.split(" ").includes(flag);
}
