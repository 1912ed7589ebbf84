import { testRule } from "../rule-tester.ts";
import { hook, js, py, reading, sh } from "../tiny-repo.ts";

testRule("gate-cannot-block", {
  valid: [
    reading().ts("await Bun.$`npm test`.nothrow();", { event: "Stop" }),
    hook("npm test >&2 || exit 2"),
    hook("npm test", { onFailure: "block" }),
    hook("make test"),
    hook("npm test", { event: "PostToolUse" }),
    sh("set -e\ntrap 'exit 2' ERR\npytest"),
    sh("pytest\nrc=$?\n[ $rc -eq 0 ] || exit 2"),
    js('try { require("child_process").execSync("npm test"); } catch { process.exit(2); }'),
  ],
  invalid: [
    [reading().ts("await Bun.$`npm test`;", { event: "Stop" }), "npm test"],
    [
      js('require("child_process").spawn("npm", ["test"]).on("close", (code) => process.exit(code));', {
        event: "Stop",
      }),
      "npm test",
    ],
    [
      py('import subprocess\nsubprocess.run("pytest -x".split()).check_returncode()', { event: "Stop" }),
      "pytest",
    ],
    [hook("uv run pytest -q", { event: "Stop" }), "`uv run pytest -q`"],
    [hook("npm", { args: ["test"] }), "npm test"],
    [sh("set -e\ncargo test\necho done"), "cargo test", { at: "h.sh:3" }],
    [sh("go test ./...\nrc=$?\nexit $rc"), "go test"],
    [py('import subprocess, sys\nrun = subprocess.run(["pytest"])\nsys.exit(run.returncode)'), "pytest"],
    [js('const { execSync } = require("node:child_process");\nexecSync("npm run lint");'), "npm run lint"],
    [hook("npm test 2>&1 | tail -20", { event: "Stop" }), "lost in a pipe"],
  ],
});
