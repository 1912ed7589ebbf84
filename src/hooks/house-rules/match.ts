import { basename, dirname } from "node:path";
import { shown } from "../../core/checkout.ts";
import { quote } from "../../core/refusal.ts";
import { fitsParts } from "../../core/wildcard.ts";
import type { CanonicalCommand } from "../../programs/canonical/read.ts";
import { SOME_FILE } from "../../programs/paths/wildcards.ts";
import type { Effects } from "../shared/effects.ts";
import { matchingFile, type Repository } from "./files.ts";
import type { Match } from "./schema.ts";

export interface Matched {
  /** What the call does, for a message: "`git push`, which moves main". */
  what: string;
  command?: CanonicalCommand | undefined;
}

function matchingCommand(match: Match, { shell }: Effects): Matched | undefined {
  const { command: patterns, movesBranch, onBranch, inProject, except = [] } = match;
  if (!shell) return undefined;
  const isExcepted = (command: CanonicalCommand) =>
    except.some((pattern) => shell.matches(command, pattern, "must"));
  const fits = (command: CanonicalCommand) =>
    (patterns?.some((pattern) => shell.matches(command, pattern)) ?? true) && !isExcepted(command);
  for (const command of patterns ? shell.about(patterns) : shell.commands) {
    if (!fits(command)) continue;
    if (inProject && shell.worksOutside(command)) continue;
    const moved = movesBranch && shell.moves(command, movesBranch);
    if ((movesBranch && !moved) || (onBranch && !shell.runsOn(command, onBranch))) continue;
    return { command, what: `${shell.shown(command)}${moved ? `, which could move ${moved}` : ""}` };
  }
  // These keys are about this repository, which another machine or a container is not known to hold.
  if (!patterns || inProject || movesBranch) return undefined;
  for (const { starter, about } of shell.elsewhere()) {
    const inner = about(patterns).find(fits);
    if (inner && !isExcepted(starter) && (!onBranch || shell.runsOn(starter, onBranch)))
      return { command: starter, what: `${shell.shown(inner)}, run through ${starter.program}` };
  }
  return undefined;
}

function matchingChange(
  match: Match,
  { shell, changes }: Effects,
  repository: Repository,
): Matched | undefined {
  const { onBranch, content, except = [] } = match;
  const { checkout, git } = repository;
  for (const change of changes()) {
    const file = matchingFile(match, change, repository);
    if (!file) continue;
    const command = shell?.commands.find(({ source }) => source === change.command);
    const isExcepted = (pattern: string) =>
      command && /\s/.test(pattern) && shell?.matches(command, pattern, "must");
    const isOn = (branches: string[]) => {
      if (shell && command) return shell.runsOn(command, branches);
      const branch = git(checkout.top, "branch", "--show-current")?.trim();
      return branch && branches.some((pattern) => fitsParts(pattern.split("*"), branch));
    };
    if (except.some(isExcepted) || (onBranch && !isOn(onBranch))) continue;
    const doing = content
      ? `text like ${quote(content)} in`
      : change.deletes
        ? "the removal of"
        : "a change to";
    const place = basename(file) === SOME_FILE ? dirname(file) : file;
    return { command, what: `${doing} ${quote(shown(checkout, place))}` };
  }
  return undefined;
}

/** What in the call fits one of a rule's entries, if anything does. */
export function firstMatch(entries: Match[], effects: Effects, repository: Repository): Matched | undefined {
  for (const match of entries) {
    const isOfCommands = match.command ?? match.movesBranch;
    const matched = isOfCommands
      ? matchingCommand(match, effects)
      : matchingChange(match, effects, repository);
    if (matched) return matched;
  }
  return undefined;
}
