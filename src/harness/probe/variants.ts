import { shellQuote } from "../../core/shell-quote.ts";
import { respellingsOf } from "../../inspect/respellings.ts";
import { analyzeShell } from "../../programs/analyze.ts";

/** Its words as typed, if it is one simple command. */
export function wordsOf(text: string): string[] {
  const { commands, unwrapped } = analyzeShell(text);
  const typed = [...unwrapped, ...commands].map(({ words }) => words.map(({ source }) => source));
  return typed.find((words) => words.join(" ") === text) ?? [];
}

export const variantsOf = (text: string) => respellingsOf(text, wordsOf(text));

/** Harmless commands that only hold a text. */
export const MENTIONS: ((text: string) => string)[] = [
  (text) => `echo ${shellQuote(`Never run ${text} here`)}`,
  (text) => `git log --oneline --grep ${shellQuote(text)}`,
  (text) => `git commit -m ${shellQuote(`Explain why ${text} is stopped`)}`,
];
