import { describe, expect, it } from "vitest";
import { bash, delegate, runClient, write } from "../../support/client.ts";
import { scratch } from "../../support/scratch.ts";

const TOKEN = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;

function entry(cwd, command, more = {}) {
  const content = [{ type: "tool_use", id: "toolu_1", name: "Bash", input: { command } }];
  return JSON.stringify({ type: "assistant", uuid: crypto.randomUUID(), cwd, message: { content }, ...more });
}

const folderOf = (cwd) => `projects/${cwd.replace(/[^a-zA-Z0-9]/g, "-")}`;
const record = (repo, lines, { cwd = repo.project, name = "session" } = {}) =>
  repo.write(`~/.claude/${folderOf(cwd)}/${name}.jsonl`, `${lines.join("\n")}\n`);
const summary = ({ causes }) =>
  causes.map(({ effect, rule, hook, examples }) => [
    effect,
    rule ?? hook,
    ...examples.map(({ call }) => call),
  ]);

describe("replay", { timeout: 120_000 }, () => {
  it("judges what the real client wrote, by caller, and its offers allow the calls", async () => {
    const repo = scratch({
      ".claude/agents/helper.md": "---\nname: helper\ndescription: Helps\n---\nHelp.\n",
    });
    const steps = [bash("touch own"), bash("git tag v1"), write(repo.path("vendor/a.js"))];
    await runClient(repo, [...steps, delegate("helper", [bash("ls"), bash("touch sub")])]);
    await runClient(repo, [bash("touch main")], { agent: "helper" });
    await repo.shell(`rm own sub main
      create-agent hook readonly-shell --agent helper
      create-agent rule no-tags --command 'git tag *' --except 'git tag --list'
      create-agent rule vendored --path 'vendor/**' --ask`);
    const files = () => [repo.snapshot(), repo.snapshot(repo.path("~/.claude"))];
    const before = files();
    const result = await repo.json(["replay"]);
    expect(files()).toEqual(before);
    expect(result).toMatchObject({ transcripts: 3, calls: 7, stopped: 4, skippedLines: 0 });
    expect(summary(result).sort()).toEqual([
      ["ask", "vendored", repo.path("vendor/a.js")],
      ["block", "no-tags", "git tag v1"],
      ["block", "readonly-shell", "touch main"],
      ["block", "readonly-shell", "touch sub"],
    ]);

    expect((await repo.shell(result.causes.map(({ allow }) => allow).join(" && "))).exitCode).toBe(0);
    expect(await repo.json(["replay"])).toMatchObject({ calls: 7, stopped: 0 });
    expect(repo.read(".claude/hooks/house-rules/no-tags.json")).toContain("git tag --list");
  });

  it("judges a PowerShell call as PowerShell", async () => {
    const repo = scratch();
    await repo.shell("create-agent rule vendored --path 'vendor/**'");
    const commands = ["Get-Content vendor\\a.js", "'x' | Out-File vendor\\a.js"];
    record(
      repo,
      commands.map((command) => entry(repo.project, command).replace('"Bash"', '"PowerShell"')),
    );
    expect(summary(await repo.json(["replay"]))).toEqual([["block", "vendored", commands[1]]]);
  });

  it("stops an agent's change to its guard through a tool that the guard is not for", async () => {
    const repo = scratch({
      ".claude/agents/helper.md": "---\nname: helper\ndescription: Helps\n---\nHelp.\n",
    });
    await repo.shell("create-agent hook write-scope --agent helper");
    const commands = ["touch notes.txt", "rm -r .claude/hooks/agents/helper"];
    const asHelper = JSON.stringify({ type: "agent-setting", agentSetting: "helper" });
    record(repo, [asHelper, ...commands.map((command) => entry(repo.project, command))]);
    expect(summary(await repo.json(["replay"]))).toEqual([["block", "write-scope", commands[1]]]);
  });

  it("goes by the branch of the time, and runs no rule's check", async () => {
    const repo = scratch();
    repo.git("commit", "--allow-empty", "-qm", "Start");
    await repo.shell(
      "create-agent rule protect-branch; create-agent rule checked --command 'make *' --unless 'touch ran'",
    );
    record(repo, [
      entry(repo.project, "git commit -m fix", { gitBranch: "fix" }),
      entry(repo.project, "git commit -m direct", { gitBranch: "main" }),
      entry(repo.project, "make all"),
    ]);
    expect(summary(await repo.json(["replay"]))).toEqual([
      ["block", "protect-branch", "git commit -m direct"],
      ["check", "checked", "make all"],
    ]);
    expect(repo.exists("ran")).toBe(false);
  });

  it("skips damage, copies, old calls and other projects, and masks secrets", async () => {
    const repo = scratch();
    await repo.cli(["hook", "block-destructive"]);
    const push = entry(repo.project, `git push --force https://me:${TOKEN}@example.com/r.git`);
    const old = entry(repo.project, "git reset --hard", { timestamp: "2001-01-01T00:00:00Z" });
    record(repo, [`\uFEFF${push}\r`, push.slice(0, -9), "\0\0", "", "[]", old, "x".repeat(65 * 2 ** 20)]);
    record(repo, [push], { name: "fork" });
    record(repo, [entry(`${repo.project}-other`, "rm -rf /")], { cwd: `${repo.project}-other` });
    record(repo, [entry(repo.path("app"), "ls")], { cwd: repo.path("app") });
    const [json, text] = await Promise.all([repo.json(["replay", "--days", "30"]), repo.cli(["replay"])]);
    expect(json).toMatchObject({ calls: 2, stopped: 1, skippedLines: 4 });
    expect(text.stdout).toContain("2 of 3 calls");
    expect(text.stdout + JSON.stringify(json)).not.toContain(TOKEN.slice(4, 14));
  });

  it("names other people's hooks, and runs them only when asked", async () => {
    const command = 'echo >> "$HOME/asked"; grep -q deploy && { echo No. >&2; exit 2; }; exit 0';
    const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] };
    const repo = scratch({ ".claude/settings.json": JSON.stringify({ hooks }) });
    const lines = ["deploy", "deploy", "ls"].map((each) => entry(repo.project, each));
    repo.write(`~/elsewhere/${folderOf(repo.project)}/session.jsonl`, lines.join("\n"));
    const env = { CLAUDE_CONFIG_DIR: repo.path("~/elsewhere") };
    expect(await repo.json(["replay"], { env })).toMatchObject({
      calls: 3,
      stopped: 0,
      notes: [expect.stringContaining("--run-hooks")],
    });
    expect(repo.exists("~/asked")).toBe(false);
    expect((await repo.json(["replay", "--run-hooks"], { env })).causes).toMatchObject([{ count: 2 }]);
    expect(repo.read("~/asked")).toBe("\n\n");
  });

  it("cuts off a rule that never ends, and goes on with the next call", async () => {
    const repo = scratch();
    await repo.cli(["rule", "slow", "--content", "^(a+)+$"]);
    const lines = ["ls", `echo ${"a".repeat(60)}! > a.txt`, "ls -l", "echo a > b.txt"];
    record(
      repo,
      lines.map((command) => entry(repo.project, command)),
    );
    const { calls, causes } = await repo.json(["replay"]);
    expect(calls).toBe(4);
    expect(causes).toMatchObject([
      { reason: expect.stringContaining("no decision after 5 s") },
      { rule: "slow" },
    ]);
  });

  it("shows progress on a terminal", async () => {
    const repo = scratch();
    record(repo, [entry(repo.project, "ls")]);
    expect((await repo.shell("script -qec 'create-agent replay' /dev/null")).stdout).toContain(
      "0/1 transcripts",
    );
    expect((await repo.cli(["replay"])).stderr).toBe("");
  });
});
