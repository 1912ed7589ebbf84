import { expect, test } from "vitest";
import { matching } from "../../src/client/matcher.ts";
import { isSlowToCompile } from "../../src/core/slow-expression.ts";
import { findsLineIn } from "../../src/programs/paths/search.ts";
import { answers, writeRule } from "../hooks/house-rules/support.ts";
import { scratch } from "../support/scratch.ts";

const NEVER_COMPILES = `${"(a*|b*)".repeat(60)}wxyz`;

test("an expression with many groups that compiles is used", () => {
  expect(isSlowToCompile(new RegExp("(ab|cd|ef)".repeat(30)))).toBe(false);
});

test("one that V8 would never finish compiling stops the call, wherever it comes from", async () => {
  const repo = writeRule(scratch({}, { git: false }), "slow", { match: [{ content: NEVER_COMPILES }] });
  const [{ block }] = await answers(repo, "Write", { file_path: "a", content: "text" });
  expect(block).toMatch(/the rule slow cannot judge this call: .* has too many groups/);
  expect(findsLineIn("KEY=1", { patterns: [NEVER_COMPILES] })).toBe(true);
  expect(matching(NEVER_COMPILES, ["Bash"])).toBe("slow");
}, 60_000);
