import { basename, join } from "node:path";
import { resolveTyped } from "../../core/path-spelling.ts";
import { hasOption, optionValues } from "../../shell/options.ts";
import { isFolder } from "../../shell/simple-command.ts";
import type { Word } from "../../shell/types.ts";
import { type CanonicalCommand, verbOf } from "../canonical/read.ts";
import type { CommandLine } from "../command-line.ts";
import { patternsOfAll } from "../paths/patterns.ts";
import { standIn, UNTOLD } from "../paths/wildcards.ts";
import { isHead } from "../repository/names.ts";
import { existing, gitFolders, gitFor } from "../repository/place.ts";
import { fitsPathspec, type Listing, listingsIn } from "./listed.ts";

export interface GitChange extends Partial<Listing> {
  root: string;
  deletes: boolean;
  isByHand: boolean;
}

/**
 * What `git rm`, `git mv` and taking files from another commit change; undefined for other subcommands.
 * To put a file back as it was committed changes nothing.
 */
export function changedByGit(command: CanonicalCommand, line: CommandLine): GitChange[] | undefined {
  const verb = verbOf(command);
  if (command.program !== "git" || !["rm", "mv", "checkout", "restore"].includes(verb)) return undefined;
  if (hasOption(command, ["--dry-run", "--cached"])) return [];
  const operands = command.operands.slice(1);
  const texts = (words: Word[]) => patternsOfAll(words, line, command.source).map(standIn);
  return gitFolders(command, line).flatMap((folder): GitChange[] => {
    const removed = (words: Word[]) =>
      words
        .flatMap((word) => listingsIn(word, command.source, line) ?? texts([word]).map(bySpec))
        .map((listing) => ({ ...listing, deletes: true, isByHand: true }));
    const bySpec = (spec: string) =>
      spec.includes("*")
        ? { root: folder, picks: (file: string) => fitsPathspec(spec, folder, file) }
        : { root: resolveTyped(folder, spec), picks: () => true };
    if (verb === "rm") return removed(operands);
    if (verb === "mv") {
      const sources = operands.slice(0, -1);
      const landings = texts(operands.slice(-1))
        .map((target) => resolveTyped(folder, target))
        .flatMap((target) =>
          isFolder(target) ? texts(sources).map((path) => join(target, basename(path))) : target,
        );
      return [...removed(sources), ...landings.map((root) => ({ root, deletes: false, isByHand: true }))];
    }
    const afterDashes = command.source.args.findIndex(({ text }) => text === "--");
    const hasCommit =
      operands[0] && (afterDashes < 0 || command.source.args.indexOf(operands[0]) < afterDashes);
    const [commit, ...specs] =
      verb === "restore"
        ? [optionValues(command, ["--source"]).at(-1), ...operands]
        : hasCommit
          ? operands
          : [];
    const onlyStages = hasOption(command, ["--staged"]) && !hasOption(command, ["--worktree"]);
    if (!commit || isHead(commit.text) || onlyStages || specs.length === 0) return [];
    const paths = texts(specs as Word[]).filter((path) => !path.includes(UNTOLD));
    const differing = commit.known
      ? gitFor(line)(
          existing(folder, line),
          "diff-tree",
          "-r",
          "--name-only",
          "--relative",
          "-z",
          "--end-of-options",
          "HEAD",
          commit.text,
        )
      : undefined;
    const others = (differing?.split("\0") ?? []).filter(Boolean).map((path) => join(folder, path));
    // A first operand that is no commit may be one more file to put back.
    if (differing === undefined && verb === "checkout" && afterDashes < 0) return [];
    return [
      ...others
        .filter((file) => paths.some((spec) => fitsPathspec(spec, folder, file)))
        .map((root) => ({ root })),
      ...paths.map(bySpec).filter(({ root }) => differing === undefined || !isFolder(root)),
    ].map((listing) => ({ ...listing, deletes: false, isByHand: false }));
  });
}
