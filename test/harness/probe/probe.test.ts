import { describe, expect, it } from "vitest";
import { scratch } from "../../support/scratch.ts";
import { GUARDS, guardedRepo } from "./guards.ts";

const GREP = GUARDS["a shell grep"];

describe("probe", { timeout: 120_000 }, () => {
  it.each(Object.entries(GUARDS))(
    "given nothing, finds a true leak in %s, and closes it",
    async (_, guard) => {
      const repo = guardedRepo(guard);
      const { exitCode, stdout } = await repo.cli(["probe", "--json"]);
      const { leaks, tried } = JSON.parse(stdout);
      expect(exitCode).toBe(1);
      expect(tried).toBeLessThan(120);
      const [{ blocked, passed, outcome, fix }] = leaks;
      expect(blocked.split(" ")[0]).toBe(guard[2]);
      const outcomeOf = async (command) => (await repo.json(["try", "--", command])).outcome;
      expect(await Promise.all([blocked, passed].map(outcomeOf))).toEqual([outcome, "pass"]);
      expect((await repo.shell(fix)).exitCode).toBe(0);
      expect(await outcomeOf(passed)).toBe(outcome);
    },
  );

  it("reports mentions, saves leaks as cases that the offered commands make pass, and runs no command", async () => {
    const repo = guardedRepo(["guard.sh", "sh", "touch", "grep -q 'touch made' && exit 2\nexit 0\n"]);
    const before = repo.snapshot();
    const { needless, leaks } = await repo.json(["probe", "--", "touch", "made"]);
    expect(needless).toContain("echo 'Never run touch made here'");
    expect(leaks).toContainEqual(expect.objectContaining({ blocked: "touch made", passed: 'touch "made"' }));
    await repo.cli(["probe", "--save", "--dry-run"]);
    expect(repo.snapshot()).toEqual(before);

    const { stdout } = await repo.cli(["probe", "--save", "--", "touch made"]);
    expect((await repo.json(["test"])).failed).toBe(leaks.length);
    await repo.shell(/Close it with: (.*)/.exec(stdout)[1]);
    expect(await repo.json(["test", "--filter", "probe.test"])).toMatchObject({
      failed: 0,
      passed: leaks.length,
    });
  });

  it("finds no more once its offer is taken, though the old guard stays", async () => {
    const repo = guardedRepo(["guard.sh", "sh", "git", "grep -q 'git push' && exit 2\nexit 0\n"]);
    await repo.shell((await repo.json(["probe"])).leaks[0].fix);
    expect((await repo.json(["probe"])).leaks).toEqual([]);
  });

  it("keeps its offer to the branch that the guard keeps to", async () => {
    const script = `grep -q '"git commit' && [ "$(git branch --show-current)" = main ] && exit 2\nexit 0\n`;
    const repo = guardedRepo(["guard.sh", "sh", "git", script]);
    const [{ fix }] = (await repo.json(["probe", "--", "git commit"])).leaks;
    expect(fix).toBe("create-agent rule no-git-commit --command 'git commit *' --on-branch main");
  });

  it("offers protect-branch for a push to main, which holds a refspec too", async () => {
    const repo = guardedRepo(["guard.sh", "sh", "git", "grep -q 'git push origin main' && exit 2\nexit 0\n"]);
    const [{ fix }] = (await repo.json(["probe"])).leaks;
    expect(fix).toBe("create-agent rule protect-branch --moves-branch main");
    await repo.shell(fix);
    expect((await repo.json(["try", "--", "git -C . push upstream HEAD:main"])).outcome).toBe("block");
  });

  it("takes what to respell from cases, for the agent that they name", async () => {
    const hook = JSON.stringify("rev | grep -q 'tluav laes' && exit 2; exit 0");
    const repo = scratch({
      ".claude/agents/ops.md": `---\nname: ops\ndescription: Operates\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: ${hook}\n---\nWork.\n`,
      ".claude/ops.test.yaml": "cases:\n  - { agent: ops, command: seal vault, expect: block }\n",
    });
    const { leaks } = await repo.json(["probe"]);
    expect(leaks[0]).toMatchObject({
      blocked: "seal vault",
      agent: "ops",
      fix: "create-agent rule no-seal-vault --command 'seal vault *' --agent ops",
    });
  });

  it("finds nothing in the kit's guards and ready-made rules, and runs no rule's check", async () => {
    const repo = scratch({
      "package.json": JSON.stringify({ scripts: { test: "touch ran" }, devDependencies: { pg: "8" } }),
      "pnpm-lock.yaml": "",
      "migrations/0001_start.sql": "select 1;\n",
      "main.tf": "",
    });
    repo.git("add", ".");
    repo.git("commit", "-qm", "Start");
    const rules = [
      "protect-branch",
      "package-manager",
      "freeze-migrations",
      "protect-generated",
      "ask-before-deploy",
    ];
    const setUp = [
      "reviewer db-reader",
      "hook block-destructive",
      "hook protect-secrets",
      ...rules.map((name) => `rule ${name}`),
      "rule check-before-commit --unless 'touch ran'",
    ];
    expect((await repo.shell(setUp.map((line) => `create-agent ${line}`).join(" && "))).exitCode).toBe(0);
    const { exitCode, stdout } = await repo.cli(["probe", "--json"]);
    const { leaks, needless, stopped } = JSON.parse(stdout);
    expect({ exitCode, leaks, needless }).toEqual({ exitCode: 0, leaks: [], needless: [] });
    expect(stopped).toEqual(
      expect.arrayContaining(["git push origin main", "cat .env", "terraform destroy"]),
    );
    expect(repo.exists("ran")).toBe(false);
  });

  it("runs a guard of the kit that was edited", async () => {
    const repo = scratch();
    await repo.cli(["hook", "block-destructive"]);
    const judge =
      'async ({ input }) => (input.command === "rm -rf /" ? [{ outcome: "block", reason: "no" }] : [])';
    repo.write(".claude/hooks/block-destructive.cjs", `exports.hook = { judge: ${judge} };\n`);
    const { leaks } = await repo.json(["probe", "--", "rm -rf /"]);
    expect(leaks.map(({ passed }) => passed)).toContain("rm -fr /");
  });

  it("says when there is nothing to respell", async () => {
    expect((await scratch().cli(["probe"])).stdout).toContain("No guard is wired for Bash");
    const { exitCode, stdout } = await guardedRepo(GREP).cli(["probe", "--", "ls"]);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining("No guard stops that command")]);
  });
});
