// A Claude Code hook that lets an agent write only the files in its scope.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in write-scope.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { judgeWrite, loosening } from "./judge.ts";
import { WRITE_SCOPE_POLICY } from "./policy.ts";

export const hook = defineHook({
  name: "write-scope",
  folder: __dirname,
  policy: WRITE_SCOPE_POLICY,
  decide: judgeWrite,
  loosening,
});

if (require.main === module) runHook(hook);
