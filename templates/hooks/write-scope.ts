import { findCheckout } from "../../src/guards/files/checkout.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";
import { judgeWrite } from "../../src/guards/write-scope/judge.ts";
import { WRITE_SCOPE_POLICY } from "../../src/guards/write-scope/policy.ts";

runHook({
  name: "write-scope",
  policy: WRITE_SCOPE_POLICY,
  decide: (call, policy) => judgeWrite(call, policy, findCheckout(call, __dirname)),
});
