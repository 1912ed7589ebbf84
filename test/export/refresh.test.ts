import { createHash } from "node:crypto";
import { check } from "prettier";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { agentText } from "./support.ts";

const TOOLS = ["codex", "copilot", "gemini", "opencode", "cursor"];
const THEIRS = {
  ".codex/hooks.json":
    '{\r\n\t"hooks": {\r\n\t\t"PreToolUse": [{ "hooks": [{ "type": "command", "command": "mine" }] }]\r\n\t}\r\n}\r\n',
  ".codex/config.toml": '\uFEFFmodel = "m"\r\n\r\n[features] # mine\r\napps = false\r\n',
  ".gemini/settings.json": '{\n  // mine\n  "ui": { "theme": "x" }\n}\n',
};

async function ran(repo, script) {
  const { exitCode, stdout, stderr } = await repo.shell(`set -e\n${script}`);
  expect(exitCode, stderr).toBe(0);
  return stdout.replace(/\s+/g, " ");
}

const exportTo = (tools) => tools.map((to) => `create-agent export --to ${to}`).join("\n");

test.each([
  ["a bare repo", {}],
  ["a repo with the user's own entries", THEIRS],
])(
  "remove leaves %s as it was",
  async (_, files) => {
    const repo = scratch(files);
    const before = repo.snapshot();
    await ran(repo, `create-agent reviewer\ncreate-agent rule protect-branch\n${exportTo(TOOLS)}`);
    const config = parse(repo.read(".codex/config.toml").trim());
    expect(config).toMatchObject({ web_search: "disabled", features: { unified_exec_tty: false } });
    expect(await ran(repo, "create-agent update --check")).toContain("Nothing to change");
    const written = Object.entries(repo.snapshot()).filter(
      ([file]) =>
        /^\.(codex|gemini|opencode|github)|exported/.test(file) &&
        /\.(js|json|md)$/.test(file) &&
        !files[file],
    );
    for (const [filepath, text] of written) expect(await check(text, { filepath }), filepath).toBe(true);

    await ran(repo, "create-agent remove reviewer");
    expect(Object.keys(repo.snapshot()).filter((file) => /reviewer|blank-/.test(file))).toEqual([]);
    expect(repo.read(".gemini/settings.json")).toContain("gemini.cjs");
    expect(repo.read(".codex/config.toml")).not.toContain("web_search");
    await ran(repo, "create-agent remove protect-branch");
    expect(repo.snapshot()).toEqual(before);
  },
  120_000,
);

test("update follows the agent, keeps edits and flags, and finds a plugin anywhere", async () => {
  const repo = scratch({ ".claude/agents/a.md": agentText({ tools: "Read, Bash" }) });
  await ran(
    repo,
    `create-agent hook protect-secrets
    create-agent export --to gemini
    create-agent export --to cursor --no-session-guards
    create-agent export --to copilot --no-session-guards
    create-agent export --to plugin --out tools/p
    echo Mine. >> .cursor/agents/a.md`,
  );
  repo.write(".claude/agents/a.md", agentText({ tools: "Read, Bash" }, "A new job."));
  expect((await repo.cli(["update", "--check"])).exitCode).toBe(1);
  expect(await ran(repo, "create-agent update")).toContain(".cursor/agents/a.md was edited, and is kept");
  for (const file of [".gemini/agents/a.md", ".github/agents/a.agent.md", "tools/p/agents/a.md"])
    expect(repo.read(file)).toContain("A new job.");
  expect(repo.read(".github/agents/a.agent.md")).toContain("- execute");
  expect(repo.read(".cursor/agents/a.md")).toContain("Mine.");

  expect((await repo.cli(["remove", "cursor"])).stderr).toContain("would lose work");
  await ran(repo, "create-agent remove gemini");
  expect([".gemini", ".claude/hooks/gemini.cjs"].filter(repo.exists)).toEqual([]);
}, 120_000);

test("an export of version 0.1 is brought under the guards, and an edited one outlives its agent", async () => {
  const repo = scratch();
  const stamped = (body) => {
    const text = `# Exported by create-agent (${"0".repeat(16)})\n${body}`;
    return text.replace(
      "0".repeat(16),
      createHash("sha256").update(text.trimEnd()).digest("hex").slice(0, 16),
    );
  };
  const old = (name) =>
    stamped(`name = "${name}"\ndescription = "d"\ndeveloper_instructions = """\nOld."""\n`);
  await ran(repo, "create-agent reviewer docs-writer");
  repo.write(".codex/agents/code-reviewer.toml", old("code-reviewer"));
  repo.write(".codex/agents/docs-writer.toml", `${old("docs-writer")}# mine\n`);
  expect(await ran(repo, "create-agent update")).toContain("Trust the two hooks");
  expect(repo.read(".codex/agents/code-reviewer.toml")).toContain("trust-the-hooks-first");
  expect(await ran(repo, "create-agent remove reviewer docs-writer")).toContain(
    "docs-writer.toml was edited",
  );
  expect(Object.keys(repo.snapshot()).filter((file) => file.includes("/"))).toEqual([
    ".codex/agents",
    ".codex/agents/docs-writer.toml",
  ]);
}, 120_000);

