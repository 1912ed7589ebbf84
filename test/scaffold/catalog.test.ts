import { describe, expect, test } from "vitest";
import { promptOf } from "../../src/client/frontmatter/split.ts";
import { judgeShell } from "../../src/hooks/readonly-shell/judge.ts";
import { tryCall } from "../../src/index.ts";
import { CATALOG } from "../../templates/agents/index.ts";
import { cells } from "../support/needs.ts";
import { inProcess } from "../support/plan.ts";
import { scratch } from "../support/scratch.ts";
import { commandsInPrompt, STACKS } from "../support/stacks.ts";

const promptIn = (repo, agent) => promptOf(repo.read(`.claude/agents/${agent}.md`));

const stacks = Object.entries({ ...STACKS, empty: { files: {} } });
const isUsual = ([name]) => ["go", "monorepo", "empty"].includes(name);

describe.each(cells(stacks, isUsual))("in a %s repo", (_, stack) => {
  test("every command that a read-only agent's prompt suggests passes its guard", async () => {
    const repo = scratch(stack.files);
    await inProcess(repo).add(...CATALOG);
    const policies = CATALOG.map((agent) => [agent, `.claude/hooks/agents/${agent}/readonly-shell.json`])
      .filter(([, path]) => repo.exists(path))
      .map(([agent, path]) => [agent, JSON.parse(repo.read(path)).policy]);
    expect(policies.length).toBeGreaterThan(0);
    const refusals = policies.flatMap(([agent, policy]) =>
      commandsInPrompt(promptIn(repo, agent)).flatMap(
        (command) =>
          judgeShell({ input: { command }, cwd: repo.project }, { readers: true, ...policy }) ?? [],
      ),
    );
    expect(refusals).toEqual([]);
    for (const agent of stack.test
      ? ["refuter", "test-writer", "flaky-detector", "verification", "debugger"]
      : []) {
      expect(commandsInPrompt(promptIn(repo, agent))).toContain(stack.test);
    }
  });

  test("so does every command that the other agents with a shell are given", async () => {
    const repo = scratch(stack.files);
    const agents = ["db-reader", "debugger", "refactorer", "coordinator"];
    await inProcess(repo).add(...agents);
    for (const agent of agents) {
      const command = commandsInPrompt(promptIn(repo, agent)).join("\n");
      const { outcome, reason, hooks } = await tryCall({ agent, command }, { dir: repo.project });
      expect([outcome, hooks.some(({ exitCode }) => exitCode === 0)], reason).toEqual(["pass", true]);
    }
  });
});

test.each([".github/workflows/a.test.yml", "node_modules/x/test/a.js"])(
  "the test-writer cannot write %s",
  async (file_path) => {
    const repo = scratch(STACKS.npm.files);
    await inProcess(repo).add("test-writer");
    const call = { agent: "test-writer", tool: "Write", input: { file_path } };
    expect(await tryCall(call, { dir: repo.project })).toMatchObject({ outcome: "block" });
  },
);

test("each prompt fits on a screen", async () => {
  const repo = scratch(STACKS.monorepo.files);
  await inProcess(repo).add(...CATALOG);
  for (const agent of CATALOG) expect(promptIn(repo, agent).split("\n").length, agent).toBeLessThan(32);
});

describe("a team's template", () => {
  const template = `summary: checks migrations
fields:
  description: Checks migrations. Use after one changes.
  tools: Read, Bash
guards:
  readonly-shell:
    allow: [$test]
prompt: Compare with {{branch}} & run {{test}}.
`;

  test("is listed, added and updated like ours", async () => {
    const repo = scratch({ ...STACKS.go.files, "team/migrations.yaml": template });
    const { agents } = await repo.json(["catalog", "--templates", "team"]);
    expect(agents.at(-1)).toMatchObject({ name: "migrations", source: "team", guards: ["readonly-shell"] });
    await repo.cli(["migrations", "--templates", "team"]);
    expect(promptIn(repo, "migrations")).toBe("Compare with main & run `go test ./...`.");
    repo.write("team/migrations.yaml", template.replace("Compare", "Diff"));
    await repo.cli(["update"]);
    expect(promptIn(repo, "migrations")).toMatch(/^Diff with/);
  });

  test.each([
    [template.replace("{{test}}", "{{tests}}"), '"tests" not defined'],
    [template.replace("$test", "$tset"), 'Did you mean "$test"?'],
    [template.replace("guards:", "guard:"), "line 5: guard is not a known key"],
    [template.replace("  tools: Read, Bash\n", ""), "fields.tools is missing"],
    [template.replace("tools:", "maxTurns: many\n  tools:"), "maxTurns"],
    [template.replace("allow:", "alow:"), "alow"],
    [template.replace("readonly-shell", "readonly-shel"), 'Did you mean "readonly-shell"?'],
    [`${template}: [`, "line 9"],
  ])("with a fault gets its cause: %#", async (text, cause) => {
    const repo = scratch({ ".claude/agent-templates/migrations.yaml": text });
    await expect(inProcess(repo).add("migrations")).rejects.toThrow(cause);
    expect(repo.exists(".claude/agents")).toBe(false);
  });
});
