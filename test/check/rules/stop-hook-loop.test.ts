import { testRule } from "../rule-tester.ts";
import { hook, js, py, sh } from "../tiny-repo.ts";

const stop = { event: "Stop" };

testRule("stop-hook-loop", {
  valid: [
    py(
      'try:\n    tries = int(open(F).read())\nexcept OSError:\n    tries = 0\nopen(F, "w").write(str(tries + 1))\nif tries < 3:\n    sys.exit(2)',
      { event: "Stop" },
    ),

    sh('marker=/tmp/asked\n[ -f "$marker" ] && exit 0\ntouch "$marker"\nexit 2', stop),

    sh('[ "$(jq .stop_hook_active)" = true ] && exit 0\nnpm test || exit 2', stop),
    py(
      "attempts = int(path.read_text())\npath.write_text(str(attempts + 1))\nif attempts < 3:\n    sys.exit(2)",
      stop,
    ),
    hook("say done", stop),
    hook("exit 2"),
  ],
  invalid: [
    [
      js(
        'module.exports = function run() { return { decision: "block" }; };\nconsole.log(JSON.stringify(module.exports()));',
        { event: "Stop" },
      ),
      "stop_hook_active",
    ],
    [
      py('json.load(sys.stdin)\nopen("log", "a").write("x")\nif flagged:\n    sys.exit(2)', {
        event: "Stop",
      }),
      "stop_hook_active",
    ],

    [
      sh('COUNT=$(tsc | wc -l)\ndate >> "$LOG"\n[ $COUNT -gt 0 ] && exit 2', { event: "Stop" }),
      "stop_hook_active",
    ],

    [js('try { execSync("npm test"); } catch { process.exit(2); }', { event: "Stop" }), "stop_hook_active"],
    [
      py('out = {}\nif bad:\n    out["decision"] = "block"\nprint(json.dumps(out))', { event: "Stop" }),
      "stop_hook_active",
    ],

    [
      py(
        'markers = find_todos()\nif markers:\n    print(json.dumps({"decision": "block", "reason": "Fix and retry"}))',
        stop,
      ),
      "loops",
    ],

    [hook("npm test >&2 || exit 2", stop), "`stop_hook_active`"],
    [
      sh('# TODO stop_hook_active\nnpm test || { echo "Fix and retry" >&2; exit 2; }', {
        event: "SubagentStop",
      }),
      "ninth",
      { at: "h.sh:3" },
    ],
    [
      py('"""Ignores stop_hook_active."""\nprint(json.dumps({"decision": "block"}))', stop),
      "loops",
      { at: "h.py:3" },
    ],
    [js('if (red) console.log(JSON.stringify({ decision: "block", reason }));', stop), "loops"],
    [py('again = json.load(sys.stdin).get("stop_hook_active")\nif red():\n    sys.exit(2)', stop), "loops"],
  ],
});
