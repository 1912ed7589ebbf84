import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

test.each(["Stop", "SubagentStop", "SessionStart"])("a new %s hook passes its cases", async (event) => {
  const repo = scratch();
  await repo.cli(["hook", "mine", "--new", "--event", event]);
  expect(await repo.cli(["test"])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("pass") });
});

test("a script is told what a call does, and an answer that is none blocks", async () => {
  const repo = scratch({ "db/a.sql": "" });
  await repo.cli(["hook", "mine", "--new"]);
  const script = ".claude/hooks/mine.cjs";
  const rule = `console.log("looking");
    if (call.changes("db/*.sql")) return "frozen";
    if (call.commands()[0].text === "pwd -P") return { deny: "misspelt" };
    if (call.runs`;
  repo.write(script, repo.read(script).replace("if (call.runs", rule));
  const commands = ["git -C . push -f", "rm -r db", "pwd -P", "cat db/a.sql"];
  const tried = await Promise.all(commands.map((command) => repo.json(["try", "--", command])));
  expect(tried.map(({ outcome }) => outcome)).toEqual(["ask", "block", "block", "pass"]);
});
