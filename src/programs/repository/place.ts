import { basename, dirname, resolve } from "node:path";
import { type askGit, gitAsker } from "../../core/ask-git.ts";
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
export const gitFor = (line: CommandLine) => line.checkout.git ?? askerFor(line);
const askerFor = remembered((_: CommandLine) => gitAsker());

/** `work`, done once for each folder for as long as git's answers are kept. */
function perFolder<Value>(work: (folder: string, git: typeof askGit) => Value) {
  const answersOf = remembered((git: typeof askGit) => rememberedByText((folder) => work(folder, git)));
  return (folder: string, line: CommandLine) => answersOf(gitFor(line))(folder);
}

const nearestFolder = (folder: string) => ancestors(folder).find(isFolder) ?? folder;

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
export const existing = perFolder(nearestFolder);

/** What tells one checkout from another, and the repository that it shares with its worktrees. */
export const checkoutAt = perFolder((folder, git) => {
  const at = nearestFolder(folder);
  const [id, common] = git(at, "rev-parse", "--absolute-git-dir", "--git-common-dir")?.split("\n") ?? [];
  return id && common ? { id, repository: realPath(resolve(at, common)) } : undefined;
});

export function isProjectRepository(folder: string, line: CommandLine): boolean {
  const own = checkoutAt(line.checkout.top, line);
  return !own || checkoutAt(folder, line)?.repository === own.repository;
}
