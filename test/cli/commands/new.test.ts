import { expect, test } from "vitest";
import { ownFields } from "../../../src/client/start-check.ts";
import { authoring, DESCRIPTION } from "../../scaffold/author/support.ts";

const NEW = ["new", "helper", "--description", DESCRIPTION];
const FILE = ".claude/agents/helper.md";

test("a name and a description are enough", async () => {
  const repo = authoring();
  expect((await repo.cli(NEW)).exitCode).toBe(0);
  expect((await repo.agent("helper")).frontmatter.data).toEqual({
    name: "helper",
    description: DESCRIPTION,
    tools: "Read, Grep, Glob",
  });
  expect(repo.read(FILE)).toMatch(/## Steps.*## Report/s);
  expect((await repo.json(NEW)).files).toEqual([]);
});

test("every field has a flag", async () => {
  const repo = authoring({
    "hooks.json": '\uFEFF{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}\r\n',
  });
  const flags = `--tools Read --tools mcp__db --disallowed-tools Bash --model opus --effort high --permission-mode plan
    --max-turns 7 --skills a,b --mcp-servers db --hooks hooks.json --memory local --background --isolation worktree
    --omit-claude-md --color cyan --initial-prompt Go --cache-ttl 1h --prompt-file -`;
  expect((await repo.cli([...NEW, ...flags.split(/\s+/)], { input: "\uFEFFOne.\r\nTwo.\r\n" })).stderr).toBe(
    "",
  );
  const { fields, hooks, ignored, prompt } = await repo.agent("helper");
  expect(ownFields(fields)).toEqual({
    tools: ["Read", "mcp__db"],
    disallowedTools: ["Bash", "PowerShell"],
    model: "opus",
    effort: "high",
    permissionMode: "plan",
    maxTurns: 7,
    skills: ["a", "b"],
    mcpServers: ["db"],
    memory: "local",
    background: true,
    isolation: "worktree",
    omitClaudeMd: true,
    color: "cyan",
    initialPrompt: "Go",
    experimental: { cacheTtl: "1h" },
  });
  expect([hooks.map(({ event }) => event), ignored, prompt()]).toEqual([
    ["Stop", "PreToolUse", "PreToolUse"],
    [],
    "One.\nTwo.",
  ]);
  expect(repo.git("check-ignore", ".claude/agent-memory-local/helper/MEMORY.md")).not.toBe("");
  expect(await repo.faults()).toEqual([]);
});

test.each([
  [["new", "helper"], "--description"],
  [["new", "--description", "x"], "a name"],
  [[...NEW, "--prompt-file", "none.md"], "--prompt-file"],
  [[...NEW, "--prompt-file", "/dev/zero"], "over 900 KiB"],
  [[...NEW, "--prompt-file", "-", "--prompt", "x"], "Both"],
  [["reviewer", "--model", "opsu"], '"opus"'],
])("%j is wrong usage", async (args, cause) => {
  const repo = authoring({});
  expect(await repo.cli(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  expect(repo.snapshot()).toEqual({});
});

test.each(["../x", "a/b", "/tmp/x", "a\\b", ".", "", "A", "a b", "a;id", "a\n", "x".repeat(65)])(
  "%j is no name",
  async (name) => {
    await expect(authoring().create(name)).rejects.toMatchObject({ code: "invalid-name" });
  },
);

test.each(["123", "true", "null", "1e3", "a---b", "constructor", "__proto__"])(
  "%j is a name, and is held",
  async (name) => {
    const repo = authoring();
    await repo.create(name, { tools: "Bash(ls)" });
    expect((await repo.agent(name)).hooks).toHaveLength(1);
    expect(repo.guards(name)["readonly-shell"].allow).toEqual(["ls"]);
    expect((await repo.update()).changes).toEqual([]);
  },
);

test("an agent is replaced only with --force, by new or from the catalog", async () => {
  const repo = authoring({ [FILE]: "---\nname: helper\ndescription: Mine.\n---\nMine.\n" });
  await expect(repo.create("helper")).rejects.toThrow("is not ours");
  await repo.create("planner", { prompt: "Mine." });
  await expect(repo.create("planner", { prompt: "Other." })).rejects.toThrow("already an agent");
  await expect(repo.add("planner")).rejects.toThrow("Another agent");
  await repo.create("planner", { prompt: "Other.", force: true });
  expect((await repo.agent("planner")).prompt()).toBe("Other.");
});

test("the same flags adjust a catalog agent, and last", async () => {
  const repo = authoring();
  for (const args of [["reviewer", "--model", "opus"], ["reviewer"], ["update"]])
    expect((await repo.cli(args)).stderr).toBe("");
  expect((await repo.agent("code-reviewer")).fields.model).toBe("opus");
});
