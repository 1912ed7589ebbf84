import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, js, py, sh, withFiles } from "../tiny-repo.ts";

testRule("dev-stdin", {
  valid: [
    sh('input=$(cat)\nprintf %s "$input" | jq .cwd /dev/stdin'),
    sh("awk 1 /dev/stdin"),
    js('let raw;\ntry { raw = fs.readFileSync("/dev/stdin"); } catch { raw = fs.readFileSync(0); }'),
    withFiles(hook(`cat | ${HOOKS}/h.sh`), sh("cat /dev/stdin").files),
    js('fs.readFileSync(process.platform === "darwin" ? "/dev/stdin" : 0);'),
  ],
  invalid: [
    [sh('read -r call < "${1:-/dev/stdin}"'), "/dev/stdin"],
    [sh("input=$(</dev/stdin)"), "socket", { at: "h.sh:2" }],
    [sh('input=$(cat "${1:-/dev/stdin}")'), "socket"],
    [py('SOURCE = "/dev/fd/0"\nwith open(SOURCE) as f:\n    json.load(f)'), "/dev/fd/0"],
    [js('const { readFileSync: read } = require("node:fs");\nread("/dev/stdin");'), "readFileSync(0)"],
    [sh("echo No > /dev/stderr; exit 2"), "/dev/stderr", { severity: "warning" }],
    [js('fs.readFileSync(process.platform === "win32" ? 0 : "/dev/stdin");'), "socket"],
  ],
});
