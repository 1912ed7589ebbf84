import { isNumericPiece } from "../shell/output.ts";
import type { Word } from "../shell/types.ts";
import { show } from "../shell/word.ts";

export type Scan = "reads" | "writes" | "invalid";

/**
 * Judges a sed or awk script. Implementations differ on whether `[/]` ends a pattern, so it is scanned
 * both ways, and must write in neither.
 */
export function whyScriptWrites(
  words: Word[],
  scan: (script: string, knowsBrackets: boolean) => Scan,
  writers: string,
): string | undefined {
  const hidden = words.find(
    ({ pieces }) => !pieces.every((piece) => typeof piece === "string" || isNumericPiece(piece)),
  );
  if (hidden)
    return `the script ${show([hidden])} is not all literal; spell it out, or pass the value with awk -v`;
  const script = words
    .map(({ pieces }) => pieces.map((piece) => (typeof piece === "string" ? piece : "1")).join(""))
    .join("\n");
  const scans = [scan(script, true), scan(script, false)];
  if (scans.includes("writes")) return `its script can write or run a program (${writers}); print instead`;
  return scans[0] === "invalid" ? "its script cannot be checked; simplify it" : undefined;
}

/** The position after the delimiter that ends the pattern starting at `from`, or -1. */
export function patternEnd(
  script: string,
  from: number,
  delimiter: string,
  knowsBrackets: boolean,
  escapesInBrackets = false,
): number {
  let bracketStart = -1;
  for (let at = from; at < script.length; at++) {
    const character = script[at];
    if (character === "\n") return -1;
    if (character === "\\" && (bracketStart < 0 || escapesInBrackets)) at++;
    else if (bracketStart < 0) {
      if (character === delimiter) return at + 1;
      if (character === "[" && knowsBrackets) bracketStart = at + (script[at + 1] === "^" ? 2 : 1);
    } else if (character === "[" && /[:.=]/.test(script[at + 1] ?? "")) {
      const name = /^\[(:[a-z]+:|\.\w+\.|=\w=)\]/.exec(script.slice(at, at + 16));
      if (!name) return -1;
      at += name[0].length - 1;
    } else if (character === "]" && at > bracketStart) bracketStart = -1;
  }
  return -1;
}
