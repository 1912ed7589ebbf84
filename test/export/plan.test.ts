import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { agentText, guardOn, repoWith } from "./support.ts";

const to = (target, ...rest) => ["export", "--to", target, ...rest];

describe.each([
  [to("codex"), ".codex/agents/a.toml"],
  [to("copilot"), ".github/agents/a.agent.md"],
  [to("json", "--out", "agents.json"), "agents.json"],
  [to("plugin"), "plugins/team-agents/agents/a.md"],
])("%j", (args, file) => {
  test("follows the agent, in a CRLF checkout too, and keeps an edit until --force", async () => {
    const repo = repoWith({});
    await repo.cli(args);
    repo.write(file, repo.read(file).replaceAll("\n", "\r\n"));
    expect((await repo.json(args)).files).toEqual([]);

    repo.write(".claude/agents/a.md", agentText({}, "Do another job."));
    expect((await repo.json(args)).files).toEqual([{ path: file, action: "update" }]);
    expect(repo.read(file)).toMatch(/Do another job.*\r\n/);

    repo.write(file, repo.read(file).replace("another", "my"));
    const before = repo.snapshot();
    const refused = await repo.cli(args);
    expect([refused.exitCode, repo.snapshot()]).toEqual([1, before]);
    expect(refused.stderr).toContain(`${file} (edited since the export)`);
    await repo.cli([...args, "--force"]);
    expect(repo.read(file)).toContain("Do another job.");
  });
});

test("one file of the user's stops the whole export", async () => {
  const repo = repoWith(
    {},
    { ".claude/agents/b.md": agentText({ name: "b" }), ".cursor/agents/b.md": "Mine.\n" },
  );
  const before = repo.snapshot();
  const { exitCode, stderr } = await repo.cli(to("cursor"));
  expect([exitCode, repo.snapshot()]).toEqual([1, before]);
  expect(stderr).toContain("b.md (not an export)");
});

test("a dry run shows the file and the losses, and writes nothing", async () => {
  const repo = repoWith({ tools: "Read, Bash", model: "opus", hooks: guardOn("Bash") });
  const before = repo.snapshot();
  const { stdout } = await repo.cli(to("gemini", "--dry-run"));
  expect(stdout).toMatch(
    /would create \.gemini\/agents\/a\.md[\s\S]*\+ {2}- read_file[\s\S]*Bash: left out[\s\S]*model: no equivalent/,
  );
  expect(repo.snapshot()).toEqual(before);
});

test("an agent that would gain is refused by name, and --force says what it gains", async () => {
  const repo = repoWith({ tools: "Read" }, { ".claude/agents/b.md": agentText({ name: "b" }) });
  const { exitCode, stderr } = await repo.cli(to("codex", "--out", "o"));
  expect([exitCode, repo.exists("o")]).toEqual([1, false]);
  expect(stderr).toMatch(/a: an unguarded shell; edits to any file\n.*--force.*only the others: b\./);
  const { agents } = await repo.json(to("codex", "--out", "o", "--force"));
  expect(agents.map(({ gains }) => gains.length)).toEqual([2, 0]);
});

test("--force never gives a guarded tool back", async () => {
  const repo = repoWith({ tools: "Read, Bash", hooks: guardOn("Bash") });
  await repo.cli(to("copilot", "--force"));
  expect(repo.read(".github/agents/a.agent.md")).toContain("tools:\n  - read\n---");
});

test("json goes to standard output, and its losses beside it", async () => {
  const repo = repoWith({ tools: "Read", color: "red" });
  const { stdout, stderr } = await repo.cli(to("json"));
  expect(JSON.parse(stdout)).toEqual({
    a: { description: "Does a job.", prompt: "Do the job.", tools: ["Read"] },
  });
  expect(stderr).toContain("color: no equivalent");
});

test.each([
  ["codex", {}, ".codex/agents/b.toml"],
  ["codex", { CODEX_HOME: "elsewhere" }, "elsewhere/agents/b.toml"],
  ["gemini", {}, ".gemini/agents/b.md"],
  ["opencode", {}, ".config/opencode/agents/b.md"],
  ["copilot", {}, ".copilot/agents/b.agent.md"],
  ["cursor", {}, ".cursor/agents/b.md"],
])("user scope: %s %j", async (target, folders, file) => {
  const repo = repoWith({}, { "~/.claude/agents/b.md": agentText({ name: "b" }) });
  const env = Object.fromEntries(
    Object.entries(folders).map(([name, folder]) => [name, join(repo.home, folder)]),
  );
  const { files } = await repo.json(to(target, "--scope", "user"), { env });
  expect(files).toEqual([{ path: join(repo.home, file), action: "create" }]);
});

test("any agent that the client loads can be named", async () => {
  const repo = repoWith({}, { "~/.claude/agents/b.md": agentText({ name: "b" }) });
  const { agents } = await repo.json(to("gemini", "b", "Plan"));
  expect(agents).toMatchObject([{ name: "b" }, { name: "Plan", exportedAs: "plan" }]);
  expect(agents[1].lost.map(({ field }) => field)).toContain("prompt");
});

test.each([
  [to("gemini", "helpr"), 1, 'Did you mean "helper"?'],
  [to("gemini", "broken"), 1, "broken.md:1: it has no description"],
  [to("gemeni"), 2, "codex, gemini"],
  [["export"], 2, "--to"],
  [to("cursor", "--out", ".claude/agents", "--force"), 1, "is the agent being exported"],
])("%j is refused", async (args, code, cause) => {
  const repo = scratch({
    ".claude/agents/helper.md": agentText({ name: "helper" }),
    ".claude/agents/broken.md": "---\nname: broken\n---\n",
  });
  const { exitCode, stderr } = await repo.cli(args);
  expect([exitCode, stderr]).toEqual([code, expect.stringContaining(cause)]);
});

test("a file that does not load is not passed over in silence", async () => {
  const { stdout } = await repoWith({}, { ".claude/agents/b.md": "No frontmatter." }).cli(to("gemini"));
  expect(stdout).toContain("b.md does not load, so it was not exported");
});

test("personal agents never enter a repo unasked", async () => {
  const repo = scratch({ "~/.claude/agents/a.md": agentText({}) });
  expect((await repo.json(to("gemini"))).error.code).toBe("no-agents");
});

test("a link that leads out of the project is not followed", async () => {
  const repo = repoWith({});
  mkdirSync(join(repo.root, "outside"));
  symlinkSync(join(repo.root, "outside"), repo.path(".gemini"));
  expect((await repo.json(to("gemini"))).error.code).toBe("outside");
  expect(repo.snapshot(join(repo.root, "outside"))).toEqual({});
});

test("two runs at once leave one whole export", async () => {
  const repo = repoWith({ hooks: guardOn("Bash") });
  const runs = await Promise.all([repo.cli(to("plugin")), repo.cli(to("plugin"))]);
  expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect((await repo.json(to("plugin"))).files).toEqual([]);
});
