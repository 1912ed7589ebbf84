import { describe, expect, test } from "vitest";
import { bash, delegate, runClient } from "../support/client.ts";
import { scratch } from "../support/scratch.ts";
import { agent, faultsIn, HOOKS, hook, js, sh, wiredIn, withFiles } from "./tiny-repo.ts";

function repoOf({ files }) {
  return scratch(files, { executable: Object.keys(files).filter((file) => files[file].startsWith("#!")) });
}

const hasError = async (repo) => (await faultsIn(repo)).some(({ severity }) => severity === "error");
const DENY = { hookEventName: "PreToolUse", permissionDecision: "deny" };
const answering = (answer, before = "") =>
  js(`${before}console.log(JSON.stringify(${JSON.stringify(answer)}));`);

describe("check gives an error exactly when the real client lets a guarded call run", () => {
  test.each([
    ["exit 2", sh("echo Blocked >&2; exit 2")],
    ["exit 1", sh("echo Blocked >&2; exit 1")],
    ["exit 1 with onFailure", sh("echo Blocked >&2; exit 1", { onFailure: "block" })],
    ["a discarded status", withFiles(hook(`${HOOKS}/h.sh | cat`), sh("exit 2").files)],
    ["a deny", answering({ hookSpecificOutput: DENY })],
    ["a deny after a banner", answering({ hookSpecificOutput: DENY }, 'console.log("Checking");')],
    [
      "a deny for another event",
      answering({ hookSpecificOutput: { ...DENY, hookEventName: "PostToolUse" } }),
    ],
    [
      "a decision inside the wrapper",
      answering({ hookSpecificOutput: { hookEventName: "PreToolUse", decision: "block" } }),
    ],
    ["a mistyped key", answering({ hook_specific_output: DENY })],
    ["a second read of stdin", sh('a=$(cat); b=$(cat); [ -n "$b" ] && exit 2; exit 0')],
    [
      "a single-quoted folder",
      withFiles(hook("'$CLAUDE_PROJECT_DIR'/.claude/hooks/h.sh"), sh("exit 2").files),
    ],
    ["a session id from the environment", sh('[ -n "$CLAUDE_SESSION_ID" ] && exit 2; exit 0')],
    ["an `if` of two rules", hook("exit 2", { if: "Bash(touch *) || Bash(rm *)" })],
  ])("%s", async (_, spec) => {
    const repo = repoOf(wiredIn("settings", spec));
    await runClient(repo, [bash("touch wrote")]);
    expect(await hasError(repo)).toBe(repo.exists("wrote"));
  });
});

test.each(["codebase, search", "Read, search"])(
  "with tools %s, an error means the agent does not start",
  async (tools) => {
    const repo = repoOf(agent(`tools: ${tools}`));
    const { main } = await runClient(repo, [delegate("a", [])]);
    expect(await hasError(repo)).toBe(main.results[0].subagent === undefined);
  },
);
