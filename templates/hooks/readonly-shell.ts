import { judge } from "../../src/guards/readonly-shell/judge.ts";
import { READONLY_SHELL_POLICY } from "../../src/guards/readonly-shell/policy.ts";
import { shellCommand } from "../../src/guards/runtime/payload.ts";
import { runHook } from "../../src/guards/runtime/run-hook.ts";

runHook({
  name: "readonly-shell",
  policy: READONLY_SHELL_POLICY,
  decide(call, policy) {
    const command = shellCommand(call);
    if (command === undefined) return undefined;
    return judge({ command, cwd: call.cwd, isPowerShell: call.tool?.toLowerCase() === "powershell" }, policy);
  },
});
