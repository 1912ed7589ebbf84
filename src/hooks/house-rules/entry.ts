// A Claude Code hook that holds each call to the rules in house-rules/, one file each.
// It reads the call as JSON on stdin. A rule blocks with exit 2 and a reason, asks, or warns.
// Write a rule with create-agent rule, not here.
import { remembered } from "../../core/remembered.ts";
import type { Call } from "../runtime/payload.ts";
import { checkoutOf, defineHook, runHook } from "../runtime/run-hook.ts";
import { judgeRules } from "./judge.ts";

export const hook = defineHook({
  name: "house-rules",
  folder: __dirname,
  policy: {},
  // A call is judged once, even where both the session and its agent have rules.
  decide: remembered((call: Call) => judgeRules(call, checkoutOf(call, __dirname))),
});

if (require.main === module) runHook(hook);
