// A Claude Code hook that keeps tools off .env, keys and credential files.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in protect-secrets.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { judgeSecrets } from "./judge.ts";
import { SECRETS_POLICY } from "./policy.ts";

export const hook = defineHook({
  name: "protect-secrets",
  folder: __dirname,
  policy: SECRETS_POLICY,
  decide: judgeSecrets,
});

if (require.main === module) runHook(hook);
