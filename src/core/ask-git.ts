import { Refusal } from "./refusal.ts";

const TIMEOUT_MS = 3000;
/** A repo's configuration can name programs: a file watcher, hooks, and the transport of a partial clone. */
const RUNS_NOTHING = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "protocol.allow=never"];

/** `git status` passes touched files through the repo's filters. Without them such a file counts as changed. */
function withoutFilters(folder: string): string[] {
  const keys = askGit(folder, "config", "-z", "--name-only", "--get-regexp", "^filter[.]") ?? "";
  // Unlike -c, this takes a key that holds "=". An empty value is also false, for `required`.
  return keys.split("\0").flatMap((key) => (key ? `--config-env=${key}=NOTHING` : []));
}

/**
 * Runs a read-only git command in `folder`. The status is null if git could not be run.
 * Use only commands that run no pager or diff driver and, `status` aside, no filter.
 */
export function runGit(folder: string, args: string[], limits: { input?: string; timeout?: number } = {}) {
  // Most calls never get here, and loading this takes a few milliseconds.
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  const settings = RUNS_NOTHING.flatMap((setting) => ["-c", setting]);
  if (args[0] === "status") settings.push(...withoutFilters(folder));
  const { error, status, stdout } = spawnSync("git", ["-C", folder, ...settings, ...args], {
    // Windows looks for a program in the working folder first.
    cwd: "/",
    env: {
      ...process.env,
      GIT_OPTIONAL_LOCKS: "0",
      GIT_NO_LAZY_FETCH: "1",
      GIT_ALLOW_PROTOCOL: "",
      NOTHING: "",
    },
    encoding: "utf8",
    stdio: [limits.input === undefined ? "ignore" : "pipe", "pipe", "ignore"],
    maxBuffer: 2 ** 26,
    ...limits,
  });
  return { error, status, stdout: stdout ?? "" };
}

/** What `runGit` prints; undefined if git fails, as it does outside a repository. No answer in time is a refusal. */
export function askGit(folder: string, ...args: string[]): string | undefined {
  const { error, status, stdout } = runGit(folder, args, { timeout: TIMEOUT_MS });
  if (error) throw new Refusal(`git could not be asked about this call (${error.message})`);
  return status === 0 ? stdout : undefined;
}

/** `askGit`, with each question put once. */
export function gitAsker(): typeof askGit {
  const answers = new Map<string, string | undefined>();
  return (...question) => {
    const key = question.join("\0");
    if (!answers.has(key)) answers.set(key, askGit(...question));
    return answers.get(key);
  };
}
