const FENCED = String.raw`[ \t]*(\x60{3}|~~~)[^\n]*\n[\s\S]*?\n[ \t]*\1[^\n]*`;
const STANDS_ALONE = String.raw`[ \t]*(?:#+ |\||\r?(?=\n|$))`;
const OPENS = String.raw`${STANDS_ALONE}|[ \t]*(?:[-*+] |\d+\. |\x60{3}|~~~)`;
/** A fenced block; a heading, a table's row or a blank line; or a paragraph or item, however it is wrapped. */
const PIECE = new RegExp(
  String.raw`(?<=^|\n)(?:${FENCED}|${STANDS_ALONE}[^\n]*|[^\n]*(?:\n(?!${OPENS})[^\n]*)*)`,
  "g",
);
const ITEM = /^(\s*)((?:[-*+]|\d+\.) +)?(.*)$/s;
/** The end of a sentence, outside code. */
const SENTENCE = /(?:`[^`]*`|[^.!?]|[.!?](?!\s+[A-Z]))+[.!?]?\s*/g;

const depthOf = (piece: string) => /^#+(?= )/.exec(piece)?.[0].length;

/** Markdown less the sentences that `isAsking` picks. A heading goes with the last line under it, and an item of a list takes those below it along. */
export function withoutSentences(prompt: string, isAsking: (text: string) => boolean): string {
  const kept: string[] = [];
  const emptied = new Set<number>();
  let [droppedIndent, skipped] = [Infinity, 0];
  for (const piece of prompt.match(PIECE) ?? []) {
    const [, indent = "", marker = "", text = ""] = ITEM.exec(piece) ?? [];
    if (text && indent.length > droppedIndent) continue;
    const parts = /^(```|~~~)/.test(text) ? [text] : (text.match(SENTENCE) ?? []);
    const left = parts.filter((part) => !isAsking(part.replace(/\s+/g, " ")));
    const isGone = parts.length > 0 && left.length === 0;
    const number = indent ? 0 : Number.parseInt(marker, 10) || 0;
    if (text) droppedIndent = isGone && marker ? indent.length : Infinity;
    if (number === 1 || depthOf(piece)) skipped = 0;
    if (isGone) {
      if (number) skipped++;
      emptied.add(kept.findLastIndex(depthOf));
      continue;
    }
    const body = left.length === parts.length ? text : left.join("").trimEnd();
    kept.push(indent + (number && skipped ? `${number - skipped}. ` : marker) + body);
  }
  if (kept.join("\n") === prompt) return prompt;
  const isBare = (at: number) => {
    const next = kept.slice(at + 1).find((piece) => piece.trim());
    return next === undefined || (depthOf(next) ?? Infinity) <= (depthOf(kept[at] ?? "") ?? 0);
  };
  const rest = kept.filter((_, at) => !(emptied.has(at) && isBare(at)));
  return rest
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
