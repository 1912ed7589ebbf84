import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readWiring, wiringCommand } from "../../src/client/wiring.ts";
import { fuzz } from "../support/fuzz.ts";
import { scratch } from "../support/scratch.ts";

const SCRIPT = ".claude/hooks/probe.cjs";
const wiring = {
  script: "probe.cjs",
  runner: "node",
  scope: "project",
  agents: ["reader", "it's"],
  guard: true,
};
const says = (text) => `console.log(${JSON.stringify(text)})`;

test("a command reads back as the wiring that it was made from", () => {
  const wirings = fc.record({
    script: fc.constantFrom("a.cjs", "my-hook.py"),
    runner: fc.constantFrom("node", "python3", "npx --no-install zx"),
    scope: fc.constantFrom("project", "user", "plugin"),
    agents: fc.oneof(
      fc.constant("session"),
      fc.array(fc.string({ unit: "binary", minLength: 1 }), { minLength: 1 }),
    ),
    guard: fc.boolean(),
  });
  fc.assert(
    fc.property(wirings, (made) => {
      expect(readWiring(wiringCommand(made))).toMatchObject(made);
    }),
    fuzz(100),
  );
});

test("a command that someone changed is not ours", () => {
  expect(readWiring(wiringCommand(wiring).replace("exit 2; }", "exit 0; }"))).toBeUndefined();
});

describe.each(["sh", "bash"])("run by %s", (shell) => {
  const call = (repo, { from = repo.project, payload = { agent_type: "reader" }, env } = {}) =>
    execa(`/bin/${shell}`, ["-c", wiringCommand(wiring)], {
      input: `${JSON.stringify(payload)}\n`,
      env: { ...repo.env, CLAUDE_PROJECT_DIR: from, ...env },
      extendEnv: false,
      reject: false,
    });

  test("finds its script from a subfolder of a path with a space", async () => {
    const repo = scratch({ [SCRIPT]: says("ran"), "a/b/c": "" }, { name: "my repo" });
    const result = await call(repo, { from: repo.path("a/b"), payload: { agent_type: "it's" } });
    expect(result).toMatchObject({ exitCode: 0, stdout: "ran" });
  });

  test("finds an uncommitted script from a sibling worktree", async () => {
    const repo = scratch({ [SCRIPT]: says("ran") });
    repo.git("commit", "--allow-empty", "-qm", "start");
    repo.git("worktree", "add", "-q", "../sibling");
    expect(await call(repo, { from: join(repo.root, "sibling") })).toMatchObject({
      exitCode: 0,
      stdout: "ran",
    });
  });

  test.each([true, false])("blocks and looks no higher once the script is gone (git: %s)", async (git) => {
    const repo = scratch({ [SCRIPT]: "", ".claude/hooks/probe.policy.json": "{}" }, { git });
    rmSync(repo.path(SCRIPT));
    mkdirSync(join(repo.root, ".claude/hooks"), { recursive: true });
    writeFileSync(join(repo.root, SCRIPT), says("planted"));
    expect(await call(repo)).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining("missing"),
    });
  });

  test("with nothing on PATH it blocks its own agent and no one else", async () => {
    const repo = scratch({ [SCRIPT]: "" });
    const env = { PATH: repo.home };
    expect((await call(repo, { env })).exitCode).toBe(2);
    expect((await call(repo, { env, payload: { agent_type: "other" } })).exitCode).toBe(0);
  });

  test.each([
    { tool_input: { command: 'echo "agent_type":"reader"' } },
    { tool_input: { subagent_type: "reader" } },
    { agent_type: "reader-2" },
  ])("does not start the script for %j", async (payload) => {
    const repo = scratch({ [SCRIPT]: says("ran") });
    expect(await call(repo, { payload })).toMatchObject({ exitCode: 0, stdout: "" });
  });
});
