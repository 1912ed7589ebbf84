import { entriesOf } from "../../core/files-below.ts";
import { matchesGlob } from "../../core/globs.ts";
import { slashed, spelled } from "../../core/path-spelling.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { entryAt } from "../../core/real-paths.ts";
import { escapeGlob } from "../../core/wildcard.ts";

const MAX_MATCHES = 2000;

/** Stands in a pattern for text that nothing on the command line tells. */
export const UNTOLD = "\uFFFD";

/** Most paths have none of these, and to look is quicker than to replace. */
const MARK = /[\\*?[\]]/;

/** Literal text as a shell pattern, in which only `/` is between names. */
export const escapePattern = (text: string) => (MARK.test(text) ? escapeGlob(slashed(text)) : text);
/** A pattern as a path, in which `*` stands where there was a wildcard. */
export const standIn = (pattern: string) =>
  MARK.test(pattern) ? pattern.replace(/\\(.)|\?|\[[^\]]+\]/gs, (_, escaped) => escaped ?? "*") : pattern;
export const hasWildcard = (pattern: string) =>
  MARK.test(pattern) && /[*?[]/.test(pattern.replace(/\\./gs, ""));

/** An absolute pattern as a path in this system's one spelling. */
export const pathOfPattern = (pattern: string) => spelled(standIn(pattern));

/** PowerShell matches names in any case. */
function fitsName(part: string, name: string): boolean {
  return IS_WINDOWS ? matchesGlob(part.toLowerCase(), name.toLowerCase()) : matchesGlob(part, name);
}

/** The paths that the shell would put in place of an absolute pattern. */
export function expand(pattern: string): string[] {
  const parts = pattern.split("/");
  const firstWild = Math.max(parts.findIndex(hasWildcard), 1);
  let paths = [pathOfPattern(parts.slice(0, firstWild).join("/") || "/")];
  for (const part of parts.slice(firstWild)) {
    const namesIn = (folder: string) =>
      hasWildcard(part)
        ? entriesOf(folder)
            .map(({ name }) => name)
            .filter((name) => fitsName(part, name) && (name[0] !== "." || part[0] === "."))
        : [standIn(part)];
    paths = paths
      .flatMap((folder) => namesIn(folder).map((name) => spelled(`${folder.replace(/\/$/, "")}/${name}`)))
      .slice(0, MAX_MATCHES);
  }
  return paths.filter(entryAt);
}

/** Stands for what `mktemp` makes in the same command. */
export const NEW_TEMPORARY = "/tmp/tmp.made-by-mktemp";

/** Stands for names that a search picks by something other than a pattern. */
export const SOME_FILE = "some-file";
