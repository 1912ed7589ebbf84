import { expect, test } from "vitest";
import { handlerInEffect, hookProcess, shellTool } from "../../src/client/shells.ts";
import { judge } from "../../src/client/verdict.ts";

const GIT_BASH = { sh: "C:/Git/bin/bash.exe", isGitBash: true, powershell: "pwsh.exe" };
const NO_BASH = { powershell: "pwsh.exe" };
const hook = (command, more = {}) => ({ type: "command", command, ...more });
const env = { CLAUDE_PROJECT_DIR: "C:\\work", PATH: "C:\\node" };

test("without Git Bash, the shell form runs in PowerShell, with the client's variables respelled", () => {
  const { file, args } = hookProcess(hook('node "${CLAUDE_PROJECT_DIR}/a.js"'), env, NO_BASH);
  expect(file).toBe("pwsh.exe");
  expect(args.at(-1)).toMatch(/^node "\$\{env:CLAUDE_PROJECT_DIR\}\/a.js"\n.*exit 2/);
  expect(hookProcess(hook("true", { shell: "bash" }), env, NO_BASH)).toContain("Git Bash");
  expect([NO_BASH, GIT_BASH].map(shellTool)).toEqual(["PowerShell", "Bash"]);
});

test("Git Bash is handed a script by name, and comes first on PATH", () => {
  expect(hookProcess(hook("./a.sh now"), env, GIT_BASH)).toMatchObject({
    file: GIT_BASH.sh,
    args: ["-c", "bash ./a.sh now"],
    env: { PATH: "C:/Git/bin;C:\\node" },
  });
});

test.each([
  ["PreToolUse", {}, NO_BASH, "block"],
  ["PreToolUse", { shell: "powershell" }, NO_BASH, "block"],
  ["PermissionRequest", {}, NO_BASH, "block"],
  ["PreSkillShellCommand", {}, NO_BASH, "block"],
  ["PreToolUse", { onFailure: "continue" }, NO_BASH, "pass"],
  ["PreToolUse", { args: [] }, NO_BASH, "pass"],
  ["UserPromptSubmit", {}, NO_BASH, "pass"],
  ["PostToolUse", {}, NO_BASH, "pass"],
  ["Stop", {}, NO_BASH, "pass"],
  ["PreToolUse", {}, GIT_BASH, "pass"],
  ["PreToolUse", { shell: "powershell" }, GIT_BASH, "pass"],
])("exit 1 on %s with %j and %j is a %s, as under Wine", (event, options, shells, outcome) => {
  const handler = handlerInEffect(event, hook("exit 1", options), shells);
  expect(judge(event, handler, { stdout: "", stderr: "", exitCode: 1 }).outcome).toBe(outcome);
});
