// A Claude Code hook that lets an agent start only the agents on its list.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in limit-delegation.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { judgeDelegation, loosening } from "./judge.ts";
import { DELEGATION_POLICY } from "./policy.ts";

export const hook = defineHook({
  name: "limit-delegation",
  folder: __dirname,
  policy: DELEGATION_POLICY,
  decide: judgeDelegation,
  loosening,
});

if (require.main === module) runHook(hook);
