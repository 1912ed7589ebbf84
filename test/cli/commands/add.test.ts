import { chmodSync, cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CATALOG } from "../../../templates/agents/index.ts";
import { ROOT, scratch } from "../../support/scratch.ts";
import { STACKS } from "../../support/stacks.ts";

const AGENT = ".claude/agents/code-reviewer.md";
const ATTACHMENT = ".claude/hooks/agents/code-reviewer/readonly-shell.json";
const SETTINGS = ".claude/settings.json";
const SCRIPT = ".claude/hooks/readonly-shell.cjs";
const frontmatter = (text) => parse(text.split("---")[1]);

test("reviewer lands at the repo's root, wired twice with one command", async () => {
  const repo = scratch({ "src/a.ts": "" });
  const { stdout, exitCode } = await repo.cli(["reviewer"], { cwd: repo.path("src") });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /created \.claude\/agents\/code-reviewer\.md.*use the code-reviewer agent.*Restart.*Commit \.claude\//s,
  );
  const [inSettings] = JSON.parse(repo.read(SETTINGS)).hooks.PreToolUse;
  const handler = inSettings.hooks[0];
  expect(handler).not.toHaveProperty("onFailure");
  expect(frontmatter(repo.read(AGENT)).hooks.PreToolUse[0].hooks[0]).toEqual(handler);
  expect(statSync(repo.path(SCRIPT)).mode & 0o111).toBe(0o111);
  expect(JSON.stringify(repo.snapshot())).not.toContain(repo.root);
});

test("a second run changes nothing, but gives a script its execute bit back", async () => {
  const repo = scratch(STACKS.monorepo.files);
  await repo.cli(CATALOG);
  const before = repo.snapshot();
  expect((await repo.json(CATALOG)).files).toEqual([]);
  chmodSync(repo.path(SCRIPT), 0o644);
  expect((await repo.json(["reviewer"])).files).toEqual([{ path: SCRIPT, action: "update" }]);
  expect(repo.snapshot()).toEqual(before);
});

test("--dry-run shows the diff, sums the script up in a line, and writes nothing", async () => {
  const repo = scratch();
  const { stdout } = await repo.cli(["reviewer", "--dry-run"]);
  expect(stdout).toMatch(/^\+name: code-reviewer$/m);
  expect(stdout).toMatch(/^would create \.claude\/hooks\/readonly-shell\.cjs \(generated\)\nwould/m);
  expect(stdout).toMatch(/^would create \.claude\/hooks\/kit\/\* \(generated, \d+ KiB\)$/m);
  expect(repo.snapshot()).toEqual({});
});

test("a file that the user wrote or edited is replaced only with --force", async () => {
  const repo = scratch({ [AGENT]: "mine" });
  for (const reason of ["is not ours", "was edited"]) {
    const before = repo.snapshot();
    expect(await repo.cli(["reviewer", "db-reader"])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(reason),
    });
    expect(repo.snapshot()).toEqual(before);
    await repo.cli(["reviewer", "--force"]);
    expect(repo.read(AGENT)).not.toContain("mine");
    repo.write(AGENT, `${repo.read(AGENT)}mine`);
  }
});

test("adding another agent leaves an edited one as it is", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  const edited = `${repo.read(AGENT)}Mine.\n`;
  repo.write(AGENT, edited);
  expect((await repo.cli(["refuter"])).exitCode).toBe(0);
  expect(repo.read(AGENT)).toBe(edited);
});

test.each([
  [{ [SETTINGS]: '{\n  "model": "opus",\n}\n' }, /settings\.json:2:18.*trailing comma/],
  [{ [SETTINGS]: '{"model": 5}' }, /settings\.json:1.*model/],
  [{ [SETTINGS]: Buffer.from('{"a":"\xe9"}', "latin1") }, /not UTF-8/],
  [{ ".claude/settings.local.json": '{"disableAllHooks": true}' }, /disableAllHooks/],
  [
    { ".claude/agents/team/mine.md": "---\nname: code-reviewer\ndescription: Mine.\n---\n" },
    /team\/mine\.md is already named/,
  ],
  [{ [SETTINGS]: '{\n"hooks": []}' }, /settings\.json:2: hooks must be an object/],
  [{ ".claude/hooks": "a file" }, /\.claude\/hooks/],
])("nothing is written where the guard could not hold: %#", async (files, cause) => {
  const repo = scratch(files);
  const before = repo.snapshot();
  expect(await repo.cli(["reviewer"])).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(cause) });
  expect(repo.snapshot()).toEqual(before);
});

