import { testRule } from "../rule-tester.ts";
import { reading } from "../tiny-repo.ts";

const on = reading();

testRule("pattern-guard", {
  valid: [
    on.sh('for word in $v; do [ "$word" = sudo ] && exit 2; done'),
    on.py('if "sudo" in v.split():\n    sys.exit(2)'),
    on.py('from rules import is_forced\nif "git push --force" in v or is_forced(v):\n    sys.exit(2)'),
    on.sh('case $v in "git status" | "git diff") exit 0;; esac\nexit 2'),
    on.js("if (/^(a+)+$/.test(`${'a'.repeat(50)}${v}`)) process.exit(2);"),
  ],
  invalid: [
    [
      reading("command").py(
        'from collections import namedtuple\nRule = namedtuple("Rule", "text why")\nfor rule in [Rule("git push -f", "No")]:\n    if rule.text in v:\n        sys.exit(2)',
      ),
      "git push -f",
    ],
    [
      reading("command").py(
        'from typing import NamedTuple\nclass Rule(NamedTuple):\n    text: str\n    why: str\nfor text, why in [Rule("git push -f", "No")]:\n    if text in v:\n        sys.exit(2)',
      ),
      "git push -f",
    ],
    [
      reading().py(
        'for rule in filter(lambda p: re.search(p, v) is not None, ["git push -f"]):\n    sys.exit(2)',
      ),
      "one spelling",
    ],
    [
      reading().js(
        'if (Object.values({ git: ["git push -f"] }).flat().some((p) => v.includes(p))) process.exit(2);',
      ),
      "one spelling",
    ],
    [
      on.sh('[[ $v == *"git push --force"* ]] && exit 2'),
      "`git push origin main --force` passes",
      { at: "h.sh:3" },
    ],
    [on.py('BAD = [r"rm\\s+-rf"]\nif any(re.search(p, v) for p in BAD):\n    sys.exit(2)'), "rm -r -f"],
    [
      on.js('const hit = ["terraform destroy"].find((p) => v.includes(p));\nif (hit) process.exit(2);'),
      "-chdir",
    ],
    [on.ts('if (v.trim().startsWith("sudo")) process.exit(2);'), "cd . && sudo"],
    [on.py('if "DROP TABLE" in v:\n    print(json.dumps({"decision": "block"}))'), "drop table"],
    [on.sh("grep -q 'npm publish' <<<\"$v\" && exit 2"), "create-agent probe"],
    [on.sh("grep -q 'git push' <<<\"$v\" && exit 2"), "git -C . push"],
    [on.sh("grep -q 'npm install' <<<\"$v\" && exit 2"), "one spelling", { severity: "info" }],
    [on.sh('[[ $v == *"php artisan db:wipe"* ]] && exit 2'), "php artisan --no-ansi db:wipe"],
    [on.sh('[[ $v == *"aws s3 rb "* ]] && exit 2'), "aws --no-cli-pager s3 rb x"],
    [on.py('if re.search(r"alembic\\s+downgrade", v):\n    sys.exit(2)'), "alembic -c alembic.ini downgrade"],
    [on.js('if (v.includes("frobctl wipe")) process.exit(2);'), "the same with two spaces passes"],
    [
      on.sh('while read -r p; do grep -qiF "$p" <<<"$v" && exit 2; done <<\'EOF\'\ngit clean -fd\nEOF'),
      "git clean -fd",
    ],
    [
      on.js('if (["rm -rf"].concat(["mkfs"]).findIndex((b) => v.includes(b)) >= 0) process.exit(2);'),
      "one spelling",
    ],
    [
      on.py('for i, p in enumerate(["git reset --hard"]):\n    if p in v:\n        sys.exit(2)'),
      "one spelling",
    ],
  ],
});
