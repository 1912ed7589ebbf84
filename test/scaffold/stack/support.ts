import { judgeShell } from "../../../src/hooks/readonly-shell/judge.ts";
import { detectStack } from "../../../src/scaffold/stack/detect.ts";
import { scratch } from "../../support/scratch.ts";

export const json = JSON.stringify;
export const npm = (scripts, extra) => json({ scripts, ...extra });

/** The stack of a repo with these files, and whether an agent that may run its tests and lint can run a command. */
export function fitted(files) {
  const { project } = scratch(files, { git: false });
  const stack = detectStack(project);
  const policy = { allow: [...stack.patterns.test, ...stack.patterns.lint], deny: [], readers: true };
  return {
    stack,
    passes: (command) => judgeShell({ input: { command }, cwd: project }, policy) === undefined,
  };
}
