import { testRule } from "../rule-tester.ts";
import { hook, js, py, sh, withFiles } from "../tiny-repo.ts";

testRule("npx-on-every-call", {
  valid: [
    hook("npx --no-install prettier --check ."),
    withFiles(hook("npx prettier --write . && npx tsc"), {
      "package.json": '{"devDependencies": {"prettier": "3", "typescript": "5"}}',
    }),
    hook("npx -y setup@latest", { event: "SessionStart" }),
    hook("grep -q 'npx foo@latest' && exit 2"),
  ],
  invalid: [
    [hook("jq -r .tool_input.file_path | xargs npx -y prettier@latest --write"), "`npx -y prettier@latest`"],
    [hook("npx", { args: ["-y", "some-guard"] }), "does not install"],
    [hook("pnpm dlx eslint ."), "pnpm dlx eslint"],
    [sh("true\nbunx biome@latest check"), "latest version", { at: "h.sh:3" }],
    [py('subprocess.run(["npx", "prettier@latest", path])'), "prettier@latest", { at: "h.py:2" }],
    [js("execSync(`npx -y eslint@latest ${file}`);"), "eslint@latest"],
  ],
});
