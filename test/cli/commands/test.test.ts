import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { settings, wired } from "../../support/hooks.ts";
import { scratch } from "../../support/scratch.ts";

const FILE = ".claude/hooks/a.test.yaml";
const BLOCKS = "cases:\n  - command: touch wrote\n    expect: block\n";

test("a fresh guard passes, and fails once it is gutted or unwired", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  const exitCode = async () => (await repo.cli(["test"])).exitCode;
  expect(await exitCode()).toBe(0);
  const script = repo.read(".claude/hooks/readonly-shell.cjs");
  repo.write(".claude/hooks/readonly-shell.cjs", "");
  expect(await exitCode()).toBe(1);
  repo.write(".claude/hooks/readonly-shell.cjs", script);
  rmSync(repo.path(".claude/settings.json"));
  expect(await repo.cli(["test"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("frontmatter alone"),
  });
});

test("a user-scope install is tested when asked", async () => {
  const repo = scratch();
  await repo.cli(["reviewer", "--scope", "user"]);
  expect(await repo.cli(["test"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("No cases"),
  });
  expect((await repo.cli(["test", "--scope", "user"])).exitCode).toBe(0);
});

test("personal hooks run only when asked, and no key reaches any hook", async () => {
  const env = { ANTHROPIC_API_KEY: "hidden", GITHUB_TOKEN: "hidden", OTHER: "hidden" };
  const personal = settings("exit 2", "PreToolUse", { env: { ANTHROPIC_AUTH_TOKEN: "hidden", LEVEL: "3" } });
  const repo = wired("env >seen", { [FILE]: BLOCKS, "~/.claude/settings.json": personal });
  expect((await repo.cli(["test"], { env })).exitCode).toBe(1);
  expect((await repo.cli(["test", "--personal"], { env })).exitCode).toBe(0);
  expect(repo.read("seen")).toContain("LEVEL=3");
  expect(repo.read("seen")).not.toContain("hidden");
  expect(repo.exists("wrote")).toBe(false);
});

test("a failure has its file and line in every report, and a hook's text stays text", async () => {
  const repo = wired("printf '\\033[2J<&' >&2; exit 1", { [FILE]: BLOCKS });
  const { stdout } = await repo.cli(["test", "--junit", "out/report.xml"]);
  expect(stdout).toContain(`FAIL ${FILE}:2  touch wrote`);
  expect(repo.read("out/report.xml")).toContain(`file="${FILE}" line="2"`);
  expect(repo.read("out/report.xml")).toContain("\uFFFD[2J&#60;&#38;");
  expect(stdout).not.toContain("\x1b");
  expect(await repo.json(["test"])).toMatchObject({
    ok: false,
    cases: [{ file: FILE, line: 2, status: "failed" }],
  });
});

test("a script that is not wired runs the cases beside it", async () => {
  const repo = scratch({ "my guard.cjs": "process.exit(2)", "my guard.test.yaml": BLOCKS, "other.sh": "" });
  expect((await repo.cli(["test", "my guard.cjs"])).exitCode).toBe(0);
  expect((await repo.cli(["test", "other.sh"])).stdout).toContain("Write other.test.yaml beside it");
  expect((await repo.cli(["test", "missing.sh"])).exitCode).toBe(2);
});

test("--watch runs again when a wired script changes", async () => {
  const repo = wired('sh "$CLAUDE_PROJECT_DIR"/scripts/guard.sh', {
    [FILE]: BLOCKS,
    "scripts/guard.sh": "exit 0",
  });
  const cli = repo.cli(["test", "--watch"]);
  let printed = "";
  cli.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  try {
    await expect.poll(() => printed, { timeout: 30_000 }).toContain("1 failed");
    repo.write("scripts/guard.sh", "exit 2");
    await expect.poll(() => printed, { timeout: 30_000 }).toContain("1 passed");
  } finally {
    cli.kill("SIGINT");
    await cli;
  }
});
