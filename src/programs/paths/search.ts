import { basename } from "node:path";
import { matchesGlob } from "../../core/globs.ts";
import { textIfReadable } from "../../core/read-text.ts";
import { entryAt } from "../../core/real-paths.ts";
import { isSlowToCompile } from "../../core/slow-expression.ts";

/** A search that prints the lines it finds. */
export interface Search {
  /** Files and folders, with no links in their paths. */
  starts: string[];
  recurses: boolean;
  /** As JavaScript regular expressions; undefined for one that cannot be told. */
  patterns: (string | undefined)[];
  ignoresCase: boolean;
  include: string[];
  exclude: string[];
  skipsHidden: boolean;
  skipsIgnored: boolean;
}

export function isAmong(globs: string[], name: string): boolean {
  return globs.some((glob) => matchesGlob(basename(glob), name));
}

export function findsLineIn(
  text: string,
  { patterns, ignoresCase }: Pick<Search, "patterns" | "ignoresCase">,
): boolean {
  return patterns.some((pattern) => {
    if (pattern === undefined || pattern.includes("[:")) return true;
    try {
      const expression = new RegExp(pattern, ignoresCase ? "im" : "m");
      return isSlowToCompile(expression) || expression.test(text);
    } catch {
      return true;
    }
  });
}

/** The text of a file of modest size that is not a link. */
export function textOf(path: string): string | undefined {
  return entryAt(path)?.isFile() ? textIfReadable(path) : undefined;
}
