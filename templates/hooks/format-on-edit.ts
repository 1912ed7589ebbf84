import { findCheckout } from "../../src/guards/files/checkout.ts";
import { formatWritten } from "../../src/guards/format-on-edit/format.ts";
import { FORMAT_POLICY } from "../../src/guards/format-on-edit/policy.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";

runHook({
  name: "format-on-edit",
  event: "PostToolUse",
  policy: FORMAT_POLICY,
  decide: (call, policy) => formatWritten(call, policy, findCheckout(call, __dirname)),
});
