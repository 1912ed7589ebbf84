// A Claude Code hook that stops shell commands that cannot be undone, such as a
// forced push, a hard reset or deleting a folder outside the repo.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in block-destructive.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { judgeDestructive } from "./judge.ts";
import { DESTRUCTIVE_POLICY } from "./policy.ts";

export const hook = defineHook({
  name: "block-destructive",
  folder: __dirname,
  policy: DESTRUCTIVE_POLICY,
  decide: judgeDestructive,
});

if (require.main === module) runHook(hook);
