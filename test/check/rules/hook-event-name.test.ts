import { testRule } from "../rule-tester.ts";
import { hook, js, py, sh } from "../tiny-repo.ts";

testRule("hook-event-name", {
  valid: [
    sh("wrap() { jq -n '{hookSpecificOutput: {additionalContext: \"a\"}}'; }\ndate >> log", {
      event: "PreCompact",
    }),
    js('const wrap = () => ({ hookSpecificOutput: { additionalContext: "a" } });\nconsole.error("Saved");', {
      event: "PreCompact",
    }),
    py(
      'out = {"hookSpecificOutput": {"permissionDecision": "deny"}}\nout["hookSpecificOutput"]["hookEventName"] = "PreToolUse"',
    ),
    js('console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, permissionDecision: "deny" } }));'),
    sh('cat <<EOF\n{"hookSpecificOutput": {"hookEventName": "$event", "permissionDecision": "deny"}}\nEOF'),
    sh(
      'jq -n \'.hookSpecificOutput.permissionDecision = "deny" | .hookSpecificOutput.hookEventName = "PreToolUse"\'',
    ),
  ],
  invalid: [
    [sh("jq -n '{permissionDecision: \"deny\"}' | jq '{hookSpecificOutput: .}' "), "no `hookEventName`"],
    [
      js(
        'const wrap = () => ({ hookSpecificOutput: { additionalContext: "a" } });\nconsole.error("Saved");\nmodule.exports = { wrap };',
        { event: "PreCompact" },
      ),
      "takes no",
    ],
    [
      sh('cat <<EOF\n{\n "hookSpecificOutput": {"permissionDecision": "deny"}\n}\nEOF'),
      "no `hookEventName`",
      { at: "h.sh:4" },
    ],
    [
      hook('printf \'%s\' \'{"hookSpecificOutput":{"additionalContext":"a"}}\'', { event: "SessionStart" }),
      '"SessionStart"',
    ],
    [
      py('out = {}\nout["hookSpecificOutput"] = {"permissionDecision": "deny"}'),
      "no `hookEventName`",
      { at: "h.py:3" },
    ],
    [
      js('console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PostToolUse" } }));'),
      "wired to PreToolUse",
    ],
    [sh("jq -n '.hookSpecificOutput.permissionDecision = \"deny\"'"), "hookEventName"],
  ],
});
