import { testRule } from "../rule-tester.ts";
import { hook, js, py, reading, sh, withFiles } from "../tiny-repo.ts";

testRule("npx-on-every-call", {
  valid: [
    withFiles(hook('cd "$CLAUDE_PROJECT_DIR"/web && npx eslint .'), {
      "web/package.json": '{"devDependencies": {"eslint": "9"}}',
    }),

    hook("npx --no-install prettier --check ."),
    withFiles(hook("npx prettier --write . && npx tsc"), {
      "package.json": '{"devDependencies": {"prettier": "3", "typescript": "5"}}',
    }),
    withFiles(hook("npx svelte-kit sync"), { "package.json": '{"devDependencies": {"@sveltejs/kit": "2"}}' }),
    hook("npx -y setup@latest", { event: "SessionStart" }),
    hook("grep -q 'npx foo@latest' && exit 2"),
  ],
  invalid: [
    [reading().ts('Bun.spawnSync({ cmd: ["bunx", "lint@latest", v] });'), "latest"],
    [py('import shlex, subprocess\nsubprocess.run(shlex.split(f"npx lint@latest {path}"))'), "latest"],
    [
      reading("file_path").sh('case $v in *.md) tool="npx lint@latest" ;; *) tool=ruff ;; esac\n$tool "$v"'),
      "latest",
    ],
    [reading().ts('import { $ } from "bun";\nawait $`npx lint@latest ${v}`.nothrow();'), "latest"],
    [
      py(
        'import subprocess\nargv = {".md": ["npx", "lint@latest"], ".py": ["ruff"]}.get(suffix)\nsubprocess.run([*argv, path])',
      ),
      "latest",
    ],
    [hook("xargs -0 -I % npx fmt@latest %"), "fmt@latest"],
    [hook("uv tool run ruff@latest"), "ruff@latest"],
    [py('cmd = ["npx", "fmt@latest"]\nsubprocess.run(cmd)'), "fmt@latest"],

    [hook("jq -r .tool_input.file_path | xargs npx -y prettier@latest --write"), "`npx -y prettier@latest`"],
    [hook("npx", { args: ["-y", "some-guard"] }), "does not install"],
    [hook("pnpm dlx eslint ."), "pnpm dlx eslint"],
    [sh("true\nbunx biome@latest check"), "latest version", { at: "h.sh:3" }],
    [py('subprocess.run(["npx", "prettier@latest", path])'), "prettier@latest", { at: "h.py:2" }],
    [js("execSync(`npx -y eslint@latest ${file}`);"), "eslint@latest"],
  ],
});
