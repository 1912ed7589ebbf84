import { basename } from "node:path";

/** Longer code is not analysed. */
export const MAX_CODE_KIB = 128;

/** The program that a script's first line names. */
export function shebangOf(text: string): string | undefined {
  const program = /^\uFEFF?#! *(?:\S*\/env +(?:-\S+ +)*)?(\S+)/.exec(text)?.[1];
  return program && basename(program);
}

/** Bundled or minified code, in which patterns mean nothing. */
export function isGenerated(text: string): boolean {
  const lines = text.slice(0, 10_000).split("\n");
  // A guard for generated files names the mark too, in a string or in a sentence.
  return (
    /^[ \t]*(#|\/\/|\/?\*+)[ \t!]*@generated\b/m.test(text.slice(0, 1000)) ||
    lines.some((line) => line.length > 5000)
  );
}
