import { judgeDestructive } from "../../src/guards/block-destructive/judge.ts";
import { DESTRUCTIVE_POLICY } from "../../src/guards/block-destructive/policy.ts";
import { findCheckout } from "../../src/guards/files/checkout.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";

runHook({
  name: "block-destructive",
  policy: DESTRUCTIVE_POLICY,
  decide: (call, policy) => judgeDestructive(call, policy, findCheckout(call, __dirname)),
});
