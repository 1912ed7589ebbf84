import { basename } from "node:path";
import { resolveTyped } from "../../core/path-spelling.ts";
import { below, realPath } from "../../core/real-paths.ts";
import { remembered } from "../../core/remembered.ts";
import { hasOption, optionValues } from "../../shell/options.ts";
import type { Trail } from "../../shell/trail.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { verbOf } from "../canonical/read.ts";
import { branchOfRef, DETACHED, type GitCall, isHead, textsOfRef } from "./names.ts";
import { checkoutAt, existing, gitFolders, gitFor, isProjectRepository } from "./place.ts";

interface Switch {
  /** The branches that it may lead to. `-` is the one before. */
  to: string[];
  /** It fails if the branch exists, if it does not, or neither. */
  needs?: "new" | "existing";
}

const ask = ({ line, folder }: GitCall, ...args: string[]) =>
  gitFor(line)(existing(folder, line), ...args)?.trim();
export const isCommit = (name: string, call: GitCall) =>
  name[0] !== "-" && ask(call, "rev-parse", "-q", "--verify", `${name}^{commit}`) !== undefined;
const refs = (call: GitCall) => ask(call, "for-each-ref", "--format=%(refname)")?.split("\n") ?? [];
const isLocal = (name: string, call: GitCall) => refs(call).includes(`refs/heads/${name}`);
const isRemote = (name: string, call: GitCall) =>
  refs(call).some((ref) => ref.replace(/^refs\/remotes\/[^/]+\//, "") === name);

function checkoutSwitch(call: GitCall): Switch | undefined {
  const { command } = call;
  const named = (options: string[]) => textsOfRef(optionValues(command, options).at(-1), call);
  const [created, reset] = [named(["-b", "--create", "--orphan"]), named(["-B", "--force-create"])];
  // A branch that is new is none of those that exist, whatever its name.
  if (created.length > 0) return { to: created.map((name) => name.replaceAll("*", "new")), needs: "new" };
  if (reset.length > 0) return { to: reset };
  if (hasOption(command, ["--detach"])) return { to: [DETACHED] };
  const [, target, file] = command.operands;
  const isCheckout = verbOf(command) === "checkout";
  const takesFiles = command.source.args.slice(0, -1).some(({ text }) => text === "--") || file;
  if (isCheckout && (takesFiles || hasOption(command, ["--patch", "--pathspec-from-file"]))) return undefined;
  const names = textsOfRef(target, call).filter((name) => !isHead(name));
  if (hasOption(command, ["--track"]))
    return { to: names.map((name) => name.replace(/^[^/]+\//, "")), needs: "new" };
  const isFile = (name: string) =>
    isCheckout && target?.known && !isLocal(name, call) && ask(call, "ls-files", "--", name);
  const to = names.filter((name) => !isFile(name)).map((name) => (name === "@{-1}" ? "-" : name));
  return to.length > 0 ? { to, needs: "existing" } : undefined;
}

function switchOf(call: GitCall): Switch | undefined {
  const { command } = call;
  const [verb, first, second] = command.operands.map(({ text }) => text);
  const operand = (at: number) => textsOfRef(command.operands.at(at), call);
  if (command.program === "gh") return verb === "pr" && first === "checkout" ? { to: [DETACHED] } : undefined;
  if (verb === "checkout" || verb === "switch") return checkoutSwitch(call);
  if (verb === "stash" && first === "branch") return { to: operand(2), needs: "new" };
  if (verb === "symbolic-ref" && first === "HEAD" && second) return { to: operand(2).flatMap(branchOfRef) };
  if (verb === "rebase" && second && !isHead(second)) return { to: operand(2), needs: "existing" };
  if (verb === "branch" && first && !second && hasOption(command, ["--move", "-M"]))
    return { to: operand(1) };
  return undefined;
}

/** The branch of the worktree that this command adds, if `folder` is in it. */
function worktreeBranch(call: GitCall, folder: string): string[] | undefined {
  const { command } = call;
  const [verb, action, path, start] = command.operands;
  if (verb?.text !== "worktree" || action?.text !== "add" || !path?.known) return undefined;
  if (below(realPath(resolveTyped(call.folder, path.text)), folder) === undefined) return undefined;
  const name = optionValues(command, ["-b", "-B"]).at(-1) ?? start;
  return hasOption(command, ["--detach"])
    ? [DETACHED]
    : name
      ? textsOfRef(name, call)
      : [basename(path.text)];
}

type Outcome = "succeeded" | "ran" | "unsure";

/** For one command, its outcome as seen from each step that has asked. A later step stops its search there. */
const outcomesOf = remembered(
  (_: SimpleCommand) => new Map<Trail | undefined, Outcome>([[undefined, "unsure"]]),
);

/** Whether `earlier` has surely run by the time that `later` does, and whether it has surely succeeded. */
function outcome(earlier: SimpleCommand, later: SimpleCommand): Outcome {
  const known = outcomesOf(earlier);
  let step = later.trail?.before;
  while (!known.has(step) && step?.id !== earlier.trail?.id) step = step?.before;
  const found = known.get(step) ?? (step?.succeeded ? "succeeded" : "ran");
  known.set(later.trail?.before, found);
  return found;
}

/** The branches that may be checked out when the command runs; none if it runs in another repository. */
export function checkedOut(call: GitCall): string[] {
  const { line, folder, earlier } = call;
  let now = isProjectRepository(folder, line) ? [ask(call, "branch", "--show-current") || DETACHED] : [];
  let before: string[] | undefined;
  let failed: string | undefined;
  const made = new Set<string>();
  for (const [at, command] of earlier.entries()) {
    if (command.program !== "git" && command.program !== "gh") continue;
    const folders = gitFolders(command, line);
    for (const from of folders) {
      const other = { command, earlier: earlier.slice(0, at), folder: from, line };
      const added = worktreeBranch(other, folder);
      if (added && isProjectRepository(from, line)) now = added;
      if (verbOf(command) === "branch" && command.options.length === 0)
        made.add(command.operands[1]?.text ?? "");
      const change = now.length > 0 && switchOf(other);
      if (!change || (from !== folder && checkoutAt(from, line)?.id !== checkoutAt(folder, line)?.id))
        continue;
      const to = change.to.flatMap((name) =>
        name === "-" ? (before ?? [ask(call, "rev-parse", "--abbrev-ref", "@{-1}") || DETACHED]) : name,
      );
      const exists = (name: string) => made.has(name) || isLocal(name, call);
      const works = to.every((name) =>
        change.needs === "new"
          ? !exists(name)
          : !change.needs || exists(name) || isRemote(name, call) || isCommit(name, call),
      );
      const how = folders.length > 1 ? "unsure" : outcome(command.source, call.command.source);
      // In `git switch x || git switch -c x`, one or the other works.
      const isSure = how === "succeeded" || (works && (how === "ran" || failed === to.join()));
      failed = how === "ran" && !works ? to.join() : undefined;
      before = isSure ? now : [...now, ...(before ?? [])];
      now = isSure ? to : [...new Set([...now, ...to])];
      if (change.needs !== "existing") for (const name of to) made.add(name);
    }
  }
  return now;
}
