import { fitsParts } from "../../core/wildcard.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { fromPieces } from "../../shell/word.ts";
import type { CanonicalCommand } from "../canonical/read.ts";
import type { CommandLine } from "../command-line.ts";
import { argumentsFit, many, oneOf } from "../forms.ts";
import { patternsOf } from "../paths/patterns.ts";
import { standIn, UNTOLD } from "../paths/wildcards.ts";

/** A git command of a line, in one of the folders where it may run. */
export interface GitCall {
  command: CanonicalCommand;
  /** The commands before it on the line that steer git. */
  earlier: CanonicalCommand[];
  folder: string;
  line: CommandLine;
}

/** In a branch's name, `*` stands for text that cannot be told, or for every branch that a refspec takes. */
export const ANY_BRANCH = "*";
/** No branch can have this name. */
export const DETACHED = "(no branch)";

const PRINTS_BRANCH = oneOf(
  ["branch", "--show-current"],
  ["rev-parse", "--abbrev-ref", oneOf("HEAD", "@")],
  ["symbolic-ref", many("-q", "--quiet", "--short"), "HEAD", many("--short")],
);

const printsBranch = (writer: SimpleCommand) => writer.name === "git" && argumentsFit(writer, PRINTS_BRANCH);

/** The word with `name` in place of `$(git branch --show-current)` and its like. */
export function withBranch(word: Word, name: () => string): Word {
  const pieces = word.pieces.map((piece) =>
    typeof piece === "object" && piece.kind === "output" && piece.writers.every(printsBranch)
      ? name()
      : piece,
  );
  return fromPieces(pieces, word.source);
}

/** What a word may be. `$(git branch --show-current)` reads as HEAD. */
export function textsOfRef(word: Word | undefined, { line, command }: GitCall): string[] {
  if (!word) return [];
  const patterns = patternsOf(
    withBranch(word, () => "HEAD"),
    line,
    command.source,
  );
  return patterns.map((pattern) => standIn(pattern).replaceAll(UNTOLD, ANY_BRANCH));
}

export const isHead = (ref: string) => ref === "HEAD" || ref === "@";

/** The branch that a ref names; nothing for a tag, a note or a remote's branch. */
export function branchOfRef(ref: string): string[] {
  if (/^refs\/[a-z]*\*/.test(ref)) return [ANY_BRANCH];
  const name = ref.replace(/^(refs\/)?heads\//, "");
  return name && !/^(refs|tags)\//.test(name) ? [name] : [];
}

/** Whether a branch, of which parts may be untold, can be one that the pattern names. */
export function mayBeBranch(pattern: string, branch: string): boolean {
  const [wanted, told] = [pattern.split("*"), branch.split(ANY_BRANCH)];
  if (branch === DETACHED) return false;
  if (told.length === 1) return fitsParts(wanted, branch);
  if (wanted.length === 1) return fitsParts(told, pattern);
  const [[first = ""], [other = ""]] = [wanted, told];
  return first.startsWith(other) || other.startsWith(first);
}
