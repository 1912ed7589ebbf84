import { basename, dirname, resolve } from "node:path";
import { gitAsker } from "../../core/ask-git.ts";
import { concatMap } from "../../core/concat-map.ts";
import { ancestors, realPath } from "../../core/real-paths.ts";
import { remembered, rememberedByText } from "../../core/remembered.ts";
import { isFolder } from "../../shell/simple-command.ts";
import type { Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import type { CanonicalCommand } from "../canonical/read.ts";
import type { CommandLine } from "../command-line.ts";
import { targetsOf } from "../paths/targets.ts";
import { UNTOLD } from "../paths/wildcards.ts";

/** Answers are kept for one command line: the next may find the repository changed. */
export const gitFor = remembered(({ checkout }: CommandLine) => checkout.git ?? gitAsker());

/** `work`, done once for each folder that a command line asks about. */
function perFolder<Value>(work: (folder: string, line: CommandLine) => Value) {
  const answersFor = remembered((line: CommandLine) => rememberedByText((folder) => work(folder, line)));
  return (folder: string, line: CommandLine) => answersFor(line)(folder);
}

const realFolder = perFolder((path) => realPath(resolve(path)));

/** The folders that a git command may act in. One that the line leaves untold is taken for the session's own. */
export function gitFolders(command: CanonicalCommand, line: CommandLine): string[] {
  const { source, leading } = command;
  const given = (name: string) => leading.flatMap((option) => (option.name === name && option.value) || []);
  const gitFolder = given("--git-dir").at(-1) ?? source.env.get("GIT_DIR");
  const step = (folders: (string | undefined)[], word: Word) =>
    concatMap(folders, (cwd) =>
      concatMap(targetsOf(word, line, { cwd, command: source }), ({ path }) =>
        path.includes(UNTOLD) ? [line.checkout.cwd] : path.includes("*") ? [] : [realFolder(path, line)],
      ),
    );
  const steps = [
    ...given("-C").filter(({ known, text }) => !known || text),
    ...(gitFolder ? [gitFolder] : []),
  ];
  const folders = steps.reduce(step, step([source.cwd], literal(".")));
  return [...new Set(folders.map((folder) => (basename(folder) === ".git" ? dirname(folder) : folder)))];
}

/** The nearest folder that is there already. */
export const existing = perFolder((folder) => ancestors(folder).find(isFolder) ?? folder);

/** What tells one checkout from another, and the repository that it shares with its worktrees. */
export const checkoutAt = perFolder((folder, line) => {
  const at = existing(folder, line);
  const [id, common] =
    gitFor(line)(at, "rev-parse", "--absolute-git-dir", "--git-common-dir")?.split("\n") ?? [];
  return id && common ? { id, repository: realPath(resolve(at, common)) } : undefined;
});

export function isProjectRepository(folder: string, line: CommandLine): boolean {
  const own = checkoutAt(line.checkout.top, line);
  return !own || checkoutAt(folder, line)?.repository === own.repository;
}
