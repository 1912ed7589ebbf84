import { expect, test } from "vitest";
import { group, wired } from "../../support/hooks.ts";
import { scratch } from "../../support/scratch.ts";

test("says which hooks fire and why the others do not, without our wiring", async () => {
  const repo = scratch();
  await repo.cli(["reviewer", "db-reader"]);
  const { stdout, exitCode } = await repo.cli([
    "try",
    "--all",
    "--agent",
    "code-reviewer",
    "--",
    "touch",
    "wrote",
  ]);
  expect(stdout).toContain("readonly-shell gave block");
  expect(stdout).toContain("validate-readonly-query did not fire: it applies only to db-reader");
  expect(stdout).not.toContain("case $p");
  expect([exitCode, repo.exists("wrote")]).toEqual([0, false]);
});

test("takes the short name that added the agent, and saves the real one", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  const { stdout } = await repo.cli(["try", "--agent", "reviewer", "--save", "--", "git", "push"]);
  expect(stdout).toContain("readonly-shell gave block");
  expect(repo.read(".claude/hooks/saved.test.yaml")).toContain("agent: code-reviewer");
});

test.each([
  [["--", "a 'b c' | d"], { command: "a 'b c' | d" }],
  [
    ["--", "psql", "-c", "DROP TABLE t;", "&&", "ls", "--json"],
    { command: "psql -c 'DROP TABLE t;' && ls --json" },
  ],
  [["--tool", "Grep", "--input", '{"glob":"*.ts"}', "--", "a b"], { pattern: "a b", glob: "*.ts" }],
])("%j becomes %j", async (args, input) => {
  expect((await scratch().json(["try", ...args])).payload.tool_input).toEqual(input);
});

test("takes any event's payload, from a file or stdin", async () => {
  const payload = '\uFEFF{"hook_event_name": "Stop", "cwd": "/no/such/folder"}\r\n';
  const repo = wired("exit 2", { "stop.json": payload }, "Stop");
  expect((await repo.json(["try", "--payload", "stop.json"])).outcome).toBe("block");
  expect((await repo.json(["try", "--payload", "-"], { input: payload })).outcome).toBe("block");
});

test.each([[[]], [["--payload", "missing.json"]], [["--event", "stop"]], [["--input", "[]"]]])(
  "%j is wrong usage",
  async (args) => {
    expect((await scratch().cli(["try", ...args])).exitCode).toBe(2);
  },
);

test("names a dropped settings file and an unknown agent", async () => {
  const { stdout } = await wired(group("exit 2", ["Bash"])).cli(["try", "--agent", "nobody", "--", "ls"]);
  expect(stdout).toContain("drops this whole file");
  expect(stdout).toContain('there is no agent "nobody"');
});

test("--save keeps the call once, as a case that passes", async () => {
  const repo = wired("grep -q push && exit 2; exit 0");
  const save = (...args) => repo.cli(["try", "--save", ...args]);
  await save("--dry-run", "--", "git push");
  expect(repo.exists(".claude/hooks")).toBe(false);
  for (const command of ["git push", "git push", "ls # x"]) await save("--", command);
  expect(await repo.json(["test"])).toMatchObject({ ok: true, passed: 2 });
});

test("shows what a hook says to the user, and folds those that do not fire", async () => {
  const group = (matcher, command) => ({ matcher, hooks: [{ type: "command", command }] });
  const talker = `cat >/dev/null; printf 'a%s\\n' side >&2; printf '{"systemMessage": "he%s"}' llo`;
  const PreToolUse = [group("Bash", talker), group("Edit", "true"), group("Write", "false")];
  const repo = scratch({ ".claude/settings.json": JSON.stringify({ hooks: { PreToolUse } }) });
  const { stdout } = await repo.cli(["try", "--", "ls"]);
  expect(stdout).toContain("  systemMessage: hello\n  stderr: aside\n2 hooks did not fire");
});

test("runs a skill's hooks when it is named, and saves that as a case", async () => {
  const hooks = {
    PreToolUse: [{ hooks: [{ type: "command", command: 'sh "${CLAUDE_PLUGIN_ROOT}/no.sh"' }] }],
  };
  const repo = scratch({
    ".claude/skills/careful/SKILL.md": `---\ndescription: Careful.\nhooks: ${JSON.stringify(hooks)}\n---\n`,
    ".claude/skills/careful/no.sh": "cat >/dev/null; echo Not now >&2; exit 2",
  });
  expect((await repo.cli(["try", "--", "ls"])).stdout).toContain("pass:");
  expect((await repo.cli(["try", "--skill", "careful", "--save", "--", "ls"])).stdout).toContain(
    "reason: Not now",
  );
  expect((await repo.cli(["test"])).exitCode).toBe(0);
  expect((await repo.cli(["try", "--skill", "carful", "--", "ls"])).stderr).toContain(
    'Did you mean "careful"',
  );
});

test("sends a PowerShell call, quoted as PowerShell quotes", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  const tried = (...words) =>
    repo.json(["try", "--agent", "reviewer", "--tool", "PowerShell", "--", ...words]);
  expect(await tried("Select-String", "it's", "README.md")).toMatchObject({ outcome: "pass" });
  expect(await tried("gci | % { $_.Delete() }")).toMatchObject({ outcome: "block" });
});
