import { testRule } from "../rule-tester.ts";
import { reading, sh } from "../tiny-repo.ts";

const on = reading();

testRule("unescaped-json", {
  valid: [
    on.sh('jq -n --arg r "No: $v" \'{decision: "block", reason: $r}\''),
    on.sh('printf \'{"decision":"block","reason":%s}\' "$(printf %s "$v" | jq -Rs .)"'),
    on.sh('deny() { echo "{\\"decision\\":\\"block\\",\\"reason\\":\\"$1\\"}"; }\ndeny "Not today"'),
    on.sh('echo "{\\"command\\":\\"$v\\"}" >> log'),
  ],
  invalid: [
    [reading().js('console.log(\'{"decision":"block","reason":"WHY"}\'.replace("WHY", v));'), "unescaped"],
    [reading().py('print(\'{"decision": "block",\')\nprint(\'"reason": "\' + v + \'"}\')'), "unescaped"],
    [reading().js('console.log([\'{"decision":"block","reason":"\', v, \'"}\'].join(""));'), "unescaped"],
    [
      on.sh('deny() { cat <<EOF\n{"decision": "block", "reason": "$1"}\nEOF\n}\ndeny "Refused: $v"'),
      "`tool_input.command`",
    ],
    [
      sh('out=$(npm test 2>&1) || echo "{\\"decision\\":\\"block\\",\\"reason\\":\\"$out\\"}"'),
      "output of `npm`",
    ],
    [on.py('print(f\'{{"decision": "block", "reason": "{v}"}}\')'), "unescaped"],
    [on.py('print(\'{"decision": "block", "reason": "%s"}\' % v)'), "unescaped"],
    [on.ts('console.log(`{"decision":"block","reason":"${`No: ${v}`}"}`);'), "unescaped"],
    [
      sh('out=$(npx --no-install tsc) || echo "{\\"decision\\":\\"block\\",\\"reason\\":\\"$out\\"}"'),
      "output of `npx`",
    ],
  ],
});
