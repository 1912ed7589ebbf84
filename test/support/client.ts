import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { shellQuote } from "../../src/core/shell-quote.ts";
import { serveModel } from "../../src/harness/live/model.ts";
import { Script } from "../../src/harness/live/script.ts";
import { loopbackEnv, runSession } from "../../src/harness/live/session.ts";
import { ROOT } from "./scratch.ts";

export { delegate } from "../../src/harness/live/script.ts";

export const bash = (command) => ({ name: "Bash", input: { command } });

/** The project's own copy of Claude Code, never one from PATH. */
export const CLIENT = join(ROOT, "test/node_modules/.bin/claude");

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

/** The same on a terminal, which teammates need. It is ended once `isDone` holds of the main conversation. */
export async function runInteractive(repo, steps, isDone, { args = [], env = {} } = {}) {
  const script = new Script(steps);
  // The client also asks for a title, with the same prompt and no tools.
  const model = await serveModel({
    answer: (request) => (request.tools?.length ? script.answer(request) : [{ type: "text", text: "title" }]),
  });
  const variables = { ...repo.env, ...loopbackEnv(model.url), SHELL: "/bin/bash", TERM: "xterm", ...env };
  const answered = {
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: { approved: ["not-a-real-key"], rejected: [] },
    projects: { [repo.project]: { hasTrustDialogAccepted: true } },
  };
  repo.write("~/.claude.json", JSON.stringify(answered));
  const words = [CLIENT, script.prompt, "--permission-mode", "default", "--allowedTools", "Bash", ...args];
  const line = `stty cols 150 rows 50; exec ${words.map(shellQuote).join(" ")}`;
  const options = { cwd: repo.project, env: variables, extendEnv: false, reject: false };
  const client = execa("script", ["-qefc", line, "/dev/null"], options);
  try {
    await expect.poll(() => script.main && isDone(script.main), { timeout: 60_000 }).toBeTruthy();
    return script.main;
  } finally {
    client.kill();
    await client;
    model.close();
  }
}

export const call = (name, input) => ({ name, input });
export const write = (file_path, content = "x\n") => call("Write", { file_path, content });
