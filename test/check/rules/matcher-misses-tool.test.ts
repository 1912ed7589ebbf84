import { testRule } from "../rule-tester.ts";
import { agent, hook, hooksOf, js, py, settings } from "../tiny-repo.ts";

const ONLY_BASH = 'import json, sys\nif json.load(sys.stdin)["tool_name"] == "Bash": sys.exit(2)';

testRule("matcher-misses-tool", {
  valid: [
    hook("exit 2", { matcher: "Bash|PowerShell" }),
    hook("exit 2", { matcher: "*" }),
    hook("date >> log", { matcher: "Bash" }),
    hook("exit 2", { matcher: "Bash", event: "PostToolUse" }),
    settings({
      permissions: { deny: ["PowerShell"] },
      hooks: hooksOf({ command: "exit 2", matcher: "Bash" }),
    }),
    agent(
      "tools: Bash\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{ type: command, command: exit 2 }]",
    ),
  ],
  invalid: [
    [hook("grep -q rm && exit 2", { matcher: "Bash" }), "PowerShell"],
    [js('console.log(JSON.stringify({ decision: "block" }))', { matcher: "^Bash$" }), "PowerShell"],
    [hook("exit 2", { matcher: "Edit|Write" }), "notebook_path", { severity: "info" }],
    [py(ONLY_BASH, { matcher: "Bash" }), "own test of `tool_name`"],
    [py(ONLY_BASH, { matcher: "Bash|PowerShell" }), "only for Bash", { severity: "info" }],
  ],
});
