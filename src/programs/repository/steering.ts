import { remembered } from "../../core/remembered.ts";
import { type CanonicalCommand, verbOf } from "../canonical/read.ts";

/** These can change a setting, what a branch tracks, or which one is checked out. */
const STEERING_VERBS = [
  "checkout",
  "switch",
  "stash",
  "symbolic-ref",
  "rebase",
  "branch",
  "worktree",
  "config",
  "pr",
];

/** Whether what a later git command does can depend on this one. */
export const steersGit = (command: CanonicalCommand) => STEERING_VERBS.includes(verbOf(command));

const steeringIn = remembered((all: CanonicalCommand[]) => {
  const steering: CanonicalCommand[] = [];
  const counts = new Map<CanonicalCommand, number>();
  for (const command of all) {
    counts.set(command, steering.length);
    if (steersGit(command)) steering.push(command);
  }
  return { steering, counts };
});

/** Those of a line's commands that steer git and come before this one. */
export function steeringBefore(command: CanonicalCommand, all: CanonicalCommand[]): CanonicalCommand[] {
  const { steering, counts } = steeringIn(all);
  return steering.slice(0, counts.get(command));
}