test("a user-scope agent is wired in the user's own folder, and holds nothing of the repo", async () => {
  const repo = scratch(STACKS.pnpm.files);
  repo.git("checkout", "-qb", "peculiar");
  await repo.cli(["verification", "--scope", "user"], { env: { CLAUDE_CONFIG_DIR: repo.path("~/config") } });
  const text = repo.read("~/config/agents/verification.md");
  expect(text).not.toMatch(/pnpm|peculiar/);
  expect(frontmatter(text).hooks.PreToolUse).toHaveLength(1);
  expect([repo.exists("~/config/settings.json"), repo.exists(".claude")]).toEqual([true, false]);
});

test("with no known stack the summary says what to fill in", async () => {
  expect((await scratch().cli(["refuter"])).stdout).toMatch(/No test command was found.*stack --test/);
});

test.each([
  [["reveiwer"], 'Did you mean "reviewer"?'],
  [["planner", "db-raeder"], 'Did you mean "db-reader"?'],
  [["chekc"], 'Did you mean "check"?'],
  [["protect-secrets"], "create-agent hook protect-secrets"],
  [["reviewer", "--scope", "team"], "project, user"],
  [["reviewer", "--dir", "nowhere"], "is not a folder"],
  [[], "No agent was named"],
])("%j is wrong usage", async (args, message) => {
  const repo = scratch();
  const { exitCode, stdout } = await repo.cli([...args, "--json"]);
  const { error } = JSON.parse(stdout);
  expect([exitCode, `${error.message} ${error.hint}`]).toEqual([2, expect.stringContaining(message)]);
  expect(repo.snapshot()).toEqual({});
});

test("with no known stack even an agent that runs nothing says so", async () => {
  expect((await scratch().cli(["reviewer"])).stdout).toMatch(/No known stack.*create-agent stack/);
});

test("in the home folder an agent is a personal one", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"], { cwd: repo.home });
  expect(repo.exists("~/.claude/settings.local.json")).toBe(false);
  expect((await repo.cli(["test", "--scope", "user"])).exitCode).toBe(0);
});

test("--force gives a guard its matcher back, and nothing else does", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  const before = repo.snapshot();
  repo.write(ATTACHMENT, repo.read(ATTACHMENT).replace("Bash|Monitor|", ""));
  expect((await repo.json(["update"])).files).toEqual([]);
  await repo.cli(["reviewer", "--force"]);
  expect(repo.snapshot()).toEqual(before);
});

test("generated cases judge their own hook, and run none of the repo's", async () => {
  const allow = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } };
  const own = { type: "command", command: `touch ran; echo '${JSON.stringify(allow)}'` };
  const repo = scratch({ [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [{ hooks: [own] }] } }) });
  await repo.cli(["reviewer"]);
  expect([(await repo.cli(["test"])).exitCode, repo.exists("ran")]).toEqual([0, false]);
  repo.write(".claude/typo.test.yaml", "hook: readonly\ncases: [{ command: ls, expect: pass }]");
  expect((await repo.cli(["test", ".claude/typo.test.yaml"])).stdout).toContain(
    "no hook named readonly is wired",
  );
});

test("Biome leaves every bundled script alone", async () => {
  const repo = scratch();
  cpSync(join(ROOT, "dist/hooks"), repo.path("hooks"), { recursive: true });
  expect(
    (await repo.shell(`'${ROOT}/test/node_modules/.bin/biome' check --error-on-warnings hooks/*.cjs`))
      .exitCode,
  ).toBe(0);
});

test("an event's value in the wrong form is not written over", async () => {
  const repo = scratch({ [SETTINGS]: '{"hooks": {"Stop": "make test"}}' });
  expect((await repo.cli(["hook", "verify-before-stop"])).stderr).toContain("hooks.Stop must be a list");
  expect(repo.read(SETTINGS)).toBe('{"hooks": {"Stop": "make test"}}');
});

test("a blank policy file is filled again", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  const before = repo.snapshot();
  repo.write(ATTACHMENT, "\n");
  await repo.cli(["reviewer"]);
  expect(repo.snapshot()).toEqual(before);
});
