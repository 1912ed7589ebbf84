import { testRule } from "../rule-tester.ts";
import { hook, js, py, reading, sh } from "../tiny-repo.ts";

testRule("output-field-misplaced", {
  valid: [
    sh(
      'jq -n \'{hookEventName: "PreToolUse", permissionDecision: "deny"} as $a | {hookSpecificOutput: $a}\'',
    ),
    sh('jq -n \'{hookEventName: "PreToolUse", permissionDecision: "deny"} | {hookSpecificOutput: .}\''),
    py(
      'inner = {"hookEventName": "PreToolUse"}\ninner["permissionDecision"] = "deny"\nprint(json.dumps({"hookSpecificOutput": inner}))',
    ),

    py(
      'inner = {"hookEventName": "PreToolUse", "permissionDecision": "deny"}\nprint(json.dumps({"hookSpecificOutput": inner}))',
    ),
    js(
      'function answer(fields) { console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } })); }\nanswer({ permissionDecision: "deny" });',
    ),
    py('log.write(json.dumps({"permissionDecision": "deny"}))'),
  ],
  invalid: [
    [sh("jq -n --arg additionalContext a '{$additionalContext}'", { event: "PostToolUse" }), "top level"],
    [
      reading().ts(
        'namespace A { export const no = () => ({ permissionDecision: "deny" }); }\nconsole.log(JSON.stringify({ output: A.no() }));',
      ),
      "ignores `output`",
    ],
    [
      py('out = {}\nout["permissionDecision"] = "deny"\njson.dump(out, sys.stdout)'),
      "top level",
      { at: "h.py:3" },
    ],
    [js('const out = {};\nout.permissionDecision = "deny";\nconsole.log(JSON.stringify(out));'), "top level"],

    [hook('echo \'{"permissionDecision": "deny"}\''), "outside `hookSpecificOutput`"],
    [sh("jq -n '{\n  permissionDecision: \"deny\"\n}'"), "goes ahead", { at: "h.sh:3" }],
    [sh('echo "{\\"permissionDecision\\": \\"deny\\", \\"r\\": \\"$r\\"}"'), "top level"],
    [
      js('const out = { permissionDecision: "ask" };\nprocess.stdout.write(JSON.stringify(out));'),
      "top level",
      { at: "h.cjs:2" },
    ],
    [
      js(
        'console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse" }, permissionDecision: "deny" }));',
      ),
      "top level",
    ],
    [
      py('json.dump(dict(additionalContext="hi"), sys.stdout)', { event: "SessionStart" }),
      "`additionalContext`",
    ],
    [py('print(json.dumps({"hook_specific_output": {}}))'), "`hookSpecificOutput`"],
    [
      py('print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "decision": "deny"}}))'),
      "`permissionDecision`",
    ],
    [hook(`echo '{"additionalContext": "a"}'`, { event: "PreCompact" }), "PreCompact takes no"],
  ],
});
