import { join } from "node:path";
import { runSession } from "../../src/harness/live/session.ts";
import { ROOT } from "./scratch.ts";

export { bash, delegate } from "../../src/harness/live/script.ts";

/** The project's own copy of Claude Code, never one from PATH. */
export const CLIENT = join(ROOT, "node_modules/.bin/claude");

/**
 * Runs the real client in a `scratch()` repo while a scripted model makes the calls in `steps`.
 * `allow` names the tools that need no permission, so that only a hook can stop them.
 */
export function runClient(
  repo,
  steps = [],
  { agent = undefined, allow = ["Bash", "Write", "Edit"], trusted = true, args = [], env = {}, ...rest } = {},
) {
  return runSession({
    client: CLIENT,
    cwd: repo.project,
    home: repo.home,
    trusted: trusted ? [repo.project] : [],
    steps,
    env: { ...repo.env, SHELL: "/bin/bash", ...env },
    args: [
      ...(agent ? ["--agent", agent] : []),
      ...(allow.length > 0 ? ["--allowedTools", allow.join(",")] : []),
      ...args,
    ],
    ...rest,
  });
}

export const call = (name, input) => ({ name, input });
export const write = (file_path, content = "x\n") => call("Write", { file_path, content });
