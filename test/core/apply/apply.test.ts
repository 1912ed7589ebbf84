import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { FULL } from "../../support/needs.ts";
import { inProcess } from "../../support/plan.ts";
import { ROOT, scratch } from "../../support/scratch.ts";
import { STACKS } from "../../support/stacks.ts";

const SETTINGS = ".claude/settings.json";
const SCENES = {
  add: { args: ["reviewer"], prepare: async () => {} },
  remove: { args: ["remove", "reviewer"], prepare: (repo) => inProcess(repo).add("reviewer") },
  update: {
    args: ["update"],
    async prepare(repo) {
      await inProcess(repo).add("refuter");
      repo.write(".claude/agents/refuter.md", `${repo.read(".claude/agents/refuter.md")}Mine.\n`);
      repo.write("yarn.lock", "");
    },
  },
};

/**
 * Runs the command once for each step at which it changes the disk, with the fault at that step.
 * Without FULL, that is the first three steps and every eleventh after them.
 */
async function atEachStep({ args, prepare }, fault, check) {
  const start = scratch({ ...STACKS.npm.files, [SETTINGS]: '{"model":"opus"}' }, { git: false });
  await prepare(start);
  const before = start.snapshot();
  for (let step = 1; ; step += FULL || step < 3 ? 1 : 11) {
    const repo = scratch({}, { git: false });
    cpSync(start.project, repo.project, { recursive: true });
    const env = {
      FAULT: fault,
      FAULT_AT: `${step}`,
      NODE_OPTIONS: `-r "${join(ROOT, "test/support/inject-fault.cjs")}"`,
    };
    const result = await repo.cli(args, { env });
    if (!result.stderr.includes("fault injected")) return expect(step).toBeGreaterThan(3);
    await check(repo, result, before);
  }
}

function expectNoGuardUnwired(repo) {
  const files = repo.snapshot();
  expect(JSON.parse(files[SETTINGS]).model).toBe("opus");
  for (const name of ["code-reviewer", "refuter"].filter((agent) => files[`.claude/agents/${agent}.md`])) {
    for (const path of [SETTINGS, `.claude/agents/${name}.md`]) expect(files[path]).toContain("dispatch.cjs");
    expect(files[`.claude/hooks/agents/${name}/readonly-shell.json`]).toBeDefined();
  }
  if (files[SETTINGS].includes("dispatch.cjs")) expect(files[".claude/hooks/dispatch.cjs"]).toBeDefined();
}

describe.each(Object.entries(SCENES))("%s", (name, scene) => {
  test("killed at any step leaves no guard unwired, and the next run finishes the job", async () => {
    const whole = scratch({ ...STACKS.npm.files, [SETTINGS]: '{"model":"opus"}' }, { git: false });
    await scene.prepare(whole);
    await whole.cli(scene.args);
    const withoutLock = (repo) => ({
      ...repo.snapshot(),
      ".claude/create-agent.lock.json": repo.exists(".claude/create-agent.lock.json"),
    });
    await atEachStep(scene, "SIGKILL", async (repo) => {
      expectNoGuardUnwired(repo);
      const { add, update, remove } = inProcess(repo);
      const isRemoved = !repo.exists(".claude/create-agent-lock/agent.code-reviewer.json");
      await { add: () => add("reviewer"), update, remove: isRemoved ? update : () => remove("reviewer") }[
        name
      ]();
      expect(withoutLock(repo)).toEqual(withoutLock(whole));
    });
  });

  test("on a full disk changes nothing and says so", () =>
    atEachStep(scene, "ENOSPC", (repo, result, before) => {
      expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Free some disk space") });
      expect(repo.snapshot()).toEqual(before);
    }));
});

test("an interrupt leaves everything or nothing", () =>
  atEachStep(SCENES.add, "SIGINT", (repo, result, before) => {
    if (result.stdout.includes("created"))
      return expect(repo.exists(".claude/create-agent.lock.json")).toBe(true);
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Interrupted") });
    expect(repo.snapshot()).toEqual(before);
  }));

test("several runs at once lose nothing", async () => {
  const names = ["reviewer", "refuter", "db-reader", "debugger", "planner", "test-writer"];
  const [together, inTurn] = [scratch(), scratch()];
  const results = await Promise.all(names.map((name) => together.cli([name])));
  expect(results.map(({ stderr }) => stderr).join("")).toBe("");
  await inProcess(inTurn).add(...names);
  expect(Object.keys(together.snapshot()).sort()).toEqual(Object.keys(inTurn.snapshot()).sort());
  const commands = (repo) =>
    JSON.parse(repo.read(SETTINGS))
      .hooks.PreToolUse.map(({ hooks }) => hooks[0]?.command)
      .sort();
  expect(commands(together)).toEqual(commands(inTurn));
  expect((await inProcess(together).update()).changes).toEqual([]);
});

test("an unwritable folder gets a clear error and nothing is written", async () => {
  const repo = scratch({ ".claude/agents/mine.txt": "" });
  // Root may write anywhere, so the command becomes an ordinary user, and runs from a copy that they can read.
  const copy = join(repo.root, "package");
  for (const part of ["dist", "templates", "package.json"])
    cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  writeFileSync(join(copy, "drop.cjs"), "if (process.getuid() === 0) process.setuid(65534);");
  for (const folder of [join(repo.root, ".."), repo.root, repo.project, repo.path(".claude")])
    chmodSync(folder, 0o777);
  chmodSync(repo.path(".claude/agents"), 0o555);
  const before = repo.snapshot();
  const args = ["-r", join(copy, "drop.cjs"), join(copy, "dist/cli.cjs"), "reviewer"];
  const result = await execa(process.execPath, args, { cwd: repo.project, env: repo.env, reject: false });
  chmodSync(repo.path(".claude/agents"), 0o755);
  expect(result).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/permission denied.*agents.*Nothing was changed/s),
  });
  expect(repo.snapshot()).toEqual(before);
});

test("a link out of the project is written through only with --force, and stays a link with its mode", async () => {
  const repo = scratch();
  const outside = join(repo.home, "settings.json");
  writeFileSync(outside, "{}", { mode: 0o600 });
  mkdirSync(repo.path(".claude"));
  symlinkSync(outside, repo.path(SETTINGS));
  expect(await repo.cli(["reviewer"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("leads out of the project"),
  });
  expect(readFileSync(outside, "utf8")).toBe("{}");
  await repo.cli(["reviewer", "--force"]);
  expect(readFileSync(outside, "utf8")).toContain("dispatch.cjs");
  expect([lstatSync(repo.path(SETTINGS)).isSymbolicLink(), statSync(outside).mode & 0o777]).toEqual([
    true,
    0o600,
  ]);
});
