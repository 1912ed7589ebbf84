import { resolveTyped } from "../../core/path-spelling.ts";
import { entryAt } from "../../core/real-paths.ts";
import { rowOf } from "../../core/record.ts";
import { hasOption, optionValues } from "../../shell/options.ts";
import type { Word } from "../../shell/types.ts";
import { type CanonicalCommand, onlyExplains } from "../canonical/read.ts";
import type { CommandLine } from "../command-line.ts";
import { checkedOut, isCommit } from "./checked-out.ts";
import { HOST_CLIENTS, movedByHostClient } from "./hosted.ts";
import { ANY_BRANCH, branchOfRef, type GitCall, isHead, textsOfRef } from "./names.ts";
import { gitFolders, isProjectRepository } from "./place.ts";
import { destinationsOf, pushedBranches } from "./push.ts";
import { gitSetting } from "./settings.ts";
import { steeringBefore } from "./steering.ts";

type Moves = (call: GitCall, operands: Word[]) => string[];

const GIVES_UP = ["--abort", "--quit", "--show-current-patch", "--edit-todo"];

/** `origin/main` for `main`. To take it is to catch up, as a pull does. */
function isOwnUpstream(ref: string, branch: string, { command, earlier, line }: GitCall): boolean {
  if (/^(HEAD)?@\{u(pstream)?\}$/i.test(ref) || ref === `${branch}@{u}`) return true;
  const [, remote, name] = /^(?:(?:refs\/)?remotes\/)?([^/]+)\/(.+)$/.exec(ref) ?? [];
  if (name !== branch) return false;
  return remote === "origin" || gitSetting(`remote.${remote}.url`, command, earlier, line).length > 0;
}

/** Those of the branches that would get anything but their own upstream from these refs. */
function unlessCatchingUp(branches: string[], refs: (Word | undefined)[], call: GitCall): string[] {
  const texts = refs.flatMap((word) => (word ? textsOfRef(word, call) : "HEAD"));
  return branches.filter((branch) => !texts.every((ref) => isOwnUpstream(ref, branch, call)));
}

const current: Moves = (call) =>
  hasOption(call.command, [...GIVES_UP, "--dry-run"]) ? [] : checkedOut(call);

const resetByOption: Moves = (call, operands) => {
  const names = optionValues(call.command, ["-B", "--force-create"]).flatMap((word) =>
    textsOfRef(word, call),
  );
  return unlessCatchingUp(names, [operands.at(-1)], call);
};

/** `git fetch . fix:main` moves main. `git fetch origin main:main` catches up. */
const fetched: Moves = (call, [remote, ...refspecs]) =>
  refspecs
    .flatMap((word) => textsOfRef(word, call))
    .filter((refspec) => /:./.test(refspec) && !hasOption(call.command, ["--dry-run"]))
    .flatMap((refspec) => {
      const [source] = branchOfRef(refspec.replace(/^\+|:.*/g, ""));
      return destinationsOf(refspec, call).filter((branch) => branch !== source || remote?.text === ".");
    });

