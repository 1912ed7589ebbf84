import fc from "fast-check";
import { expect, it } from "vitest";
import { textsMatching } from "../../../src/inspect/script/regex-samples.ts";

it.each([
  ["(^|[;&|]\\s*)git\\s+(push|pull)(\\s|$)", ["git push", "git pull"]],
  ["rm[[:space:]]+-[a-z]*[rR]", ["rm -r"]],
  ["curl.*\\|\\s*(ba)?sh", ["curl | sh"]],
  ["^src/[^/]+/.+\\.pem$", ["src/x/x.pem"]],
  ["a{3}\\d{2,}", ["aaa11"]],
])("%s gives %j first", (pattern, texts) => {
  expect(textsMatching(pattern).slice(0, texts.length)).toEqual(texts);
});

it("gives nothing for what is no pattern, and little text for one with very many", () => {
  expect(textsMatching("a(b")).toEqual([]);
  expect(textsMatching("(a|b|c)".repeat(50)).length).toBeLessThan(100);
  expect(textsMatching(`${"(".repeat(30)}a${"){40}".repeat(30)}`).join("").length).toBeLessThan(10_000);
});

it("gives only texts that a pattern without assertions matches", () => {
  const atom = fc.constantFrom(
    "git",
    "-f",
    "\\s",
    "\\w",
    "\\d",
    ".",
    "[^;]",
    "[a-c]",
    "(a|bc)",
    "(?:x\\s+y)",
  );
  const piece = fc.tuple(atom, fc.constantFrom("", "*", "+", "?", "{2}")).map((parts) => parts.join(""));
  const pattern = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(pattern, (source) => {
      const texts = textsMatching(source);
      expect(texts.length).toBeGreaterThan(0);
      for (const text of texts) expect(text).toMatch(new RegExp(source));
    }),
    { seed: 1, numRuns: 500 },
  );
});
