import { testRule } from "../rule-tester.ts";
import { py, sh } from "../tiny-repo.ts";

const DENY = 'print(json.dumps({"decision": "block"}))';

testRule("text-around-json", {
  valid: [
    sh(`deny() { echo '{"decision": "block"}'; exit 0; }\nif bad; then deny; fi\necho '{"continue": true}'`),

    py(`print("checking", file=sys.stderr)\n${DENY}`),
    py(`if fine:\n    print("All good")\nelse:\n    ${DENY}`),
    py(`if bad:\n    ${DENY}\n    sys.exit(0)\nprint("All good")`),
  ],
  invalid: [
    [sh(`if bad; then\n echo '{"decision": "block"}'\n echo '{"continue": false}'\nfi`), "continue"],

    [py(`print("Checking...")\nif bad:\n    ${DENY}`), "`Checking...`", { at: "h.py:2" }],
    [sh('echo \'{"decision": "block"}\'\necho Done'), "`Done`", { at: "h.sh:3" }],
  ],
});
