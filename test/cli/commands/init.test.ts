import { describe, expect, test } from "vitest";
import { check } from "../../../src/check/check.ts";
import { CATALOG } from "../../../templates/agents/index.ts";
import { cells, lacks } from "../../support/needs.ts";
import { inProcess } from "../../support/plan.ts";
import { scratch } from "../../support/scratch.ts";
import { STACKS } from "../../support/stacks.ts";
import { terminal } from "../../support/terminal.ts";

const agentsIn = (repo) =>
  Object.keys(repo.snapshot()).flatMap((path) => path.match(/^\.claude\/agents\/(.*)\.md$/)?.[1] ?? []);

test.each(cells(Object.entries(STACKS), ([name]) => name === "uv"))(
  "--yes in a %s repo names its commands, and check and test pass",
  async (_, stack) => {
    const repo = scratch(stack.files);
    const result = await repo.cli(["init", "--yes", "--json"]);
    expect([result.exitCode, JSON.parse(result.stdout)]).toMatchObject([
      0,
      { findings: [], test: { ok: true, failed: 0 } },
    ]);
    expect(agentsIn(repo)).toEqual(expect.arrayContaining(["code-reviewer", "test-writer"]));
    expect(repo.read(".claude/agents/test-writer.md")).toContain(`\`${stack.test}\``);
    const write = ["try", "--agent", "test-writer", "--tool", "Write", "--", stack.testFile];
    expect(await repo.json(write)).toMatchObject({ outcome: "pass" });
    const { initGenerator } = await import("../../../generators/init.ts");
    expect(
      (await inProcess(repo).run((install) => initGenerator.plan({ hooks: [] }, install, false))).changes,
    ).toEqual([]);
  },
);

test("in an empty folder it adds the reviewer, and nothing for the whole session", async () => {
  const repo = scratch({}, { git: false });
  expect(await repo.cli(["init", "--yes"])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/no errors.*\d+ passed/s),
  });
  expect(agentsIn(repo).sort()).toEqual(["code-reviewer"]);
  expect(repo.exists(".claude/hooks/session")).toBe(false);
  expect(repo.read(".claude/settings.json")).not.toContain("onFailure");
  const before = repo.snapshot();
  expect((await repo.cli(["init", "--yes"])).stdout).toContain("Nothing to change.");
  expect(repo.snapshot()).toEqual(before);
});

test("the whole catalog and every session hook pass check and test", async () => {
  const repo = scratch({ ...STACKS.monorepo.files, "compose.yaml": "image: postgres" });
  await inProcess(repo).add(...CATALOG);
  const hooks = "protect-secrets,block-destructive,format-on-edit,verify-before-stop";
  const { test: suite } = await repo.json(["init", "--yes", "--hooks", hooks]);
  expect(suite.cases.filter(({ status }) => status !== "passed")).toEqual([]);
  expect((await check({ dir: repo.project })).findings.filter(({ severity }) => severity !== "info")).toEqual(
    [],
  );
});

test("an agent of the user's own is left out of the proposal", async () => {
  const mine =
    "---\nname: code-reviewer\ndescription: Reviews. Use after changes.\ntools: Read\n---\nMine.\n";
  const repo = scratch({ ".claude/agents/mine.md": mine, "package.json": '{"dependencies":{"mysql2":"3"}}' });
  const { proposal } = await repo.json(["init", "--dry-run"]);
  expect(proposal.agents).toEqual([]);
  expect(proposal.offered.map(({ name }) => name)).toEqual(["refuter", "db-reader", "dep-auditor"]);
  expect(agentsIn(repo)).toEqual(["mine"]);
});

test("with no terminal it names the flag", async () => {
  expect(await scratch().cli(["init"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--yes"),
  });
});

describe.skipIf(lacks("tmux"))("in a terminal", () => {
  test("it proposes, previews, writes and checks", async () => {
    const repo = scratch(STACKS.go.files);
    const screen = terminal(repo, ["init"]);
    await screen.answer(/Which agents\?.*tests run with go test/s, "Down", "Space", "Enter");
    await screen.answer(/whole session\?.*protect-secrets/s, "Space", "Enter");
    await screen.answer("house rules?", "Enter");
    await screen.waitFor(/would create .claude\/agents\/code-reviewer.md.*Write these files\?/s);
    expect([screen.hasWrapped(), repo.exists(".claude")]).toEqual([false, false]);
    await screen.answer("Write these files?", "Enter");
    await screen.waitFor(/\d+ passed.*\[exit 0\]/s);
    expect([agentsIn(repo).includes("refuter"), repo.exists(".claude/hooks/protect-secrets.cjs")]).toEqual([
      false,
      true,
    ]);
  });

  test("it asks for a test command that it cannot find", async () => {
    const repo = scratch();
    const screen = terminal(repo, ["init"]);
    await screen.answer("Test command", "zig build test", "Enter");
    await screen.answer(/Which agents\?.*tests run with zig build test/s, "Enter");
    await screen.answer("whole session?", "Enter");
    await screen.answer("house rules?", "Enter");
    await screen.answer("Write these files?", "Enter");
    await screen.waitFor("[exit 0]");
    expect(repo.read(".claude/agents/test-writer.md")).toContain("`zig build test`");
  });

  test.each([[["init"]], [[]]])("Ctrl-C in %j writes nothing", async (args) => {
    const repo = scratch(STACKS.go.files);
    const before = repo.snapshot();
    const screen = terminal(repo, args);
    await screen.answer("Which agents?", "C-c");
    await screen.waitFor(/Interrupted.*\[exit 1\]/s);
    expect(repo.snapshot()).toEqual(before);
  });

  test("the bare command opens the catalog picker", async () => {
    const repo = scratch();
    const screen = terminal(repo, []);
    await screen.waitFor(/code-reviewer.*docs-writer/s);
    expect(
      screen
        .screen()
        .split("\n")
        .filter((line) => /^.[◯◉] /.test(line)),
    ).toHaveLength(CATALOG.length);
    expect(screen.screen()).toContain("can write only docs");
    await screen.answer("Which agents?", "Down", "Down", "Space", "Enter");
    await screen.waitFor("[exit 0]");
    expect(agentsIn(repo)).toEqual(["refuter"]);
  });
});
