// A Claude Code hook that passes only shell commands that change nothing.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in readonly-shell.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { judgeShell, loosening } from "./judge.ts";
import { READONLY_SHELL_POLICY } from "./policy.ts";

export const hook = defineHook({
  name: "readonly-shell",
  folder: __dirname,
  policy: READONLY_SHELL_POLICY,
  decide: judgeShell,
  loosening,
});

if (require.main === module) runHook(hook);
