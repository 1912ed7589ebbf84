import { isAbsolute } from "node:path";
import { mayBeInside, realPath } from "../../core/real-paths.ts";
import { remembered } from "../../core/remembered.ts";
import { optionValues } from "../../shell/options.ts";
import { folderAt } from "../../shell/simple-command.ts";
import { grammarOf } from "../canonical/grammar.ts";
import type { CanonicalCommand } from "../canonical/read.ts";
import type { CommandLine } from "../command-line.ts";
import { newFolder } from "../paths/temporary.ts";
import { checkoutAt, gitFolders } from "./place.ts";

const IN_ENVIRONMENT = /env[\\/]|^\/tmp\//;

/** The folders that a command works in; undefined for one that the line does not tell. */
function workFolders(command: CanonicalCommand, line: CommandLine): (string | undefined)[] {
  const { program, source } = command;
  if (program === "git") return gitFolders(command, line);
  const { folders = [], fillsEnvironment } = grammarOf(program) ?? {};
  const named = optionValues(command, folders).map((word) => folderAt(source.cwd, word) ?? newFolder(word));
  if (named.length > 0) return named;
  // A launcher may have gone anywhere first, as `pnpm --dir . exec` does.
  if (!fillsEnvironment)
    return [source.wrappers.some((name) => grammarOf(name)?.folders) ? undefined : source.cwd];
  const path = source.words[0]?.text ?? "";
  return [isAbsolute(path) && IN_ENVIRONMENT.test(path) ? path : undefined];
}

const addsWorktree = remembered((commands: CommandLine["commands"]) =>
  commands.some(({ args }) => args.some(({ text }) => text === "worktree")),
);

/** Whether the command surely works outside the project and its worktrees. */
export function worksOutside(command: CanonicalCommand, line: CommandLine): boolean {
  const { top, main } = line.checkout;
  // A worktree that the line adds is not there to be asked.
  if (addsWorktree(line.commands)) return false;
  const folders = workFolders(command, line);
  return (
    folders.length > 0 &&
    folders.every((typed) => {
      if (typed === undefined) return false;
      const folder = realPath(typed);
      if (mayBeInside(top, folder) || mayBeInside(main, folder)) return false;
      const repository = checkoutAt(folder, line)?.repository;
      return !repository || repository !== checkoutAt(top, line)?.repository;
    })
  );
}
