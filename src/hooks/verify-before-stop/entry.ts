// A Claude Code hook that sends the agent back to work while the tests fail.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in verify-before-stop.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { VERIFY_POLICY } from "./policy.ts";
import { verify } from "./verify.ts";

export const hook = defineHook({
  name: "verify-before-stop",
  folder: __dirname,
  event: "Stop",
  policy: VERIFY_POLICY,
  decide: verify,
});

if (require.main === module) runHook(hook);
