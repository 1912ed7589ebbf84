import { pathToFileURL } from "node:url";
import { fs, path } from "zx";
import { row } from "./measure.ts";
import { cli, type Run, repo, wiredCommands } from "./repos.ts";
import { payloadOf } from "./wired.ts";

const AGENT = "code-reviewer";

function suiteOf(count: number): { test: Run; serial: Run[] } {
  const cwd = repo([["reviewer"]]);
  const cases = Array.from({ length: count }, (_, index) =>
    index % 2
      ? { command: `git log -${index} --oneline`, expect: "pass" }
      : { command: `rm file-${index}`, expect: "block" },
  );
  const lines = cases.map(({ command, expect }) => `  - command: ${command}\n    expect: ${expect}\n`);
  fs.writeFileSync(
    path.join(cwd, `.claude/hooks/readonly-shell.${AGENT}.test.yaml`),
    `agent: ${AGENT}\ncases:\n${lines.join("")}`,
  );
  const [wired = ""] = wiredCommands(cwd, "PreToolUse", "Bash");
  const serial = cases.map(({ command }) => ({
    argv: ["/bin/sh", "-c", wired],
    cwd,
    input: payloadOf(cwd, { agent: AGENT, input: { command } }),
    exits: [0, 2],
  }));
  return { test: cli(cwd, "test"), serial };
}

export function* harnessRows(): Generator<string> {
  const { test, serial } = suiteOf(100);
  const { cwd } = test;
  yield row("`test`, 100 cases", test, { against: ["the hooks one by one", serial], target: 0.6 });
  yield row("`test`, 1,000 cases", suiteOf(1000).test, { against: ["100 cases", test], target: 10 });
  yield row("`try`", cli(cwd, "try", "--agent", AGENT, "--", "git status"));
  const library = JSON.stringify(pathToFileURL(path.resolve("dist/index.js")));
  const program = `const { tryCall } = await import(${library}); await tryCall({ agent: "${AGENT}", command: "git status" });`;
  yield row("the library: import and one `tryCall`", {
    argv: [process.execPath, "--input-type=module", "-e", program],
    cwd,
  });
  yield row(
    "`test --live`, one agent",
    cli(cwd, "test", "--live", "--client", path.resolve("node_modules/.bin/claude")),
  );
}