/** The branches that each subcommand can move, here or on a remote. */
const MOVES: Record<string, Moves> = {
  commit: current,
  am: current,
  revert: current,
  "cherry-pick": current,
  push: pushedBranches,
  fetch: fetched,
  checkout: resetByOption,
  switch: resetByOption,
  worktree: resetByOption,
  "filter-repo": ({ command }) => (hasOption(command, ["--analyze", "--dry-run"]) ? [] : [ANY_BRANCH]),
  "filter-branch": () => [ANY_BRANCH],
  merge: (call, refs) =>
    hasOption(call.command, ["--continue"])
      ? checkedOut(call)
      : unlessCatchingUp(current(call, []), refs, call),
  pull(call, operands) {
    const sources = operands.slice(1).flatMap((word) => textsOfRef(word, call));
    const isOther = (branch: string) =>
      sources.some((ref) => !isHead(ref) && branchOfRef(ref.replace(/^\+|:.*/g, ""))[0] !== branch);
    return [...fetched(call, operands), ...(sources.length > 0 ? current(call, []).filter(isOther) : [])];
  },
  rebase(call, [upstream, branch]) {
    const onto = optionValues(call.command, ["--onto"]);
    const isRoot = hasOption(call.command, ["--root"]);
    const named = textsOfRef(isRoot ? upstream : branch, call).filter((ref) => !isHead(ref));
    const branches = named.length > 0 ? named : current(call, []);
    return isRoot ? branches : unlessCatchingUp(branches, [...onto, ...(upstream ? [upstream] : [])], call);
  },
  reset(call, [ref, file]) {
    const { args } = call.command.source;
    const takesFiles = file || args.slice(0, -1).some(({ text }) => text === "--");
    if (!ref || takesFiles || isHead(ref.text) || hasOption(call.command, ["--patch"])) return [];
    const hasMode = hasOption(call.command, ["--hard", "--soft", "--keep", "--merge"]);
    const mayBeFile =
      ref.glob !== undefined || entryAt(resolveTyped(call.folder, ref.text)) || /\.\w+$/.test(ref.text);
    if (!hasMode && mayBeFile && (ref.known || ref.glob) && !isCommit(ref.text, call)) return [];
    return unlessCatchingUp(checkedOut(call), [ref], call);
  },
  branch(call, operands) {
    const has = (...options: string[]) => hasOption(call.command, options);
    const names = (words: Word[]) => words.flatMap((word) => textsOfRef(word, call));
    if (has("--remotes", "--list", "--set-upstream-to")) return [];
    // git refuses to delete a branch that holds work of its own, so a list that cannot be told may pass.
    if (has("--delete") && !has("--force")) return names(operands).filter((name) => name !== ANY_BRANCH);
    if (has("--delete", "-D")) return names(operands);
    if (has("--move", "-M")) return [...names(operands), ...(operands.length < 2 ? checkedOut(call) : [])];
    if (has("--copy", "-C")) return names(operands.slice(-1));
    return has("--force") ? unlessCatchingUp(names(operands.slice(0, 1)), [operands[1]], call) : [];
  },
  "update-ref": (call, [ref]) =>
    hasOption(call.command, ["--stdin"])
      ? [ANY_BRANCH]
      : textsOfRef(ref, call).flatMap((name) => destinationsOf(name, call)),
  "symbolic-ref": (call, [ref, target]) =>
    target && ref?.text !== "HEAD" ? textsOfRef(ref, call).flatMap(branchOfRef) : [],
  subtree: (call, [action, , ref]) =>
    action?.text === "push"
      ? textsOfRef(ref, call).flatMap((refspec) => destinationsOf(refspec, call))
      : ["add", "merge", "pull"].includes(action?.text ?? "")
        ? checkedOut(call)
        : [],
};

/** `npm version patch` commits the new number, unless it is told not to. */
function commitsVersion(command: CanonicalCommand): boolean {
  const [verb, number] = command.operands;
  if (!["npm", "pnpm"].includes(command.program) || verb?.text !== "version" || !number) return false;
  const staysOutOfGit =
    hasOption(command, ["--no-git-tag-version"]) ||
    optionValues(command, ["--git-tag-version"]).some(({ text }) => text === "false");
  return !staysOutOfGit && !onlyExplains(command);
}

function callsOf(command: CanonicalCommand, all: CanonicalCommand[], line: CommandLine): GitCall[] {
  const earlier = steeringBefore(command, all);
  const asPlain = command.program === "git" || !command.program ? command : { ...command, leading: [] };
  return gitFolders(asPlain, line).map((folder) => ({ command, earlier, folder, line }));
}

/** The branches of the project that a command may move or delete, other than by catching up with their upstream. */
export function movedBranches(
  command: CanonicalCommand,
  all: CanonicalCommand[],
  line: CommandLine,
): string[] {
  const [verb] = command.operands;
  if (commitsVersion(command)) return branchesDuring(command, all, line);
  if (HOST_CLIENTS.includes(command.program) && !onlyExplains(command))
    return callsOf(command, all, line).flatMap(movedByHostClient);
  if (!verb || (command.program !== "git" && command.program !== "") || onlyExplains(command)) return [];
  if (!verb.known) return command.program ? [ANY_BRANCH] : [];
  const moves = rowOf(MOVES, verb.text);
  if (!moves) return [];
  return callsOf(command, all, line).flatMap((call) => {
    const branches = moves(call, command.operands.slice(1));
    const isOurs = () => isProjectRepository(call.folder, line) || checkedOut(call).length > 0;
    return branches.length > 0 && isOurs() ? branches : [];
  });
}

/** The branches that may be checked out in the project when this command of the line runs. */
export function branchesDuring(
  command: CanonicalCommand,
  all: CanonicalCommand[],
  line: CommandLine,
): string[] {
  return callsOf(command, all, line).flatMap(checkedOut);
}
