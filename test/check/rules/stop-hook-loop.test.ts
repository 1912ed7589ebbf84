import { testRule } from "../rule-tester.ts";
import { hook, js, py, sh } from "../tiny-repo.ts";

const stop = { event: "Stop" };

testRule("stop-hook-loop", {
  valid: [
    sh('[ "$(jq .stop_hook_active)" = true ] && exit 0\nnpm test || exit 2', stop),
    py("attempts = read_count()\nif attempts < 3:\n    sys.exit(2)", stop),
    hook("say done", stop),
    hook("exit 2"),
  ],
  invalid: [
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
  ],
});
