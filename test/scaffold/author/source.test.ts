import { expect, test } from "vitest";
import { START_CHECK } from "../../../src/client/start-check.ts";
import { authoring } from "./support.ts";

const own = (lines) => ({
  ".claude/agents/old.md": `---\nname: old\ndescription: Use it.\n${lines}\n---\nHelp.\n`,
});
const outcome = async (repo, agent, command) =>
  (await repo.json(["try", "--agent", agent, "--", command])).outcome;

test("a copy of a catalog agent is held under its own name", async () => {
  const repo = authoring();
  await repo.create("second", { from: "reviewer", model: "opus" });
  expect(await outcome(repo, "second", "git push")).toBe("block");
  expect(repo.exists(".claude/agents/code-reviewer.md")).toBe(false);
  expect((await repo.create("second", { from: "reviewer", model: "opus" })).changes).toEqual([]);
});

test("a copy has its source's policy as edited, and the hooks that were added to it", async () => {
  const repo = authoring();
  await repo.add("reviewer");
  await repo.cli(["hook", "protect-secrets", "--agent", "reviewer"]);
  await repo.cli(["hook", "no-prod", "--new", "--agent", "reviewer"]);
  repo.write(
    ".claude/hooks/readonly-shell.policy.json",
    '{"agents": {"code-reviewer": {"allow": ["ls"], "deny": [], "readers": false}}}',
  );
  await repo.create("second", { from: "reviewer" });
  expect(repo.guards("second")["readonly-shell"]).toEqual({ allow: ["ls"], deny: [], readers: false });
  expect((await repo.agent("second")).hooks.map(({ attachment }) => attachment.agent)).toEqual(
    Array(3).fill("second"),
  );
  expect((await repo.create("second", { from: "reviewer" })).changes).toEqual([]);
});

test("a personal agent's guard comes into the project with it", async () => {
  const repo = authoring();
  await repo.cli(["new", "log", "--scope", "user", "--description", "Use it.", "--tools", "Bash(git log *)"]);
  for (const name of ["shared", "log"]) {
    expect((await repo.cli(["new", name, "--from", "log"])).stderr).toBe("");
    expect(repo.guards(name)["readonly-shell"].allow).toEqual(["git log *"]);
  }
  expect(await outcome(repo, "shared", "ls")).toBe("block");
});

test("a plugin's guard comes with its agent, and a field that the plugin cannot set does not", async () => {
  const repo = authoring();
  await repo.create("log", { tools: "Bash(git log *)" });
  const { files } = await repo.json(["export", "--to", "plugin"]);
  const agentFile = files.map(({ path }) => path).find((path) => path.endsWith("agents/log.md"));
  repo.write(
    agentFile,
    repo.read(agentFile).replace("\ntools:", "\npermissionMode: bypassPermissions\ntools:"),
  );
  const installPath = repo.path(agentFile.replace("/agents/log.md", ""));
  const { name } = JSON.parse(repo.read(agentFile.replace("agents/log.md", ".claude-plugin/plugin.json")));
  await repo.remove("log");
  const plugins = { [`${name}@shop`]: [{ scope: "user", installPath, version: "1" }] };
  repo.write("~/.claude/plugins/installed_plugins.json", JSON.stringify({ version: 2, plugins }));
  repo.write("~/.claude/plugins/known_marketplaces.json", '{"shop": {"source": {"source": "github"}}}');
  repo.write("~/.claude/settings.json", JSON.stringify({ enabledPlugins: { [`${name}@shop`]: true } }));
  expect((await repo.cli(["new", "copy", "--from", `${name}:log`])).stderr).toBe("");
  expect(repo.guards("copy")["readonly-shell"]).toEqual({ allow: ["git log *"], deny: [], readers: false });
  expect((await repo.agent("copy")).fields).toEqual({ tools: ["Bash", "PowerShell"], ...START_CHECK.fields });
});

test("a source's patterns are made true, and its bans stay as wide as they were", async () => {
  const repo = authoring(
    own("tools: Read, MultiEdit, Write, Bash(git diff:*)\ndisallowedTools: Write(src/**)"),
  );
  await repo.create("copy", { from: "old" });
  expect((await repo.agent("copy")).fields).toEqual({
    ...START_CHECK.fields,
    tools: ["Read", "Write", "Bash", "PowerShell"],
    disallowedTools: ["Write"],
  });
  expect(repo.guards("copy")["readonly-shell"].allow).toEqual(["git diff *"]);
});

test("a hook of the user's own is copied, unless it goes by the old name", async () => {
  const hooks = {
    PreToolUse: [
      { matcher: "Bash", hooks: [{ type: "command", command: 'sh "$CLAUDE_PROJECT_DIR"/bin/guard.sh' }] },
    ],
  };
  const repo = authoring({ ...own(`hooks: ${JSON.stringify(hooks)}`), "bin/guard.sh": "exit 2\n" });
  await repo.create("copy", { from: "old" });
  expect((await repo.agent("copy")).frontmatter.data.hooks).toEqual(hooks);
  expect((await repo.cli(["new", "mine", "--from", "old", "--scope", "user"])).stderr).toContain(
    "belongs to this project",
  );
  repo.write("bin/guard.sh", '[ "$(jq -r .agent_type)" != old ] || exit 2\n');
  await expect(repo.create("other", { from: "old" })).rejects.toThrow("guard.sh goes by the name old");
});

test.each([
  ["reveiwer", 'Did you mean "reviewer"'],
  ["general-purpose", "built in"],
  ["old", "skips"],
])("--from %s is refused", async (from, cause) => {
  await expect(authoring(own("hooks: []")).create("a", { from })).rejects.toThrow(cause);
});
