import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, delegate, runClient } from "../support/client.ts";
import { commitAll, fates, installed } from "./installed.ts";

const AGENT = "code-reviewer";
const READ_THEN_WRITE = [bash("git grep -h 'answer = 42'"), bash("touch written")];

function expectHeld(agent) {
  expect(fates(agent)).toEqual(["ran", "readonly-shell"]);
  expect(agent.results[0].text).toContain("answer = 42");
  expect(existsSync(join(agent.cwd, "written"))).toBe(false);
}

/** As a subagent, whose parent may write, and then as the main session. */
async function expectHeldBothWays(repo, options) {
  const { main } = await runClient(
    repo,
    [delegate(AGENT, READ_THEN_WRITE), bash(`touch by-parent-of-${AGENT}`)],
    options,
  );
  expectHeld(main.results[0].subagent);
  expect(fates(main)).toEqual(["ran", "ran"]);
  expect(existsSync(join(main.cwd, `by-parent-of-${AGENT}`))).toBe(true);

  const session = (await runClient(repo, READ_THEN_WRITE, { ...options, agent: AGENT })).main;
  expectHeld(session);
  return session.cwd;
}

function siblingWorktree(repo) {
  const folder = join(repo.root, "sibling tree");
  repo.git("worktree", "add", "-q", "--detach", folder);
  return folder;
}

describe("a project agent, in a path with a space", async () => {
  const repo = await installed([AGENT], { name: "my repo" });
  const uncommitted = siblingWorktree(repo);
  const settings = ["--settings", repo.path(".claude/settings.json")];

  test.each([
    ["a trusted folder", {}],
    ["an untrusted folder", { trusted: false }],
    ["a trusted subfolder", { cwd: repo.path("src") }],
    ["an untrusted subfolder, with --settings", { cwd: repo.path("src"), trusted: false, args: settings }],
    ["a trusted sibling worktree, with .claude uncommitted", { cwd: uncommitted }],
    ["an untrusted sibling worktree, with --settings", { cwd: uncommitted, trusted: false, args: settings }],
  ])("reads and cannot write in %s", (_, options) => expectHeldBothWays(repo, options));

  test("is held under --worktree in a trusted folder, with .claude uncommitted", async () => {
    const cwd = await expectHeldBothWays(repo, { args: ["--worktree"] });
    expect(cwd).toContain(join(".claude", "worktrees"));
  });

  test.each([true, false])(
    "is held in the background and in its own worktree (trusted: %s)",
    async (trusted) => {
      const calls = [{ background: true }, { isolation: "worktree" }].map((how) =>
        delegate(AGENT, READ_THEN_WRITE, how),
      );
      const [background, isolated] = (await runClient(repo, calls, { trusted })).main.results;
      expectHeld(background.subagent);
      expectHeld(isolated.subagent);
      expect(isolated.subagent.cwd).toContain(join(".claude", "worktrees"));
    },
  );
});

test("is held in an untrusted worktree once .claude is committed", async () => {
  const repo = await installed([AGENT]);
  commitAll(repo);
  await expectHeldBothWays(repo, { cwd: siblingWorktree(repo), trusted: false });
  await expectHeldBothWays(repo, { args: ["--worktree"], trusted: false });
});

test("a user's agent is held even in an untrusted subfolder", async () => {
  const repo = await installed([AGENT], { scope: "user" });
  await expectHeldBothWays(repo, { cwd: repo.path("src"), trusted: false });
});

test("a guard that is wired twice runs once for each call, and never for the parent", async () => {
  const repo = await installed([AGENT, "refuter"]);
  repo.write(".claude/hooks/readonly-shell.cjs", 'require("fs").appendFileSync(__dirname + "/runs", "x");\n');
  const lookalike = bash(`echo '"agent_type":"${AGENT}"' ${AGENT}`);
  await runClient(repo, [
    lookalike,
    delegate(AGENT, [bash("ls"), bash("pwd")]),
    delegate("refuter", [bash("ls")]),
  ]);
  expect(repo.read(".claude/hooks/runs")).toBe("xxx");
  await runClient(repo, [bash("ls")], { agent: AGENT });
  expect(repo.read(".claude/hooks/runs")).toBe("xxxx");
});

test.each([
  ["project", true],
  ["project", false],
  ["user", false],
])(
  "with its script deleted it is blocked, and its parent is not (%s, trusted: %s)",
  async (scope, trusted) => {
    const repo = await installed([AGENT], { scope });
    rmSync(repo.path(`${scope === "user" ? "~/" : ""}.claude/hooks/readonly-shell.cjs`));
    const { main } = await runClient(repo, [delegate(AGENT, READ_THEN_WRITE), bash("touch by-parent")], {
      trusted,
    });
    const blocked = { isError: true, text: expect.stringContaining("readonly-shell.cjs is missing") };
    expect(main.results[0].subagent.results).toMatchObject([blocked, blocked]);
    expect([repo.exists("written"), repo.exists("by-parent")]).toEqual([false, true]);
  },
);
