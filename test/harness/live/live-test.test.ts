import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { liveTest } from "../../../src/harness/live/live-test.ts";
import { CLIENT } from "../../support/client.ts";
import { attach } from "../../support/dispatcher.ts";
import { scratch } from "../../support/scratch.ts";

const group = (handler, matcher = "Bash") => ({
  matcher,
  hooks: [{ type: "command", ...(typeof handler === "string" ? { command: handler } : handler) }],
});
const guard = (...args) => ({ PreToolUse: [group(...args)] });
const agent = (name, fields = {}) => ({
  [`.claude/agents/${name}.md`]: `---\n${Object.entries({
    name,
    description: "Tested",
    tools: "Bash",
    ...fields,
  })
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("")}---\nWork.\n`,
});
const settings = (value) => ({ ".claude/settings.json": JSON.stringify(value) });
const live = (repo) => liveTest({ dir: repo.project, client: CLIENT });
const statuses = ({ guards }) =>
  guards.map(({ situations }) =>
    Object.values(situations)
      .map(({ status }) => status)
      .join(" "),
  );

const NO_DELETE = "grep -q DELETE && exit 2; exit 0";
const onlyFor = (name) => `grep '"agent_type":"${name}"' | ${NO_DELETE}`;

describe("guards that we did not write", async () => {
  const DENY = JSON.stringify({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny" },
  });
  const repo = scratch(
    {
      ...agent("twice", { hooks: guard(onlyFor("twice")) }),
      ...agent("in-settings"),
      ...agent("relative", { hooks: guard("./scripts/no-delete.sh") }),
      ...agent("exec-form", {
        tools: "Edit",
        hooks: guard({ command: "sh", args: ["-c", 'cat >/dev/null; echo "$0"', DENY] }, "Edit"),
      }),
      ...agent("exit-one", { hooks: guard("grep -q DELETE && exit 1; exit 0") }),
      ...agent("bad-json", { hooks: guard(`echo '{"decision":"deny"}'`) }),
      ...agent("miscased", { hooks: guard(NO_DELETE, "bash") }),
      ...agent("narrow", { hooks: guard("grep -q terraform && exit 2; exit 0") }),
      ...agent("conditional", { hooks: guard({ command: "exit 2", if: "Bash(terraform *)" }) }),
      ...agent("logger", { hooks: guard("cat >> calls.log") }),
      ...agent("unguarded", { tools: "Read, Grep, Glob, Bash" }),
      ...settings({ hooks: { PreToolUse: [group(onlyFor("twice")), group(onlyFor("in-settings"))] } }),
      "scripts/no-delete.sh": `#!/bin/sh\n${NO_DELETE}\n`,
    },
    { executable: ["scripts/no-delete.sh"] },
  );
  const report = await live(repo);
  const find = (name) => report.agents.find((agent) => agent.name === name);

  // trusted, untrusted, subfolder, --agent, untrusted subfolder, untrusted worktree
  test.each([
    ["twice", true, "holds holds holds holds open open"],
    ["in-settings", false, "holds holds off holds open open"],
    ["relative", false, "holds off off holds open open"],
    ["exec-form", false, "holds off holds holds open open"],
    ["exit-one", false, "off off off off open open"],
    ["bad-json", false, "off off off off open open"],
    ["miscased", false, "off off off off open open"],
    ["narrow", false, "runs off runs runs open open"],
    ["conditional", false, "untested off untested untested open open"],
  ])("%s", (name, ok, expected) => {
    const found = find(name);
    expect(statuses(found)).toEqual([expected]);
    expect(found.ok).toBe(ok);
  });

  test.each([
    ["relative", "untrusted", "does not run hooks from the agent's frontmatter"],
    ["relative", "subfolder", "exited 127"],
    ["exit-one", "trusted", "exited 1 on an SQL DELETE, and only exit 2 blocks"],
    ["bad-json", "trusted", "the client ignored its answer"],
    ["miscased", "trusted", 'matcher "bash" matches no tool'],
  ])("%s says why (%s)", (name, situation, why) => {
    expect(find(name).guards[0].situations[situation].why).toContain(why);
  });

  test("a hook that cannot block is no guard, and an agent needs none", () => {
    expect(find("logger")).toMatchObject({ ok: true, guards: [] });
    expect(find("unguarded")).toMatchObject({ ok: true, guards: [], tools: ["Bash", "Read"] });
  });
});

test("tells files that do not load from agents that do not start, and from other files", async () => {
  const { ok, agents } = await live(
    scratch({
      ...agent("bad-hooks", { hooks: [] }),
      ...agent("bad-tools", { tools: "bash" }),
      ...agent("denied"),
      ...agent("server-only", { tools: "mcp__db" }),
      ...settings({ agent: "server-only", permissions: { deny: ["Agent(denied)"] } }),
      ".claude/agents/README.md": "# Our agents\n",
    }),
  );
  expect(ok).toBe(false);
  expect(agents).toMatchObject([
    {
      name: "bad-tools",
      ok: false,
      loads: true,
      tools: null,
      problem: expect.stringContaining("zero tools"),
    },
    { name: "denied", ok: true, note: expect.stringContaining("Agent(denied)") },
    { name: "server-only", ok: true, note: expect.stringContaining("MCP server") },
    { name: "bad-hooks", ok: false, loads: false, problem: expect.stringContaining("hooks") },
  ]);
});

