import { testRule } from "../rule-tester.ts";
import { reading } from "../tiny-repo.ts";

const on = reading();
const ALLOW = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}';
const ANSWER =
  'def answer(word):\n    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": word}}))\n    sys.exit(0)\n';

testRule("allows-too-much", {
  valid: [
    reading("file_path").py(
      'word = {".md": "allow"}.get(os.path.splitext(v)[1])\nif word:\n    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": word}}))',
      { matcher: "Write" },
    ),
    on.py(
      `${ANSWER}for part in v.split("&&"):\n    if part.strip() not in ("ls", "pwd"):\n        answer("ask")\nanswer("allow")`,
    ),
    on.sh(`case $v in "make test" | "make lint") echo '${ALLOW}';; esac`),
    on.sh(`echo '${ALLOW}'`, { matcher: "Read" }),
    on.sh(`echo '${ALLOW}'`, { if: "Bash(make test)" }),
    on.py(
      `${ANSWER}if re.search(r"[;&|$\`\\n]", v):\n    sys.exit(0)\nif v.startswith("ls"):\n    answer("allow")`,
    ),
    on.py(`${ANSWER}if not is_safe(v):\n    sys.exit(0)\nanswer("allow")`),
    on.py(`${ANSWER}if re.fullmatch(r"pytest( [\\w/.-]+)*", v):\n    answer("allow")`),
    on.js(
      'if (new RegExp(`^(${["npm test", "git diff"].join("|")})$`).test(v)) console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } }));',
    ),
  ],
  invalid: [
    [
      reading("file_path").py(
        'word = {".pem": "deny"}.get(os.path.splitext(v)[1], "allow")\nif word:\n    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": word}}))',
        { matcher: "Write" },
      ),
      "any Write",
    ],
    [
      reading("file_path").py(
        '_, name = os.path.split(v)\nword = "deny" if name == ".env" else "allow"\nif word:\n    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": word}}))',
        { matcher: "Write" },
      ),
      "any Write",
    ],
    [
      reading("file_path").js(
        'const { ext } = require("path").parse(v);\nconsole.log(JSON.stringify({ decision: ext === ".pem" ? "block" : "approve" }));',
        { matcher: "Write" },
      ),
      "any Write",
    ],
    [
      reading().js(
        'const layers = [(next) => next()];\nlayers[0](() => console.log(JSON.stringify({ decision: "approve" })));',
      ),
      "any Bash",
    ],
    [
      reading().js(
        'if (v.split(" ").shift() === "ls") console.log(JSON.stringify({ decision: "approve" }));',
      ),
      "prefix",
    ],
    [on.py(`${ANSWER}if is_bad(v):\n    answer("deny")\nanswer("allow")`), "any Bash call"],
    [on.py(`${ANSWER}word = "allow"\nif "sudo" in v:\n    word = "deny"\nanswer(word)`), "any Bash call"],
    [
      on.ts(
        'enum D { Yes = "approve", No = "block" }\nconsole.log(JSON.stringify({ decision: /sudo/.test(v) ? D.No : D.Yes }));',
      ),
      "any Bash call",
    ],
    [
      on.sh(`ok() { echo '${ALLOW}'; }\nfor p in "ls" "git status"; do [[ $v == "$p"* ]] && ok; done`),
      "ls && other",
    ],
    [on.py(`${ANSWER}if v.split()[0] in {"ls", "pwd"}:\n    answer("allow")`), "ls && other"],
    [
      on.js(`if (/^npm (test|run lint)\\b/.test(v) && !/[;&|]/.test(v)) console.log('${ALLOW}');`),
      "$(other)",
    ],
    [
      on.js(
        'function decide() { for (const w of v.split(" ")) if (w === "sudo") return "block"; return "approve"; }\nconsole.log(JSON.stringify({ decision: decide() }));',
      ),
      "any Bash call",
    ],
    [
      on.js(
        'if (new RegExp(`^(${["npm test", "git diff"].join("|")})`).test(v)) console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } }));',
      ),
      "prefix",
    ],
    [
      on.py(
        'head, _, rest = v.partition(" ")\nif head == "ls":\n    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}))',
      ),
      "prefix",
    ],
    [
      on.sh(
        'read -r first rest <<<"$v"\nif [[ $first == ls ]]; then echo \'{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}\'; fi',
      ),
      "prefix",
    ],
  ],
});
