// The text that a client is probably given. A guess, good only for blocking.
import { resolveTyped } from "../../core/path-spelling.ts";
import { textIfReadable } from "../../core/read-text.ts";
import type { SimpleCommand, Stdin, Word } from "../../shell/types.ts";
import { filled, solePart } from "../../shell/word.ts";

const MAX_DEPTH = 4;

export function fileText(path: string, cwd: string | undefined): string[] {
  const text = cwd === undefined ? undefined : textIfReadable(resolveTyped(cwd, path));
  return text === undefined ? [] : [text];
}

/** What the word may be, with a name in place of each part that only running would tell. */
export function likelyTexts(word: Word, depth = 0): string[] {
  const part = depth < MAX_DEPTH ? solePart(word) : undefined;
  if (part?.kind === "derived") return part.values.flatMap((value) => likelyTexts(value, depth + 1));
  if (part?.kind === "output" || part?.kind === "pipe") return printedBy(part.writers, depth);
  return [filled(word, "x")];
}

export function inputOf(stdin: Stdin, depth = 0): string[] {
  if (stdin.kind === "shared") return inputOf(stdin.whole, depth);
  if (stdin.kind === "text") return likelyTexts(stdin.text, depth);
  if (stdin.kind === "file")
    return stdin.path.known ? fileText(stdin.path.text, stdin.cwd) : likelyTexts(stdin.path, depth);
  return stdin.kind === "pipe" ? printedBy(stdin.writers, depth) : [];
}

function printedBy(writers: SimpleCommand[], depth: number): string[] {
  return (depth < MAX_DEPTH ? writers : []).flatMap(({ name, args, stdin, cwd, redirects }) => {
    if (name === "echo" || name === "printf") {
      const words = args.filter(({ text }) => !/^-[neE]+$/.test(text));
      const texts = words.map((word) => filled(word, "x").replace(/\\n/g, "\n"));
      // `printf '%s\n' ...` prints each of the others as a line.
      const isList = name === "printf" && /^%s\W*$/.test(texts[0] ?? "");
      return [
        isList
          ? texts.slice(1).join("\n")
          : name === "echo"
            ? texts.join(" ")
            : (texts[0]?.replaceAll("%", "") ?? ""),
      ];
    }
    if (name !== "cat" && name !== undefined) return [];
    const paths = name ? args : redirects.map(({ path }) => path);
    return paths.length > 0 ? paths.flatMap(({ text }) => fileText(text, cwd)) : inputOf(stdin, depth + 1);
  });
}