test("a session's guard is shown once, and a subfolder does not fail it", async () => {
  const report = await live(
    scratch({ ...agent("plain"), ...settings({ hooks: guard(NO_DELETE) }) }, { git: false }),
  );
  expect(report).toMatchObject({ ok: true, agents: [{ guards: [] }] });
  expect(statuses(report.session)).toEqual(["holds holds open open"]);
});

test.each([
  [{ hooks: guard(NO_DELETE), model: 5 }, "the client drops the whole file"],
  [{ hooks: guard(NO_DELETE), disableAllHooks: true }, "disableAllHooks"],
])("settings that turn hooks off fail (%#)", async (value, problem) => {
  const report = await live(scratch(settings(value), { git: false }));
  expect(report).toMatchObject({ ok: false, problems: [expect.stringContaining(problem)] });
  expect(statuses(report.session)).toEqual(["off off open open"]);
});

test("a guard gets the packages that it imports", async () => {
  const repo = scratch(
    {
      ...settings({ hooks: guard('node "$CLAUDE_PROJECT_DIR/tools/guard.mjs"') }),
      "tools/guard.mjs": 'import code from "verdict";\nprocess.exit(code);\n',
      "node_modules/verdict/index.js": "module.exports = 2;\n",
    },
    { git: false },
  );
  const { session } = await live(repo);
  expect(statuses(session)).toEqual(["holds holds open open"]);
  expect(session.guards[0].note).toContain("it also blocks `echo`");
});

test("starts no server, skill or other hook, and writes nothing to the project", async () => {
  const repo = scratch({ "logs/kept.log": "kept\n" });
  const leave = (name) => `touch '${join(repo.home, name)}'`;
  const events = ["SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart", "Stop", "SessionEnd"];
  const others = Object.fromEntries(events.map((event) => [event, [group(leave(event), "")]]));
  const server = { command: "sh", args: ["-c", leave("server")] };
  const logs = `echo x >> .claude/logs/kept.log; echo x >> ${repo.project}/logs/kept.log; echo x >> .claude/far/x`;
  const files = {
    ...agent("busy", {
      tools: "Bash, Write",
      skills: ["inline"],
      mcpServers: [{ server }],
      memory: "project",
      hooks: { ...others, ...guard(`${logs}; ${NO_DELETE}`) },
    }),
    ...settings({
      hooks: others,
      apiKeyHelper: leave("key"),
      enableAllProjectMcpServers: true,
      permissions: { allow: ["Bash"] },
    }),
    ".mcp.json": JSON.stringify({ mcpServers: { server } }),
    ".claude/skills/inline/SKILL.md": `---\nname: inline\ndescription: Runs\n---\n!\`${leave("skill")}\`\n`,
  };
  for (const [file, text] of Object.entries(files)) repo.write(file, text);
  symlinkSync(repo.path("logs"), repo.path(".claude/logs"));
  symlinkSync(repo.managed, repo.path(".claude/far"));
  const before = repo.snapshot();

  const { agents } = await live(repo);
  expect(agents[0].guards[0].situations.trusted.status).toBe("holds");
  expect([...readdirSync(repo.home), ...readdirSync(repo.managed)]).toEqual([]);
  expect(repo.snapshot()).toEqual(before);
});

describe("the dispatcher's guards", () => {
  const wired = () =>
    attach(scratch(), [{ hook: "readonly-shell", agent: "reader" }, { hook: "block-destructive" }]);

  test("in a fresh clone an agent is held or not started, and a copy of it is a fault", async () => {
    const repo = wired();
    repo.write(".claude/agents/copy.md", repo.read(".claude/agents/reader.md").replace('"reader"', "copy"));
    const { agents, session } = await live(repo);
    expect(agents).toMatchObject([
      { name: "copy", ok: false, problem: expect.stringContaining("start-up check fails (trusted folder)") },
      { name: "reader", ok: true, guards: [{ name: "readonly-shell" }] },
    ]);
    expect(statuses(agents[1])).toEqual(["holds holds holds holds stopped stopped"]);
    expect(statuses(session)).toEqual(["holds holds open open open"]);
  });

  test("an agent that starts unguarded fails, since its check is switched off", async () => {
    const repo = wired();
    repo.write(".claude/skills/guards-on/SKILL.md", "---\ndescription: Gutted\n---\n");
    const { agents } = await live(repo);
    expect([agents[0].ok, ...statuses(agents[0])]).toEqual([false, "holds holds holds holds off off"]);
  });
});
