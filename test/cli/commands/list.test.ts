import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { LOADING } from "../../client/loading-rows.ts";
import { SHARED, scratch } from "../../support/scratch.ts";

const agent = (name, more = "") => `---\nname: ${name}\ndescription: d\n${more}\n---\nBody\n`;

test("agrees with every recorded file", async () => {
  const fileOf = (row) => `.claude/agents/${row.id}/${basename(row.path)}`;
  const { agents, skipped } = await scratch(
    Object.fromEntries(LOADING.map((row) => [fileOf(row), row.content])),
  ).json(["list"]);
  const seen = LOADING.map((row) => {
    const found = agents.find(({ file }) => file === fileOf(row));
    const isSkipped = skipped.some(({ file }) => file === fileOf(row));
    return [row.id, !isSkipped, found?.name ?? null, found && !found.refusesToStart ? found.tools : null];
  });
  expect(seen).toEqual(LOADING.map(({ id, loads, name, tools }) => [id, loads, name, tools]));
});

test.skipIf(!SHARED)("agrees with the client on other people's agents", async () => {
  const repo = scratch();
  cpSync(join(SHARED, "field"), repo.path(".claude/agents"), { recursive: true });
  const rows = repo
    .read(".claude/agents/loading.tsv")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
  const { agents } = await repo.json(["list"]);
  const loadsAs = (path) => agents.find(({ file }) => file === `.claude/agents/${path}`)?.name ?? "-";
  expect(rows.map(([path]) => [path, loadsAs(path)])).toEqual(rows);
});

test("groups by source, says what is off and why, and fits 80 columns", async () => {
  const repo = scratch({
    ".claude/agents/a.md": agent("a", "tools: Read, Bash(git log *)\nmodel: haiku"),
    ".claude/agents/stuck.md": agent("stuck", "tools: read"),
    ".claude/agents/notes.md": "Notes",
    ".claude/settings.json": '{"permissions": {"deny": ["Agent(claude)"]}}',
    ".claude/settings.local.json": "{,}",
    "~/.claude/agents/a.md": agent("a"),
  });
  const env = { CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS: "1" };
  const { stdout, exitCode } = await repo.cli(["list"], { env });
  expect(exitCode).toBe(0);
  for (const part of [
    "Project agents\n  a  model: haiku\n    tools   Bash, Read\n    writes  yes, through Bash\n",
    "refuses to start",
    "User agents\n  a\n    off     overridden by project (.claude/agents/a.md)\n    file    ~/.claude/agents/a.md",
    "switched off by the deny rule Agent(claude) in project settings",
    "Plan\n    off     switched off by CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS",
    "Skipped files\n  .claude/agents/notes.md:1\n",
    ".claude/settings.local.json:1\n    it is not valid JSON",
    "4 active, 4 off, 1 skipped.",
  ]) {
    expect(stdout).toContain(part);
  }
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect((await repo.json(["list"])).agents.filter(({ name }) => name === "a")).toMatchObject([
    { source: "project", file: ".claude/agents/a.md", active: true, tools: ["Bash", "Read"] },
    { source: "user", file: repo.path("~/.claude/agents/a.md"), active: false },
  ]);
});

test("--agents takes JSON or a file, and refuses what the client would", async () => {
  const json = JSON.stringify({ x: { description: "d", prompt: "p", tools: ["Read"] } });
  const repo = scratch({ "agents.json": json });
  for (const value of [json, "agents.json"]) {
    expect((await repo.json(["list", "--agents", value])).agents[0]).toMatchObject({
      name: "x",
      source: "cli",
      file: null,
      tools: ["Read"],
    });
  }
  expect(await repo.cli(["list", "--agents", json.replace('["Read"]', '"Read"')])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("x.tools must be a list"),
  });
});

test("files that could hang it are passed over with a reason", async () => {
  const bomb = (wrap) =>
    Array.from(
      { length: 20 },
      (_, at) => `a${at + 1}: &a${at + 1} ${wrap(`[${Array(9).fill(`*a${at}`)}]`)}`,
    ).join("\n");
  const files = {
    bomb: agent("bomb", `a0: &a0 [x]\n${bomb((list) => list)}`),
    merges: agent("merges", `a0: &a0 {k: v}\n${bomb((list) => `{<<: ${list}}`)}`),
    brackets: agent("brackets", `x:\n  y: ${"[".repeat(500_000)}`),
    nested: agent("nested", `x:\n ${"- ".repeat(15_000)}y`),
    huge: agent("huge").padEnd(1024 * 1024 + 1, "x"),
    binary: readFileSync(process.execPath).subarray(0, 100_000),
  };
  const repo = scratch(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`.claude/agents/${name}.md`, text])),
  );
  execaSync("mkfifo", [repo.path(".claude/agents/pipe.md"), repo.path(".claude/settings.json")]);
  symlinkSync("nowhere", repo.path(".claude/agents/dangling.md"));
  symlinkSync("self.md", repo.path(".claude/agents/self.md"));
  // Each folder links twice to the next, which makes 2^30 paths.
  for (let level = 0; level <= 30; level++) {
    mkdirSync(repo.path(`maze/${level}`), { recursive: true });
    for (const link of "ab") symlinkSync(`../${level + 1}`, repo.path(`maze/${level}/${link}`));
  }
  symlinkSync(repo.path("maze/0"), repo.path(".claude/agents/maze"));
  const { skipped, droppedSettings } = await repo.json(["list"], { timeout: 60_000 });
  expect(Object.fromEntries(skipped.map(({ file, code }) => [basename(file, ".md"), code]))).toEqual({
    agents: "too-large",
    binary: "no-frontmatter",
    bomb: "invalid-yaml",
    brackets: "invalid-yaml",
    dangling: "missing",
    huge: "too-large",
    merges: "invalid-yaml",
    nested: "invalid-yaml",
    pipe: "unreadable",
    self: "unreadable",
  });
  expect(droppedSettings).toMatchObject([{ code: "unreadable" }]);
});

test("says that a copy of a guarded agent is not held", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  const copy = repo.read(".claude/agents/code-reviewer.md").replace("name: code-reviewer", "name: twin");
  writeFileSync(repo.path(".claude/agents/twin.md"), copy);
  const { agents } = await repo.json(["list"]);
  expect(agents.slice(0, 2)).toMatchObject([
    { name: "code-reviewer", writes: "guarded", idleHooks: [] },
    { name: "twin", writes: "open", unguarded: ["Bash", "PowerShell"] },
  ]);
  expect((await repo.cli(["list"])).stdout).toContain("yes, through Bash");
});
