import { UserError } from "./errors.ts";
import { MIB, peekBytes } from "./read-text.ts";

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** What edits, compares and lays out JSON recurses. */
const MAX_JSON_DEPTH = 500;

function jsonDepth(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const mark of text.replace(/\\./g, "").replace(/"[^"]*"|[^"[\]{}]+/g, "")) {
    depth += "[{".includes(mark) ? 1 : -1;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

/** A file's exact text, so that writing it back changes no byte; null if there is no such file. */
export function readExactText(path: string): string | null {
  const bytes = peekBytes(path, 16 * MIB);
  if ("code" in bytes) {
    if (bytes.code === "missing") return null;
    const cause = bytes.message.replace(/^it/, () => path);
    throw new UserError("unreadable", `${cause}.`, "Move it away and run this again.");
  }
  if (
    /\.jsonc?$/.test(path) &&
    bytes.length > MAX_JSON_DEPTH &&
    jsonDepth(bytes.toString()) > MAX_JSON_DEPTH
  ) {
    const message = `${path} is nested more than ${MAX_JSON_DEPTH} levels deep.`;
    throw new UserError("too-deep", message, "Flatten it and run this again.");
  }
  try {
    return decoder.decode(bytes);
  } catch {
    throw new UserError("unreadable", `${path} is not UTF-8 text.`, "Save it as UTF-8 and run this again.");
  }
}

/** The text without what an editor or a checkout may add unasked: a BOM and CRLF line ends. */
export function normalizedText(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** Normalized `text` with the BOM and line ends of `model`. */
export function styledLike(model: string, text: string): string {
  const bom = model.startsWith("\uFEFF") ? "\uFEFF" : "";
  return bom + text.replaceAll("\n", lineEnd(model));
}

export function lineEnd(text: string): string {
  return text.match(/\r?\n/)?.[0] ?? "\n";
}
