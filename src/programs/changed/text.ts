import { optionValues } from "../../shell/options.ts";
import type { SimpleCommand, Stdin, Word } from "../../shell/types.ts";
import { filled } from "../../shell/word.ts";
import { inlineCode } from "../inline-code.ts";
import { UNTOLD } from "../paths/wildcards.ts";
import { bareName, optionsOf, programOf } from "../registry.ts";

const MAX_DEPTH = 16;
const SUBSTITUTION = /(?<![a-z])s([^\w\s\\])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/g;
const INSERTION = /(?:^|[\d$/;{])\s*[aic][\\ ]?\n?((?:\\\n|.)+)/gm;
const CONDITION = /\b(?:if|unless) +!?m?\/(?:\\.|[^\\/\n])*\//g;
/** What code looks for is not what it writes. */
const SOUGHT =
  /\b(?:replace|replaceAll|g?sub|includes)\(\s*r?(?:(["'])(?:\\.|(?!\1).)*\1|\/(?:\\.|[^/\n])*\/)/g;

const unescaped = (text: string) =>
  text.replace(/\\(.)/gs, (_, mark: string) => ({ n: "\n", t: "\t" })[mark] ?? mark);

function textOfWord(word: Word, depth: number): string {
  const texts = word.pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if (piece.kind === "derived") return piece.values.map((value) => filled(value, UNTOLD)).join("\n");
    return piece.kind === "output" ? printedByAll(piece.writers, depth + 1) || UNTOLD : UNTOLD;
  });
  return texts.join("");
}

const printedByAll = (writers: SimpleCommand[], depth: number) =>
  writers.map((writer) => textWrittenBy(writer, depth)).join("\n");

export function textOfInput(stdin: Stdin, depth = 0): string {
  if (stdin.kind === "shared") return textOfInput(stdin.whole, depth);
  if (stdin.kind === "text") return textOfWord(stdin.text, depth);
  return stdin.kind === "pipe" ? printedByAll(stdin.writers, depth + 1) : "";
}

function replacements(script: string): string[] {
  return [...script.matchAll(SUBSTITUTION)].map(([, , sought = "", put = ""]) =>
    unescaped(put.replace(/(?<!\\)\$?&|[\\$]\d/g, () => sought.replace(/\\b|^\^|\\\(|\\\)/g, ""))),
  );
}

function sedText(command: SimpleCommand): string[] {
  const parsed = optionsOf(command);
  const given = optionValues(parsed, ["-e", "--expression"]);
  const scripts = given.length > 0 ? given : parsed.operands.filter(({ text }) => text).slice(0, 1);
  return scripts
    .map((word) => filled(word, UNTOLD))
    .flatMap((script) => [
      ...replacements(script),
      ...[...script.replace(SUBSTITUTION, "").matchAll(INSERTION)].map(([, text = ""]) => unescaped(text)),
    ]);
}

function printfText([format = "", ...values]: string[]): string {
  const rest = [...values];
  return [unescaped(format).replace(/%[sbd]/g, () => rest.shift() ?? ""), ...rest].join("\n");
}

/** The new text that a command prints or writes, as far as the line spells it out. A guess, good only for blocking. */
export function textWrittenBy(command: SimpleCommand, depth = 0): string {
  if (depth > MAX_DEPTH) return "";
  const name = programOf(command)?.names[0] ?? bareName(command);
  const args = () => command.args.map((word) => textOfWord(word, depth));
  const input = textOfInput(command.stdin, depth);
  if (name === "echo") {
    const [first = "", ...rest] = args();
    return /^-[neE]+$/.test(first) ? unescaped(rest.join(" ")) : [first, ...rest].join(" ");
  }
  if (name === "printf") return printfText(args());
  if (name === "sed") return [input, ...sedText(command)].join("\n");
  if (name === "awk" || name === "jq" || name === "yq")
    return [
      input,
      ...args().map((arg) => arg.replace(SOUGHT, "").replace(/!?\/(?:\\.|[^/\n])*\//g, "")),
    ].join("\n");
  const code = inlineCode(command);
  if (!code) return input;
  return [
    code.replace(SUBSTITUTION, "").replace(SOUGHT, "").replace(CONDITION, ""),
    ...replacements(code),
  ].join("\n");
}
