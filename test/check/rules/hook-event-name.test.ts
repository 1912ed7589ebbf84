import { testRule } from "../rule-tester.ts";
import { hook, js, py, reading, sh } from "../tiny-repo.ts";

testRule("hook-event-name", {
  valid: [
    js(
      'const by = { a: () => ({ hookSpecificOutput: {} }), b: () => ({ systemMessage: "Saved" }) };\nconsole.log(JSON.stringify(by.b()));',
      { event: "PreCompact" },
    ),
    sh(
      'echo \'{"hookSpecificOutput": {"permissionDecision": "deny",\'\necho \'"hookEventName": "PreToolUse"}}\' ',
    ),
    reading().ts(
      'class A { constructor(public permissionDecision: string, public hookEventName = "PreToolUse") {} }\nconsole.log(JSON.stringify({ hookSpecificOutput: new A("deny") }));',
    ),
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
    [
      js("console.log(JSON.stringify({ toJSON: () => ({ hookSpecificOutput: {} }) }));", {
        event: "PreCompact",
      }),
      "takes no",
    ],
    [
      py(
        'class A:\n    def fields(self): return {"permissionDecision": "deny"}\nclass B(A):\n    def fields(self): return {**super().fields()}\nprint(json.dumps({"hookSpecificOutput": B().fields()}))',
      ),
      "no `hookEventName`",
    ],
    [
      py(
        'from collections import defaultdict\nout = defaultdict(dict)\nout["hookSpecificOutput"]["additionalContext"] = "a"\nprint(json.dumps(out))',
      ),
      "no `hookEventName`",
    ],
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
