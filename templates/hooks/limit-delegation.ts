import { findCheckout } from "../../src/guards/files/checkout.ts";
import { judgeDelegation } from "../../src/guards/limit-delegation/judge.ts";
import { DELEGATION_POLICY } from "../../src/guards/limit-delegation/policy.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";

runHook({
  name: "limit-delegation",
  policy: DELEGATION_POLICY,
  decide: (call, policy) => judgeDelegation(call, policy, findCheckout(call, __dirname)),
});
