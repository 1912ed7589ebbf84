import { join } from "node:path";
import { concatMap } from "../../core/concat-map.ts";
import { entriesOf } from "../../core/files-below.ts";
import { resolveTyped } from "../../core/path-spelling.ts";
import { below, realPath } from "../../core/real-paths.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import type { CommandLine } from "../command-line.ts";
import { programOf } from "../registry.ts";
import { findBefore, patternsOf } from "./patterns.ts";
import { standIn } from "./wildcards.ts";

const MAX_FILES = 500;
const MAX_DEPTH = 16;
/** How people leave `.claude`, or every hidden folder, out of a listing. */
export const NAMES_HIDDEN = /\.claude|(^|\/|\^)\\?\.(\?*\*|$(?<=\\\.))/;

/** The files in `.claude/` that a listing of the repo, such as `$(grep -rl old .)`, puts among `words`. */
export function configAmong(words: Word[], user: SimpleCommand, line: CommandLine, depth = 0): string[] {
  if (depth > MAX_DEPTH) return [];
  const pieces = concatMap(words, ({ known, pieces }) => (known ? [] : pieces));
  return concatMap(pieces, (piece) => {
    if (typeof piece === "string") return [];
    if (piece.kind === "derived") return configAmong(piece.values, user, line, depth + 1);
    const find = piece.kind === "found" && findBefore(user, line);
    const listers = piece.kind === "output" ? piece.writers.filter(printsItself) : find ? [find] : [];
    return listers.flatMap((lister) => configListedBy(lister, line, depth + 1));
  });
}

/** With `-exec`, find prints no name unless it is told to. */
function printsItself({ name, args }: SimpleCommand): boolean {
  const has = (form: RegExp) => args.some(({ text }) => form.test(text));
  return name !== "find" || !has(/^-exec/) || has(/^-print/);
}

function configListedBy(lister: SimpleCommand, line: CommandLine, depth: number): string[] {
  return (depth <= MAX_DEPTH && programOf(lister)?.prints?.config?.(lister, line, depth)) || [];
}

export function pipedConfig({ stdin }: SimpleCommand, line: CommandLine, depth: number): string[] {
  const listers = stdin.kind === "pipe" ? stdin.writers.filter(printsItself) : [];
  return listers.flatMap((lister) => configListedBy(lister, line, depth + 1));
}

/** The files of `.claude/`, if one of these folders holds it. */
export function configUnder(roots: Word[], lister: SimpleCommand, line: CommandLine): string[] {
  const { root, cwd } = line.checkout;
  const folders = [join(root, ".claude")];
  const reaches = roots
    .flatMap((word) => patternsOf(word, line, lister))
    .some((path) => below(realPath(resolveTyped(lister.cwd ?? cwd, standIn(path))), root) !== undefined);
  const files: string[] = [];
  for (const folder of reaches ? folders : []) {
    for (const entry of entriesOf(folder)) {
      if (entry.name !== "worktrees") (entry.isDirectory() ? folders : files).push(join(folder, entry.name));
    }
    if (files.length > MAX_FILES) break;
  }
  return files;
}
