import { splitFind } from "../shell/split-find.ts";
import type { SimpleCommand, Word } from "../shell/types.ts";
import { literal } from "../shell/word.ts";

/** Stands for names that a search picks by something other than a pattern. */
export const SOME_FILE = "some-file";

/** Where a `find` starts, and patterns for the names it picks: none if it takes everything. */
export function readFind({ args }: SimpleCommand): { roots: Word[]; names: string[]; deletes: boolean } {
  const words = splitFind(args).own.filter(({ text }) => !/^-[HLPEXsx]$/.test(text));
  const firstTest = words.findIndex(({ text }) => /^[-(!]/.test(text));
  const roots = firstTest < 0 ? words : words.slice(0, firstTest);
  const all = words.slice(roots.length).map(({ text, known, glob }) => (known ? text : (glob ?? SOME_FILE)));
  // What comes before `-prune -o` is what the search leaves out.
  const tests = all.slice(all.findLastIndex((test, at) => test === "-o" && all[at - 1] === "-prune") + 1);
  const names = tests.flatMap((test, at) => {
    const before = tests.slice(Math.max(0, at - 2), at).filter((word) => word !== "(");
    if (/^(!|-not)$/.test(before.at(-1) ?? "")) return [];
    const value = tests[at + 1] ?? "*";
    if (/^-i?name$/.test(test)) return [value];
    if (/^-i?(path|wholename)$/.test(test)) return [value.replace(/^(\.|\*)\//, "")];
    return /^-(empty|i?regex|i?lname|xtype|size)$/.test(test) ? [SOME_FILE] : [];
  });
  return { roots: roots.length > 0 ? roots : [literal(".")], names, deletes: all.includes("-delete") };
}
