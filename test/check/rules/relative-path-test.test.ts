import { testRule } from "../rule-tester.ts";
import { reading } from "../tiny-repo.ts";

const on = reading("file_path");

const registered = (test) =>
  on.py(`import functools
RULES = {}
def on(tool):
    def add(rule):
        RULES[tool] = rule
        return rule
    return add
def logged(rule):
    @functools.wraps(rule)
    def wrapper(*args, **kwargs):
        return rule(*args, **kwargs)
    return wrapper
@on("Write")
@logged
def frozen(path):
    return ${test}
if RULES["Write"](v):
    sys.exit(2)`);
const inTable = (glob) =>
  on.sh(
    `declare -A WHY=(["${glob}"]=frozen)\nfor p in "\${!WHY[@]}"; do [[ $v == $p ]] && exit 2; done; exit 0`,
  );

testRule("relative-path-test", {
  valid: [
    registered('"/vendor/" in path'),
    inTable("*/vendor/*"),
    on.js("if (v.search(/\\/vendor\\//) !== -1) process.exit(2);"),
    on.sh("case $v in .env | */.env) exit 2;; esac"),
    on.sh('case ${v#"$CLAUDE_PROJECT_DIR"/} in vendor/*) exit 2;; esac'),
    on.sh("case ${v##*.} in pem) exit 2;; esac"),
    on.py('if os.path.relpath(v, os.environ["CLAUDE_PROJECT_DIR"]).startswith("vendor/"):\n    sys.exit(2)'),
    on.py('if os.path.basename(v) in (".env", "go.sum"):\n    sys.exit(2)'),
    on.js('if (v === ".env" || v.endsWith("/.env")) process.exit(2);'),
    on.py('if {"go.sum": "Run go mod tidy"}.get(os.path.basename(v)):\n    sys.exit(2)'),
  ],
  invalid: [
    [
      reading("file_path").js('if (require("minimatch").minimatch(v, "legal/*")) process.exit(2);'),
      "legal/x",
    ],
    [reading("file_path").js('if (require("path").dirname(v) === "legal") process.exit(2);'), "legal/x"],
    [
      reading("file_path").py(
        'from pathlib import Path\nif Path("legal") in Path(v).parents:\n    sys.exit(2)',
      ),
      "legal/x",
    ],
    [registered('path.startswith("vendor/")'), "vendor/x"],
    [inTable("vendor/*"), "vendor/x"],
    [
      on.sh('declare -A WHY\nWHY[db/schema.sql]=frozen\n[ -n "${WHY[$v]}" ] && exit 2; exit 0'),
      "db/schema.sql",
    ],
    [on.js("if (v.search(/^vendor\\//) !== -1) process.exit(2);"), "vendor/x"],
    [on.sh("[[ $v =~ ^db/migrations/ ]] && exit 2"), "`db/migrations/x`"],
    [
      on.py(
        'def is_frozen(path):\n    return path.startswith(("vendor/", "dist/"))\nif is_frozen(v):\n    sys.exit(2)',
      ),
      "absolute",
      { at: "h.py:5" },
    ],
    [
      on.py(
        'from fnmatch import fnmatch\nfor glob in ["secrets/*"]:\n    if fnmatch(v, glob):\n        sys.exit(2)',
      ),
      "secrets/x",
    ],
    [
      on.ts('const FROZEN = new Set<string>(["package.json"]);\nif (FROZEN.has(v)) process.exit(2);'),
      "package.json",
    ],
    [
      on.ts(
        'class Dir { constructor(private dir: string) {} has(p: string) { return p.startsWith(this.dir); } }\nif (new Dir("dist/").has(v)) process.exit(2);',
      ),
      "dist/x",
    ],
    [on.js('if (new Map([["db/schema.sql", "Use a migration"]]).get(v)) process.exit(2);'), "db/schema.sql"],
    [on.py('if v in {"db/schema.sql": "Use a migration"}:\n    sys.exit(2)'), "db/schema.sql"],
    [on.py('if pathlib.Path(v).is_relative_to("vendor"):\n    sys.exit(2)'), "absolute"],
    [on.js('for (const p in { "db/schema.sql": 1 }) if (v === p) process.exit(2);'), "db/schema.sql"],
  ],
});
