import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, js, py, reading, sh, withFiles } from "../tiny-repo.ts";

testRule("block-reason-on-stdout", {
  valid: [
    py(
      'from rich.console import Console\nif bad:\n    Console(stderr=True).print("Not here")\n    sys.exit(2)',
    ),
    sh('exec 3>&2\nif bad; then echo "Not here" >&3; exit 2; fi'),
    py(
      'import functools, sys\nsay = functools.partial(print, file=sys.stderr)\nprint("checking")\nif bad:\n    say("No")\n    sys.exit(2)',
    ),
    sh('echo "Linting"\neslint . >&2 || exit 2'),
    sh('if bad; then echo "Not that file" | tee -a log >&2; exit 2; fi'),

    sh('echo "checking"\nif bad; then echo "No" >&2; exit 2; fi'),
    sh('if bad; then\n { echo "No"; echo "Really"; } >&2\n exit 2\nfi'),
    sh('exec 1>&2\nif bad; then echo "No"; exit 2; fi'),
    sh('log() { echo "$1" >> log; }\nname() { echo "main"; }\nif [ "$(name)" ]; then log "hit"; exit 2; fi'),
    sh('say() { echo "$1"; }\nif bad; then say "No" >&2; exit 2; fi'),
    withFiles(hook(`${HOOKS}/h.sh >&2`), sh('echo "No"; exit 2').files),
    py('if bad:\n    print(json.dumps({"decision": "block", "reason": "No"}))\n    sys.exit(2)'),
    py('for line in lines:\n    sys.stderr.write(line)\nprint("done")\nsys.exit(2)'),
    js('const warn = (text) => console.error(text);\nif (bad) { warn("No"); process.exit(2); }'),
  ],
  invalid: [
    [
      reading().ts(
        'class A { constructor(public say: Say) {} }\nclass B extends A { constructor() { super(console.log); } }\nif (v) { new B().say("Not here"); process.exit(2); }',
      ),
      "on stdout",
    ],
    [
      py(
        'def say(*lines, out=sys.stdout):\n    out.write(lines[0])\nif bad:\n    say("Not here", "Ask")\n    sys.exit(2)',
      ),
      "on stdout",
    ],
    [
      py('from rich.console import Console\nif bad:\n    Console().print("Not here")\n    sys.exit(2)'),
      "on stdout",
    ],
    [reading().ts('if (v) { await Bun.write(Bun.stdout, "Not here"); process.exit(2); }'), "on stdout"],
    [sh('exec 2>&1\nif bad; then echo "Not here" >&2; exit 2; fi'), "on stdout"],
    [sh('exec 3>&1 1>&2\nif [ -e lock ]; then echo "Not here" >&3; exit 2; fi'), "on stdout"],
    [sh('echo checking >&2\nif bad; then echo "Not that file"; exit 2; fi'), "stdout", { at: "h.sh:3" }],

    [sh('if bad; then echo "Not that file" | tee -a log; exit 2; fi'), "stdout"],
    [py('if bad:\n    print(json.dumps({"error": "generated"}))\n    sys.exit(2)'), "stdout"],

    [
      sh('command -v jq || { echo "needs jq" >&2; exit 2; }\nfine && exit 0\necho "Not here"\nexit 2'),
      "stdout",
      { at: "h.sh:4" },
    ],

    [hook("grep -q rm && echo 'Do not delete' && exit 2"), "stdout"],
    [
      sh(
        'command -v jq || { echo "needs jq" >&2; exit 2; }\nif bad; then\n cat <<EOF\nNot here\nEOF\n exit 2\nfi',
      ),
      "stderr",
      { at: "h.sh:4" },
    ],
    [sh('deny() { echo "$1"; exit 2; }\nbad && deny "No way"'), "stdout"],
    [
      py('for issue in issues:\n    print(f"Found {issue}")\nif issues:\n    sys.exit(2)'),
      "stdout",
      { at: "h.py:3" },
    ],
    [
      py(
        "def main():\n    if reason:\n        print(reason)\n        return 2\n    return 0\nsys.exit(main())",
      ),
      "stdout",
      { at: "h.py:4" },
    ],
    [
      js('if (bad) {\n  console.log("No way");\n  process.exit(2);\n}', { event: "Stop" }),
      "stdout",
      { at: "h.cjs:3" },
    ],
    [js('const log = console.log.bind(console);\nlog("Keys are protected");\nprocess.exit(2);'), "stdout"],
  ],
});
