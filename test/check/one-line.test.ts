import { expect, test } from "vitest";
import { faultsIn, makeRepo, settings } from "./tiny-repo.ts";

test("settings on one line give as many findings as on many", async () => {
  const handlers = ["a", "b"].map((name) => ({
    type: "command",
    command: `cd $CLAUDE_PROJECT_DIR && ${name}`,
  }));
  const group = { matcher: "Bash(rm *)", hooks: handlers };
  const data = { hooks: { PreToolUse: [group] } };
  const rulesOf = async (text) => (await faultsIn(makeRepo(settings(text)))).map(({ rule }) => rule).sort();
  const expected = ["matcher-never-fires", "unquoted-project-dir", "unquoted-project-dir"];
  expect(await rulesOf(data)).toEqual(expected);
  expect(await rulesOf(JSON.stringify(data))).toEqual(expected);
});
