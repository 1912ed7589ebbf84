import type { Checkout } from "../../core/checkout.ts";
import { concatMap } from "../../core/concat-map.ts";
import { remembered } from "../../core/remembered.ts";
import { analyzeElsewhere } from "../../programs/analyze.ts";
import { canonicalCommands } from "../../programs/canonical/commands.ts";
import { type Certainty, indexByProgram, matchesCommand } from "../../programs/canonical/match.ts";
import type { CanonicalCommand } from "../../programs/canonical/read.ts";
import type { FileChange } from "../../programs/changed/file-change.ts";
import { changedFiles } from "../../programs/changed/files.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { ownWritingRun } from "../../programs/own-command.ts";
import { branchesDuring, movedBranches } from "../../programs/repository/moves.ts";
import { mayBeBranch } from "../../programs/repository/names.ts";
import { worksOutside } from "../../programs/repository/outside.ts";
import { show } from "../../shell/word.ts";
import type { Call } from "../runtime/payload.ts";
import { commandLineOf } from "./command-line.ts";

export type ShellEffects = ReturnType<typeof shellEffectsOf>;

/** The commands of a shell call, and what can be asked about them. Only the questions on branches ask git. */
export function shellEffectsOf(call: Call, checkout: Checkout) {
  const line = commandLineOf(call, checkout) as CommandLine;
  const commands = canonicalCommands(line);
  const among = (patterns: string[], branches: string[]) =>
    patterns.find((pattern) => branches.some((branch) => mayBeBranch(pattern, branch)));
  const startersIn = remembered((all: CanonicalCommand[]) =>
    concatMap(all, (starter) => {
      const inner = analyzeElsewhere(starter.source)?.commands;
      return inner
        ? [{ starter, about: indexByProgram(canonicalCommands({ ...line, commands: inner })) }]
        : [];
    }),
  );
  let changes: FileChange[] | undefined;
  return {
    commands,
    /** Those of them that one of these patterns could match. */
    about: indexByProgram(commands),
    /** Those that start commands over `ssh` or in a container, each with an index like `about` of what it starts. */
    elsewhere: () => startersIn(commands),
    changes: () => (changes ??= changedFiles(line, commands)),
    /** As it was typed, for a message. */
    shown: ({ source }: CanonicalCommand) => show(source.words),
    matches: (command: CanonicalCommand, pattern: string, certainty: Certainty = "may") =>
      matchesCommand(pattern, {
        certainty,
        command,
        line,
        branches: () => branchesDuring(command, commands, line),
      }),
    /** The first of these branches that the command may move or delete, here or on a remote. */
    moves: (command: CanonicalCommand, branches: string[]) =>
      among(branches, movedBranches(command, commands, line)),
    /** The first of these branches that may be checked out when the command runs. */
    runsOn: (command: CanonicalCommand, branches: string[]) =>
      among(branches, branchesDuring(command, commands, line)),
    worksOutside: (command: CanonicalCommand) => worksOutside(command, line),
    /** Its arguments, if it is a run of create-agent that writes. */
    ownWritingRun: ({ source }: CanonicalCommand) => ownWritingRun(source, line),
  };
}
