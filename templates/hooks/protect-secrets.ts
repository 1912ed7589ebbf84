import { findCheckout } from "../../src/guards/files/checkout.ts";
import { judgeSecrets } from "../../src/guards/protect-secrets/judge.ts";
import { SECRETS_POLICY } from "../../src/guards/protect-secrets/policy.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";

runHook({
  name: "protect-secrets",
  policy: SECRETS_POLICY,
  decide: (call, policy) => judgeSecrets(call, policy, findCheckout(call, __dirname)),
});
