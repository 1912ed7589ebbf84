import { expect, test } from "vitest";
import { mergeFile } from "../../../src/scaffold/merge/file.ts";

const cases = (...commands) =>
  `cases:\n${commands.map((command) => `  - command: ${command}\n    expect: pass\n`).join("")}`;

test("cases that both sides added at the end both stand", async () => {
  const merged = await mergeFile("a.test.yaml", cases("a"), cases("a", "mine"), cases("a", "new"));
  expect(merged).toEqual({ live: cases("a", "new", "mine") });
});

test("a case that both sides changed is still a conflict", async () => {
  const merged = await mergeFile("a.test.yaml", cases("a"), cases("b", "mine"), cases("c"));
  expect(merged.live).toBe(cases("b", "mine"));
  expect(merged.marked).toContain("command: c");
});
