import { shellCommand } from "../../src/guards/runtime/payload.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";
import { judge } from "../../src/guards/sql/judge.ts";
import { SQL_POLICY } from "../../src/guards/sql/policy.ts";

runHook({
  name: "validate-readonly-query",
  policy: SQL_POLICY,
  decide(call, policy) {
    const command = shellCommand(call);
    if (command === undefined) return undefined;
    const isPowerShell = call.tool?.toLowerCase() === "powershell";
    return judge({ command, cwd: call.cwd, isPowerShell }, policy, process.env.HOME);
  },
});
