import { findCheckout } from "../../src/guards/files/checkout.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";
import { VERIFY_POLICY } from "../../src/guards/verify-before-stop/policy.ts";
import { verify } from "../../src/guards/verify-before-stop/verify.ts";

runHook({
  name: "verify-before-stop",
  event: "Stop",
  policy: VERIFY_POLICY,
  decide: (call, policy) => verify(call, policy, findCheckout(call, __dirname)),
});
