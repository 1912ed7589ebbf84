import { describe, expect, test } from "vitest";
import { KIT } from "../../../src/hooks/kit.ts";
import { bash, delegate, runClient } from "../../support/client.ts";
import { cells, lacks } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";
import { STACKS } from "../../support/stacks.ts";

const MINE = ".claude/agents/team/mine.md";
const mine =
  "---\r\n# ours\r\nname: My Agent\r\ndescription: Helps. Use when asked.\r\ntools: Agent(Plan), Read, Write, Edit, Bash\r\n---\r\nHelp.\r\n";

async function expectSound(repo, ...flags) {
  const { findings } = await repo.json(["check", ...flags]);
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  const suite = await repo.cli(["test", ...flags]);
  expect(suite.exitCode, suite.stdout).toBe(0);
}

const CALLERS = [
  ["the session", []],
  ["an agent that the user wrote", ["--agent", "My Agent"]],
];

describe.each([...KIT.keys()].map((hook, index) => [hook, index]))("%s", (hook, index) => {
  test.each(cells(CALLERS, (_, at) => at === index % CALLERS.length))(
    "attaches to %s with passing cases, and comes off again",
    async (_, flags) => {
      const repo = scratch({
        ...STACKS.npm.files,
        [MINE]: hook === "limit-delegation" ? mine : mine.replace("Agent(Plan), ", ""),
      });
      const before = repo.snapshot();
      expect((await repo.cli(["hook", hook, ...flags])).stderr).toBe("");
      expect((await repo.json(["hook", hook, ...flags])).files).toEqual([]);
      await expectSound(repo);
      await repo.cli(["remove", hook]);
      expect(repo.snapshot()).toEqual(before);
    },
  );
});

test("--allow sets the policy, also of a guard that the agent came with", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  await repo.cli(["hook", "readonly-shell", "--agent", "reviewer", "--allow", "./report.sh *"]);
  await repo.cli(["hook", "write-scope", "--allow", "docs/**"]);
  expect(await repo.json(["try", "--agent", "code-reviewer", "--", "./report.sh a"])).toMatchObject({
    outcome: "pass",
  });
  expect(await repo.json(["try", "--tool", "Write", "--", "src/a.ts"])).toMatchObject({ outcome: "block" });
  expect((await repo.json(["update"])).files).toEqual([]);
  await expectSound(repo);
});

test("a guard that leaves the session still holds its agent, and no one else", async () => {
  const repo = scratch();
  await repo.cli(["debugger"]);
  const before = repo.snapshot();
  await repo.cli(["hook", "block-destructive"]);
  expect(await repo.json(["try", "--", "git reset --hard"])).toMatchObject({ outcome: "block" });
  await repo.cli(["remove", "block-destructive"]);
  expect(await repo.json(["try", "--", "git reset --hard"])).toMatchObject({ outcome: "pass" });
  const debuggerCall = ["try", "--agent", "debugger", "--", "git reset --hard"];
  expect(await repo.json(debuggerCall)).toMatchObject({ outcome: "block" });
  expect(Object.keys(repo.snapshot())).toEqual(Object.keys(before));
  expect(repo.read(".claude/settings.json")).not.toContain("onFailure");
});

test("a guard on the session as well as on its agent passes both sets of cases", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  await repo.cli(["hook", "readonly-shell"]);
  await expectSound(repo);
});

test("a personal hook is wired in the personal settings", async () => {
  const repo = scratch();
  await repo.cli(["hook", "protect-secrets", "--scope", "user"]);
  await expectSound(repo, "--scope", "user");
  expect((await runClient(repo, [bash("cat .env")])).main.results[0].text).toContain("protect-secrets:");
});

const WIRINGS = [
  ["--event", "UserPromptSubmit"],
  ["--event", "PostToolUse", "--matcher", "Write|Edit|NotebookEdit"],
  ["--matcher", "mcp__db__.*"],
];

describe.each([
  ["node", "cjs", "node", (text) => text.replace("if (call.runs", "missing(); if (call.runs")],
  ["bash", "sh", "bash", (text) => text.replace("local subject", "missing; local subject")],
  ["python", "py", "python3", (text) => text.replace("    subject =", "    missing()\n    subject =")],
  ["zx", "mjs", "bash", (text) => text.replace("grep -c", "missing -c")],
])("a new %s hook", (language, extension, program, breakIt) => {
  const script = `.claude/hooks/mine.${extension}`;
  const usualWiring = { node: 0, bash: 1, python: 2, zx: 0 }[language];

  test.skipIf(lacks(program))("holds its agent in the real client, and fails closed", async () => {
    const repo = scratch({ [MINE]: mine.replace("Agent(Plan), ", "") });
    await repo.cli(["hook", "mine", "--new", "--lang", language, "--agent", "My Agent"]);
    await expectSound(repo);
    const { main } = await runClient(
      repo,
      [delegate("My Agent", [bash("echo DO-NOT-TOUCH"), bash("echo fine")])],
      { trusted: false },
    );
    expect(main.results[0].subagent.results.map(({ isError }) => Boolean(isError))).toEqual([true, false]);

    const { execa } = await import("execa");
    for (const input of ["", '{"tool_input": {', "{}"]) {
      expect((await execa(repo.path(script), { input, reject: false })).exitCode, input).toBe(2);
    }
    repo.write(script, breakIt(repo.read(script)));
    expect(await repo.json(["try", "--agent", "My Agent", "--", "ls"])).toMatchObject({ outcome: "block" });
  });

  test.skipIf(lacks(program)).each(cells(WIRINGS, (_, at) => at === usualWiring))(
    "passes its cases with %s %s",
    async (...flags) => {
      const repo = scratch();
      await repo.cli(["hook", "mine", "--new", "--lang", language, ...flags]);
      await expectSound(repo);
      await repo.cli(["remove", "mine"]);
      expect(repo.snapshot()).toEqual({});
    },
  );
});

test.each([
  [["protect-secret"], 2, 'Did you mean "protect-secrets"?'],
  [["../up", "--new"], 2, "no name for a hook"],
  [["write-scope", "--new"], 2, "The kit has a script named"],
  [["codex", "--new"], 2, "The kit has a script named codex"],
  [["mine", "--new", "--lang", "bash", "--event", "Stop"], 2, "no bash starter for Stop"],
  [["mine", "--new", "--matcher", "bash"], 2, "fits no tool"],
  [["write-scope", "--lang", "bash"], 2, "--lang goes with --new"],
  [["write-scope", "--agent", "nobody"], 1, 'No agent named "nobody"'],
  [["verify-before-stop", "--allow", "x"], 1, "allow"],
])("hook %j is refused", async (args, exitCode, message) => {
  const repo = scratch();
  expect(await repo.cli(["hook", ...args])).toMatchObject({
    exitCode,
    stderr: expect.stringContaining(message),
  });
  expect(repo.snapshot()).toEqual({});
});
