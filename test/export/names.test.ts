import { expect, test } from "vitest";
import { portableName, portableNames } from "../../src/export/names.ts";

test.each([
  ["code-reviewer", {}, /^code-reviewer$/],
  ["Explore", {}, /^Explore$/],
  ["Explore", { lowerCase: true }, /^explore$/],
  ["../../etc/passwd", {}, /^etc-passwd$/],
  ["plug:sub:name", {}, /^plug-sub-name$/],
  ["_Révision 2.0", {}, /^Revision-2-0$/],
  ["NUL", {}, /^NUL-agent$/],
  ["build", { reserved: ["build"] }, /^build-agent$/],
  ["レビュー", {}, /^agent-[\da-f]{6}$/],
  ["..", {}, /^agent-[\da-f]{6}$/],
  ["x".repeat(200), {}, /^x{57}-[\da-f]{6}$/],
])("%s", (name, rules, expected) => {
  expect(portableName(name, rules)).toMatch(expected);
});

test("two names that would share a file are refused", () => {
  const originals = ["rev", "Rev"].map((name) => ({ agent: { name } }));
  expect(() => portableNames(originals)).toThrow('"rev" and "Rev" would both be exported');
});