test("Codex needs --force where the user's own settings give an agent more, and update keeps to that", async () => {
  const repo = scratch({ ".codex/config.toml": 'web_search = "live"\n' });
  await ran(repo, "create-agent reviewer");
  expect((await repo.cli(["export", "--to", "codex"])).stderr).toContain("code-reviewer: web search");
  await ran(repo, "create-agent export --to codex --force");
  expect(parse(repo.read(".codex/config.toml")).web_search).toBe("live");
  expect(await ran(repo, "create-agent update")).toBe("Nothing to change.");
}, 60_000);

test("the session's guards can be exported with no agent, and not into a broken file", async () => {
  const repo = scratch({ ".gemini/settings.json": "{ oops" });
  await ran(repo, "create-agent rule protect-branch");
  const before = repo.snapshot();
  expect((await repo.cli(["export", "--to", "gemini"])).stderr).toContain(
    "settings.json:1: it is not valid JSON",
  );
  expect(repo.snapshot()).toEqual(before);
  await ran(repo, "create-agent export --to codex");
  expect(repo.read(".codex/hooks.json")).toContain("codex.cjs");
}, 60_000);

test("a removed plugin leaves only what the user made theirs", async () => {
  const repo = scratch({ ".claude/agents/a.md": agentText({ tools: "Read" }) });
  const before = repo.snapshot();
  await ran(repo, exportTo(["plugin"]));
  expect((await repo.cli(["remove", "plugins"])).stderr).toContain('Did you mean "plugin"?');
  await ran(repo, "create-agent remove plugin");
  expect(repo.snapshot()).toEqual(before);

  const manifest = "plugins/team-agents/.claude-plugin/plugin.json";
  await ran(repo, exportTo(["plugin"]));
  repo.write(manifest, repo.read(manifest).replace("0.1.0", "2.0.0"));
  await ran(repo, "create-agent remove plugin");
  expect(repo.read(manifest)).toContain("2.0.0");
}, 60_000);

test("an exported file that is deleted by hand takes its blank, record and wiring along", async () => {
  const repo = scratch();
  await ran(repo, "create-agent reviewer");
  const before = repo.snapshot();
  await ran(
    repo,
    `${exportTo(["codex", "copilot"])}
    rm .codex/agents/code-reviewer.toml .github/agents/code-reviewer.agent.md
    create-agent update`,
  );
  expect(repo.snapshot()).toEqual(before);
}, 60_000);

test("update --check fails for an export that cannot be made again", async () => {
  const repo = scratch();
  await ran(
    repo,
    `create-agent reviewer\n${exportTo(["codex", "plugin Plan"])}\ncreate-agent update --check`,
  );
  repo.write(".codex/hooks.json", `// mine\n${repo.read(".codex/hooks.json")}`);
  const { exitCode, stdout } = await repo.cli(["update", "--check"]);
  expect(stdout).toContain("would run no guard");
  expect(exitCode).toBe(1);
}, 60_000);

test("each command that changes an agent or its hooks leaves no export behind", async () => {
  const repo = scratch({ "package.json": "{}" });
  await ran(repo, `create-agent test-writer\n${exportTo(["codex", "opencode", "plugin --out tools/p"])}`);
  for (const command of [
    "edit test-writer --description 'Writes tests. Use after a change.'",
    "hook protect-secrets --agent test-writer",
    "rule protect-branch",
    "stack --test 'make check'",
    "test-writer --force --effort high",
  ]) {
    expect(await ran(repo, `create-agent ${command}`), command).toMatch(/(created|updated) tools\/p\//);
    await ran(repo, "create-agent update --check");
  }
}, 120_000);

test("check --fix refreshes too, a dry run says so, and --force for an agent spares its edited export", async () => {
  const repo = scratch({ ".claude/agents/a.md": agentText({ tools: "Read, Grep", max_turns: 3 }) });
  await ran(repo, exportTo(["gemini"]));
  expect(await ran(repo, "create-agent check --fix")).toContain("updated .gemini/agents/a.md");
  const edit = "create-agent edit a --description 'Reads. Use always.'";
  expect(await ran(repo, `${edit} --dry-run`)).toContain("The exports to gemini would follow");
  expect(await ran(repo, `echo Mine. >> .gemini/agents/a.md\n${edit} --force`)).toContain(
    "was edited, and is kept",
  );
  expect(repo.read(".gemini/agents/a.md")).toContain("Mine.");
});
