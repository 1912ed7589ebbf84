import { testRule } from "../rule-tester.ts";
import { hook, js, py } from "../tiny-repo.ts";

const printing = (answer, options) => hook(`echo '${JSON.stringify(answer)}'`, options);
const deciding = (fields) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", ...fields },
});

testRule("invalid-decision", {
  valid: [
    printing(deciding()),
    printing({ decision: "block", reason: "No", continue: false }),
    py('log.write(json.dumps({"decision": "deny"}))'),
    py('print(json.dumps({"decision": "deny"}))\nsys.exit(2)'),
  ],
  invalid: [
    [py('print({"decision": "block", "reason": "No"})'), "json.dumps"],
    [js('console.log({ decision: "block", reason: "No" });'), "JSON.stringify"],

    [printing(deciding({ permissionDecision: "block" })), "cannot be `block`"],
    [printing({ decision: "deny" }), "cannot be `deny`"],
    [printing(deciding({ permissionDecisionReason: null })), "must be text"],
    [printing({ ...deciding(), continue: "yes" }), "`continue`"],
    [printing({ continue: false }), "does not stop the call"],
    [printing({ action: "block" }), "`action`"],
    [printing(deciding(), { event: "PostToolUse" }), "belongs to PreToolUse"],
    [printing({ decision: "allow" }), "cannot be `allow`", { severity: "warning" }],
    [js(`console.error(JSON.stringify(${JSON.stringify(deciding())}));`), "printed on stderr"],
  ],
});
