// A Claude Code hook that passes only commands and MCP calls that read a SQL database.
// It reads the call as JSON on stdin, and blocks with exit 2 and a reason.
// Set it up in validate-readonly-query.policy.json, not here.
import { defineHook, runHook } from "../runtime/run-hook.ts";
import { judgeQuery, loosening } from "./judge.ts";
import { SQL_POLICY } from "./policy.ts";

export const hook = defineHook({
  name: "validate-readonly-query",
  folder: __dirname,
  policy: SQL_POLICY,
  decide: judgeQuery,
  loosening,
});

if (require.main === module) runHook(hook);
