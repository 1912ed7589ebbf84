import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, js, py, reading, sh, withFiles } from "../tiny-repo.ts";

/** Scripts that look at their input, with that on the last line. */
const judging = {
  sh: (body, options) => sh(`${body}\ninput=$(cat)`, options),
  py: (body, options) => py(`${body}\njson.load(sys.stdin)`, options),
  js: (body, options) => js(`${body}\nfs.readFileSync(0)`, options),
};

const LOG =
  'import json, sys\ndef log(call):\n    try:\n        with open("calls.jsonl", "a") as out:\n            out.write(json.dumps(call))\n        return True\n    except OSError:\n        return False\ncall = json.load(sys.stdin)\nok = log(call)\n';

testRule("guard-exit-one", {
  valid: [
    reading("file_path").py(
      '@dataclass\nclass Stop(Exception):\n    why: str\n    code: int = 1\ntry:\n    if v.endswith(".pem"):\n        raise Stop("Blocked: a key", 2)\nexcept Stop as e:\n    print(e.why, file=sys.stderr)\n    sys.exit(e.code)',
    ),
    reading("file_path").js(
      'class Blocked extends Error { code = 2; }\ntry { if (v.endsWith(".pem")) throw new Blocked("Blocked: a key"); }\ncatch (e) { console.error(e.message); process.exit(e.code); }',
    ),
    reading("file_path").py(
      'class Blocked(Exception):\n    code = 2\ntry:\n    if v.endswith(".pem"):\n        raise Blocked("Blocked: a key")\nexcept Blocked as e:\n    print(e, file=sys.stderr)\n    sys.exit(e.code)',
    ),
    reading("file_path").js(
      'const found = [".pem", ".key"].filter((end) => v.endsWith(end));\nprocess.exitCode = Number(found.length > 0) * 2;',
    ),
    reading("file_path").py(
      'found = [end for end in (".pem", ".key") if v.endswith(end)]\nsys.exit(len(found) > 0 and 2)',
    ),
    py(`${LOG}sys.exit(0 if ok else 1)`),
    judging.sh('cp "$f" "$f.bak" || { echo "backup failed" >&2; exit 1; }'),
    py('json.load(sys.stdin)\nif selftest:\n    assert blocked(".env")\nif bad:\n    sys.exit(2)'),

    judging.js('setTimeout(() => { console.error("timed out"); process.exit(1); }, 500);'),
    judging.sh("if cd app; then make; else exit 1; fi"),

    judging.sh('jq -c . >> calls || { echo "log write failed" >&2; exit 1; }'),
    judging.py('if sys.version_info < (3, 9):\n    sys.exit("Python 3.9 or newer is needed")'),
    judging.sh('if ! has ruff; then echo "ruff is not on PATH" >&2; exit 1; fi'),
    hook("echo 'Remember to run the tests' >&2; exit 1", { if: "Bash(git commit *)" }),
    sh("main() { if grep -q rm; then return 1; fi; }\nmain || exit 2"),
    judging.py(
      'def check():\n    raise Denied("not allowed")\ntry:\n    check()\nexcept Denied:\n    sys.exit(2)\nexcept OSError:\n    sys.exit(1)',
    ),

    sh("start-daemon || exit 1"),

    judging.py("if not command:\n    sys.exit(1)"),
    judging.sh("mkdir -p logs || exit 1\ncat >> logs/calls"),

    judging.py(
      "try:\n    data = json.load(sys.stdin)\nexcept ValueError:\n    sys.exit(1)\nif bad:\n    sys.exit(2)",
    ),
    judging.py('if old:\n    print("Warning: prefer rg", file=sys.stderr)\n    sys.exit(1)'),
    judging.py("def main():\n    return 2 if bad else 0\ndef count():\n    return 1\nsys.exit(main())"),
    judging.js("main().catch((error) => {\n  console.error(error);\n  process.exit(1);\n});"),
    judging.sh('die() { echo "$1" >&2; exit 1; }\ncommand -v jq || die "jq is required"'),
    judging.sh("grep -q rm && exit 1", { onFailure: "block" }),
    withFiles(hook(`${HOOKS}/h.sh || exit 2`), judging.sh("grep -q rm && exit 1").files),
    withFiles(hook(`if ! ${HOOKS}/h.sh; then exit 2; fi`), judging.sh("grep -q rm && exit 1").files),
    judging.sh('if bad; then\n echo \'{"decision": "block"}\'\n exit 1\nfi'),
    judging.sh("prettier --check . || exit 1", { event: "PostToolUse" }),
    judging.sh("test -f .env || exit 1", { event: "SessionStart" }),
    js(
      'new Promise((ok, no) => (JSON.parse(fs.readFileSync(0)).tool_input.file_path.endsWith(".pem") ? no(new Error("Blocked: a key")) : ok()))\n.catch((e) => { console.error(e.message); process.exit(2); });',
    ),
    js(
      'fs.readFileSync(0);\nnew Promise((ok, no) => setTimeout(() => no(new Error("Blocked for too long")), 9));',
    ),
  ],
  invalid: [
    [
      reading("file_path").js(
        'class Blocked extends Error { code = 1; }\ntry { if (v.endsWith(".pem")) throw new Blocked("Blocked: a key"); }\ncatch (e) { console.error(e.message); process.exit(e.code); }',
      ),
      "exit 1",
    ],
    [
      reading("file_path").py(
        'class Blocked(Exception):\n    code = 1\ntry:\n    if v.endswith(".pem"):\n        raise Blocked("Blocked: a key")\nexcept Blocked as e:\n    print(e, file=sys.stderr)\n    sys.exit(e.code)',
      ),
      "exit 1",
    ],
    [
      reading("file_path").js(
        'const found = [".pem", ".key"].filter((end) => v.endsWith(end));\nprocess.exitCode = Number(found.length > 0);',
      ),
      "exit 1",
    ],
    [
      reading("file_path").py(
        'found = [end for end in (".pem", ".key") if v.endswith(end)]\nsys.exit(bool(found))',
      ),
      "exit 1",
    ],
    [reading("file_path").py('sys.exit(any(v.endswith(end) for end in (".pem", ".key")))'), "exit 1"],
    [py(`${LOG}if call["tool_input"].get("run_in_background"):\n    sys.exit(1)`), "exit 1"],
    [py(`${LOG}ok = "rm" not in call["tool_input"]["command"]\nsys.exit(0 if ok else 1)`), "exit 1"],
    [py(`${LOG}from rules import is_safe\nsys.exit(0 if is_safe(call) else 1)`), "exit 1"],
    [sh('[ -d "$HOME" ] || exit 2\ni=$(cat)\nif [[ $i == *lock* ]]; then exit 1; fi'), "`exit 1`"],

    [judging.sh('IFS= read -r -d "" payload\n[[ $payload == *rm* ]] && exit 1'), "`exit 1`"],

    [judging.py('if re.search("prod", path):\n    sys.exit("No input files may be deleted")'), "sys.exit"],
    [
      js(
        'process.stdin.on("end", () => {\n  if (ok) return;\n  console.error("Keys stay put");\n  process.exit(1);\n});',
      ),
      "process.exit(1)",
    ],

    [judging.py('if ".env" in path:\n    sys.exit(f"{path} holds secrets")'), "holds secrets"],
    [judging.py('assert "lock" not in path, "editing it is not allowed"'), "assert"],
    [judging.sh('if [[ $f == *.env ]]; then echo "WARNING: cannot edit $f" >&2; exit 1; fi'), "`exit 1`"],
    [judging.sh('if [[ $f == *.env ]]; then echo "cannot read secrets" >&2; exit 1; fi'), "`exit 1`"],
    [sh('grep -q src/ && exit 0\necho "That is outside src" >&2\nexit 1'), "`exit 1`", { at: "h.sh:4" }],
    [sh('main() { if grep -q rm; then return 1; fi; }\nmain "$@"\nexit $?'), "`return 1`"],
    [hook("! grep -q 'rm -rf'"), "grep -q"],
    [hook("echo 'No pushing' >&2; exit 1", { if: "Bash(git push *)" }), "`exit 1`"],
    [
      judging.js(
        'async function main() { if (bad) throw new Error("not allowed"); }\nmain().catch(() => { process.exit(1); });',
      ),
      "process.exit(1)",
    ],

    [
      judging.py(
        'if "#" not in message:\n    print("The message needs a ticket; it is missing.", file=sys.stderr)\n    sys.exit(1)',
      ),
      "sys.exit(1)",
    ],
    [judging.py('if not command.startswith("git "):\n    sys.exit(1)'), "sys.exit(1)"],

    [hook("grep -q 'rm -rf' && exit 1 || exit 0"), "`exit 1`"],
    [
      judging.sh('if [[ $path == *.lock ]]; then\n  echo "Lock files are generated." >&2\n  exit 1\nfi'),
      "Only exit 2",
      { at: "h.sh:4" },
    ],
    [
      judging.sh('fail() {\n echo "$1" >&2\n exit 1\n}\ncase $cmd in *rm*) fail "Use trash";; esac'),
      "`exit 1`",
      { at: "h.sh:4" },
    ],
    [
      judging.sh(
        'command -v jq || { echo "needs jq" >&2; exit 2; }\nif [[ $path == *.lock ]]; then\n  echo "Lock files are generated." >&2\n  exit 1\nfi',
      ),
      "`exit 1`",
      { at: "h.sh:5" },
    ],
    [
      judging.sh('if a; then exit 2; fi\nif b; then echo "Do not push" >&2; exit 3; fi'),
      "exit 3 does not block",
    ],
    [judging.sh("npm test || exit 1", { event: "Stop" }), "`exit 1`"],
    [judging.py('if bad: sys.exit("Lock files are generated")'), "exit 1 does not block", { at: "h.py:2" }],
    [judging.py("BLOCK = 1\nif bad:\n    raise SystemExit(BLOCK)"), "SystemExit(BLOCK)"],
    [
      judging.py(
        "def main():\n    if bad:\n        return 1\n    return 0\nif __name__ == '__main__':\n    sys.exit(main())",
      ),
      "`return 1`",
      { at: "h.py:4" },
    ],
    [judging.py('if bad:\n    raise RuntimeError("Blocked: no")'), "raise"],
    [hook("python3 -c \"import sys; sys.exit(1 if '.env' in sys.stdin.read() else 0)\""), "sys.exit(1 if"],
    [judging.js("if (/rm/.test(command)) process.exit(1);"), "`process.exit(1)`"],
    [
      judging.js('if (bad) {\n  console.error("Tag a release instead.");\n  process.exitCode = 1;\n}', {
        event: "UserPromptSubmit",
      }),
      "process.exitCode",
      { at: "h.cjs:4" },
    ],
    [
      withFiles(
        js(
          'const { refuse } = require("./lib.cjs");\nconst say = `${`${1}`}`;\nif (/sudo/.test(fs.readFileSync(0))) refuse(say);',
        ),
        {
          ".claude/hooks/lib.cjs":
            "exports.refuse = (why) => {\n  console.error(why);\n  process.exit(1);\n};",
        },
      ),
      "exit 1",
      { at: "lib.cjs:3" },
    ],
    [
      withFiles(sh('. "$(dirname "$0")/lib.sh"\ngrep -q sudo && stop "No root"\nexit 0'), {
        ".claude/hooks/lib.sh": 'stop() {\n  echo "$1" >&2\n  exit 1\n}',
      }),
      "exit 1",
      { at: "lib.sh:3" },
    ],
    [
      withFiles(py("import rules, sys\nsys.exit(rules.judge(rules.command()))"), {
        ".claude/hooks/rules.py":
          'import json, sys\ndef command():\n    return json.load(sys.stdin)["tool_input"]["command"]\ndef judge(line):\n    if "sudo" in line:\n        return 1\n    return 0\n',
      }),
      "`return 1`",
      { at: "rules.py:6" },
    ],
    [
      js(
        'new Promise((ok, no) => (JSON.parse(fs.readFileSync(0)).tool_input.file_path.endsWith(".pem") ? no(new Error("Blocked: a key")) : ok()))\n.catch((e) => { console.error(e.message); process.exit(1); });',
      ),
      "exit(1)",
    ],
  ],
});
