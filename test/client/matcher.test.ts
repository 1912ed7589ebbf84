import { expect, test } from "vitest";
import { matching, readMatcher } from "../../src/client/matcher.ts";

test.each([
  ["Task", "Agent", true],
  ["^Task$", "Agent", true],
  ["Edit, Write", "Write", true],
  ["Edit|Write", "NotebookEdit", false],
  ["Edit.*", "NotebookEdit", true],
  ["mcp__db", "mcp__db__query", false],
  ["mcp__db__*", "mcp__db__query", true],
  [" ", "Bash", false],
])("%j on %s fires: %s", (matcher, value, fires) => {
  expect(matching(matcher, [value])).toEqual(fires ? [value] : []);
});

test("an invalid regex is named as one", () => {
  expect(readMatcher("Bash(*)").kind).toBe("invalid");
});

test.each(["^(\\w*)*$", `${".*".repeat(30)}z`, `${".?".repeat(90)}z`])(
  "the slow regex %s is stopped",
  (matcher) => {
    expect(matching(matcher, [`${"a".repeat(60)}!`])).toBe("slow");
  },
);
