import { expect, test } from "vitest";
import { powerShellQuote } from "../../src/core/shell-quote.ts";

test.each([
  ["$a b", "'$a b'"],
  ["it's", "'it''s'"],
  ["it\u2019s", "'it\u2019\u2019s'"],
])("%s stays one PowerShell string", (text, quoted) => {
  expect(powerShellQuote(text)).toBe(quoted);
});
