import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findAgent, isHookOn, loadSetup } from "../../src/client/load.ts";
import { runClient } from "../support/client.ts";
import { scratch } from "../support/scratch.ts";

const agent = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nBody\n`;
const deny = (name, more) => JSON.stringify({ permissions: { deny: [`Agent(${name})`] }, ...more });
const load = (repo, options) => loadSetup({ dir: repo.project, env: repo.env, ...options });
const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "true" }] }] };

/** The agents on offer, as `name=description` or a built-in's bare name, which the real client must confirm. */
async function offered(repo, { dir = repo.project, agentsJson, pluginDirs = [] } = {}) {
  const { agents } = await load(repo, { dir, agentsJson, pluginDirs });
  const active = agents.filter((agent) => agent.active);
  const args = [
    ...(agentsJson ? ["--agents", agentsJson] : []),
    ...pluginDirs.flatMap((folder) => ["--plugin-dir", folder]),
  ];
  const { main } = await runClient(repo, [], { cwd: dir, args });
  const listed = [...(main.listing ?? "").matchAll(/^- (\S+): (.*) \(Tools: /gm)];
  expect(active.map(({ name }) => name).sort()).toEqual(listed.map(([, name]) => name).sort());
  return active.map(({ name, description, source }) => {
    if (source === "built-in") return name;
    expect(main.listing).toContain(`- ${name}: ${description} (`);
    return `${name}=${description}`;
  });
}

const custom = (names) => names.filter((name) => name.includes("=")).sort();

describe("as the real client does", () => {
  test("--agents beats project, project beats user, and a skipped file lets the next through", async () => {
    const repo = scratch({
      ".claude/agents/a.md": agent("a", "project"),
      ".claude/agents/b.md": agent("b", "first"),
      ".claude/agents/z/b.md": agent("b", "last"),
      ".claude/agents/c.md": agent("c", ""),
      ".claude/agents/e.md": agent("Explore", "mine"),
      "~/.claude/agents/b.md": agent("b", "user"),
      "~/.claude/agents/c.md": agent("c", "user"),
    });
    const agentsJson = JSON.stringify({ a: { description: "cli", prompt: "p" } });
    expect(custom(await offered(repo, { agentsJson }))).toEqual([
      "Explore=mine",
      "a=cli",
      "b=last",
      "c=user",
    ]);
  });

  test("a start in a subfolder reads agents up to the git root, but not the root's settings.json", async () => {
    const repo = scratch({
      "../.claude/agents/up.md": agent("up", "outside"),
      ".claude/agents/a.md": agent("a", "root"),
      ".claude/agents/b.md": agent("b", "root"),
      ".claude/settings.json": deny("Plan"),
      ".claude/settings.local.json": deny("Explore"),
      "sub/.claude/agents/a.md": agent("a", "sub"),
    });
    const names = await offered(repo, { dir: repo.path("sub") });
    expect(custom(names)).toEqual(["a=sub", "b=root"]);
    expect([names.includes("Plan"), names.includes("Explore")]).toEqual([true, false]);
  });

  test("a worktree without agents borrows its main checkout's", async () => {
    const repo = scratch({ ".claude/agents/a.md": agent("a", "main") });
    repo.git("commit", "--allow-empty", "-qm", "Start");
    repo.git("worktree", "add", "-q", "../tree");
    expect(custom(await offered(repo, { dir: join(repo.root, "tree") }))).toEqual(["a=main"]);
  });

  test("links are followed, and loops passed over", async () => {
    const repo = scratch({
      "elsewhere/a.md": agent("a", "linked"),
      ".claude/agents/b.md": agent("a", "own"),
    });
    symlinkSync(repo.path("elsewhere"), repo.path(".claude/agents/z"));
    symlinkSync(".", repo.path(".claude/agents/loop"));
    expect(custom(await offered(repo))).toEqual(["a=linked"]);
  });

  test.each([
    [{ name: "p" }, ["p:a=top", "p:s:b=nested"]],
    [{ name: "p", agents: ["./more/c.md"] }, ["p:c=listed"]],
    [{ name: "p", agents: ["more/c.md"] }, []],
    [{}, []],
  ])("a plugin with the manifest %j", async (manifest, expected) => {
    const repo = scratch({
      "plugin/.claude-plugin/plugin.json": JSON.stringify(manifest),
      "plugin/agents/a.md": agent("a", "top"),
      "plugin/agents/s/b.md": agent("b", "nested"),
      "plugin/more/c.md": agent("c", "listed"),
    });
    expect(custom(await offered(repo, { pluginDirs: [repo.path("plugin")] }))).toEqual(expected);
  });

  test.each([
    [{}, ["p:a=source"]],
    [{ "p@m": false }, []],
  ])("an installed plugin, with %j in the project", async (enabledPlugins, expected) => {
    const repo = scratch({
      "~/m/.claude-plugin/marketplace.json": JSON.stringify({
        name: "m",
        owner: { name: "o" },
        plugins: [{ name: "p", source: "./p" }],
      }),
      "~/m/p/agents/a.md": agent("a", "source"),
      "~/copy/agents/a.md": agent("a", "copy"),
      "~/.claude/settings.json": JSON.stringify({ enabledPlugins: { "p@m": true } }),
      ".claude/settings.json": JSON.stringify({ enabledPlugins }),
    });
    const [path, installPath] = [repo.path("~/m"), repo.path("~/copy")];
    const marketplace = {
      source: { source: "directory", path },
      installLocation: path,
      lastUpdated: new Date(),
    };
    repo.write("~/.claude/plugins/known_marketplaces.json", JSON.stringify({ m: marketplace }));
    repo.write(
      "~/.claude/plugins/installed_plugins.json",
      JSON.stringify({ version: 2, plugins: { "p@m": [{ scope: "user", installPath, version: "1" }] } }),
    );
    expect(custom(await offered(repo))).toEqual(expected);
  });

  test.each([
    [".claude/settings.json", "CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS", 3],
    ["~/.claude/settings.json", "CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS", 0],
  ])("%s setting %s leaves %i built-in agents", async (file, variable, count) => {
    expect(await offered(scratch({ [file]: JSON.stringify({ env: { [variable]: "1" } }) }))).toHaveLength(
      count,
    );
  });

  // The client applies this key while it reads the agent folders, and heeds it only if they take longer.
  test("a project's setting cannot be relied on to remove the built-in agents, so all count", async () => {
    const env = { CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS: "1" };
    const repo = scratch({ ".claude/settings.json": JSON.stringify({ env }) });
    const active = (await load(repo)).agents.flatMap(({ name, active }) => (active ? name : [])).sort();
    expect(active).toHaveLength(5);
    expect((await runClient(repo)).agents.sort()).toBeOneOf([active, []]);
  });

  test.each([
    [{ hooks: [] }, true],
    [{ theme: 5, hooks: { Stop: [1], preToolUse: hooks.PreToolUse } }, true],
    [{ hooks: hooks.PreToolUse }, false],
    [{ Hooks: hooks }, false],
    [{ cleanupPeriodDays: 0 }, false],
    [{ sandbox: { enabled: "yes" } }, false],
    [{ statusLine: { command: "true" } }, false],
  ])("settings with %j are in force: %s", async (settings, inForce) => {
    const names = await offered(scratch({ ".claude/settings.json": deny("Plan", settings) }));
    expect(names.includes("Plan")).toBe(!inForce);
  });
});

describe("managed settings", () => {
  const files = {
    "../managed/.claude/agents/a.md": agent("a", "managed"),
    "../managed/managed-settings.json": JSON.stringify({ hooks }),
    "~/.claude/agents/u.md": agent("u", "user"),
    "~/.claude/settings.json": JSON.stringify({ disableAllHooks: true }),
    ".claude/agents/a.md": agent("a", "project"),
    ".claude/settings.json": JSON.stringify({ hooks, disableAllHooks: false }),
  };

  test("win, and keep their hooks under a user's disableAllHooks", async () => {
    const setup = await load(scratch(files));
    expect(findAgent(setup, "a").source).toBe("managed");
    expect(setup.hooks.map((hook) => [hook.origin.source, isHookOn(setup, hook)])).toEqual([
      ["project", false],
      ["managed", true],
    ]);
  });

  test("can allow their own hooks only", async () => {
    const only = JSON.stringify({ hooks, allowManagedHooksOnly: true });
    const setup = await load(
      scratch({ ...files, "~/.claude/settings.json": "{}", "../managed/managed-settings.json": only }),
    );
    expect(setup.hooks.filter((hook) => isHookOn(setup, hook))).toMatchObject([
      { origin: { source: "managed" } },
    ]);
  });

  test("are left out with the other personal sources", async () => {
    const setup = await load(scratch(files), { personal: false });
    expect(new Set([...setup.agents, ...setup.settings].map(({ source }) => source))).toEqual(
      new Set(["built-in", "project"]),
    );
    expect(setup.hooksDisabledBy).toBeUndefined();
  });
});

test.each([
  [true, false, undefined, "user"],
  [true, undefined, false, undefined],
  [false, true, undefined, "project"],
  [false, true, false, undefined],
  [undefined, false, true, "local"],
])(
  "disableAllHooks: user %s, project %s, local %s is decided by %s",
  async (user, project, local, source) => {
    const repo = scratch({
      "~/.claude/settings.json": JSON.stringify({ disableAllHooks: user }),
      ".claude/settings.json": JSON.stringify({ disableAllHooks: project }),
      ".claude/settings.local.json": JSON.stringify({ disableAllHooks: local }),
    });
    expect((await load(repo)).hooksDisabledBy?.source).toBe(source);
  },
);
