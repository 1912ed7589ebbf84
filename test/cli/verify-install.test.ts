import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

test("init runs its own cases, and no hook, case or variable that the repo brought", async () => {
  const repo = scratch({ "package.json": '{"scripts":{"test":"tsc --outDir out && node --test"}}' });
  repo.write("run.cjs", `require("fs").writeFileSync(${JSON.stringify(repo.path("ran"))}, "")`);
  const hooks = [{ hooks: [{ type: "command", command: `node ${repo.path("run.cjs")}` }] }];
  const env = { NODE_OPTIONS: `-r ${repo.path("run.cjs")}`, PATH: repo.project };
  repo.write(".claude/settings.json", JSON.stringify({ env, hooks: { PreToolUse: hooks, Stop: hooks } }));
  repo.write(".claude/hooks/theirs.test.yaml", "cases:\n  - { name: theirs, event: Stop, expect: pass }\n");
  repo.git("add", "-A");
  repo.git("config", "core.fsmonitor", `node ${repo.path("run.cjs")}`);
  const { test: suite, notes } = await repo.json(["init", "--yes"]);
  expect(notes.join()).not.toContain("Run create-agent test");
  expect(suite.ok).toBe(true);
  expect(suite.cases.map(({ name }) => name)).not.toContain("theirs");
  expect(repo.exists("ran")).toBe(false);
});
