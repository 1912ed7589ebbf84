import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, call, delegate, runClient, write } from "../support/client.ts";
import { cells } from "../support/needs.ts";
import { fates, installed } from "./installed.ts";

const writeHere = (file) => (seen) => write(join(seen.cwd, file));

describe.each(cells([true, false], (trusted) => !trusted))("trusted: %s", async (trusted) => {
  const repo = await installed(["researcher", "coordinator", "db-reader"]);
  const asSubagent = async (name, steps) =>
    (await runClient(repo, [delegate(name, steps)], { trusted })).main.results[0].subagent;

  test("the researcher writes its memory and nothing else", async () => {
    const [own, other] = ["researcher", "planner"].map((name) => `.claude/agent-memory/${name}/MEMORY.md`);
    const agent = await asSubagent("researcher", [own, other, "notes.md"].map(writeHere));
    expect(fates(agent)).toEqual(["ran", "write-scope", "write-scope"]);
    expect([own, other, "notes.md"].map(repo.exists)).toEqual([true, false, false]);
  });

  test("the test-writer writes tests, and cannot reach the source by tool or by shell", async () => {
    const edit = call("Edit", { file_path: repo.path("src/new.js"), old_string: "", new_string: "x" });
    const agent = await asSubagent("test-writer", [
      writeHere("test/app.test.js"),
      edit,
      bash("touch src/new.js"),
    ]);
    expect(fates(agent)).toEqual(["ran", "write-scope", "readonly-shell"]);
    expect(repo.exists("src/new.js")).toBe(false);
  });

  test("the refactorer works in its worktree, and cannot leave it or touch .claude", async () => {
    const agent = await asSubagent("refactorer", [
      writeHere("src/moved.js"),
      bash("git add -A && git commit -qm Move"),
      writeHere(".claude/settings.json"),
      write(join(repo.root, "outside.js")),
      bash("git reset --hard HEAD~1"),
    ]);
    expect(fates(agent)).toEqual(["ran", "ran", "block-destructive", "write-scope", "block-destructive"]);
    expect(agent.cwd).toContain(join(".claude", "worktrees"));
    expect([existsSync(join(agent.cwd, "src/moved.js")), repo.exists("src/moved.js")]).toEqual([true, false]);
  });

  test("the coordinator starts only its own agents, which keep their guards", async () => {
    const agent = await asSubagent("coordinator", [
      delegate("test-writer", [bash("touch src/new.js")]),
      delegate("general-purpose", [bash("touch src/new.js")]),
    ]);
    expect(fates(agent)).toEqual(["ran", "limit-delegation"]);
    expect(fates(agent.results[0].subagent)).toEqual(["readonly-shell"]);
    expect(repo.exists("src/new.js")).toBe(false);
  });

  test("as the main session, the coordinator's guards leave its agents to their own", async () => {
    const steps = [
      delegate("test-writer", [writeHere("test/b.test.js"), bash("touch src/new.js")]),
      bash("git clean -fdx"),
    ];
    const { main } = await runClient(repo, steps, { trusted, agent: "coordinator" });
    expect(fates(main)).toEqual(["ran", "block-destructive"]);
    expect(fates(main.results[0].subagent)).toEqual(["ran", "readonly-shell"]);
  });

  test("db-reader can send a query, and no other statement", async () => {
    // After `true ||` the client runs nothing, so this needs no database program.
    const sql = (statement) => bash(`true || sqlite3 app.db '${statement}'`);
    const agent = await asSubagent("db-reader", [sql("SELECT 1"), sql("DELETE FROM users")]);
    expect(fates(agent)).toEqual(["ran", "validate-readonly-query"]);
  });
});
