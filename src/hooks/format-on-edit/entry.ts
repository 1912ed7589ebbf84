// A Claude Code hook that runs the repo's formatter on each file that is written.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in format-on-edit.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { formatWritten } from "./format.ts";
import { FORMAT_POLICY } from "./policy.ts";

export const hook = defineHook({
  name: "format-on-edit",
  folder: __dirname,
  event: "PostToolUse",
  policy: FORMAT_POLICY,
  decide: formatWritten,
});

if (require.main === module) runHook(hook);
