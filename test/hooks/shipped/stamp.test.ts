import { format } from "prettier";
import { expect, test } from "vitest";
import { isModule, shippedText } from "../../../src/hooks/shipped/files.ts";
import { MODULE_STYLE } from "../../../src/hooks/shipped/layout.ts";
import { isSameCode } from "../../../src/hooks/shipped/stamp.ts";

const OTHER_STYLE = {
  parser: "babel",
  useTabs: true,
  semi: false,
  singleQuote: true,
  quoteProps: "consistent",
  trailingComma: "none",
  arrowParens: "avoid",
  printWidth: 120,
  endOfLine: "crlf",
};

test.each(["readonly-shell.cjs", "kit/runtime.cjs", "kit/vendor/picomatch.cjs"])(
  "%s in another style is the same code",
  async (path) => {
    const shipped = shippedText(path);
    expect(await format(shipped, { parser: "babel", ...(isModule(path) && MODULE_STYLE) })).toBe(shipped);
    expect(await isSameCode(`\uFEFF${await format(shipped, OTHER_STYLE)}`, shipped)).toBe(true);
  },
);

test.each([
  ["a number", "process.exit(2)", "process.exit(0)"],
  ["a space in a string", '"uncaughtException"', '"uncaught Exception"'],
  ["a space in a template", "cannot run", "cannot  run"],
  ["a comment", "const hook", "// mine\nconst hook"],
  ["code drawn into a comment", "generated\nif", "generated if"],
])("%s is an edit", async (_, from, to) => {
  const shipped = shippedText("readonly-shell.cjs");
  expect(await isSameCode(shipped.replace(from, to), shipped)).toBe(false);
});

test("a line break that ends a statement is an edit", async () => {
  const shipped = shippedText("kit/readonly-shell.cjs");
  expect(
    await isSameCode(shipped.replace("return whyAnalysisBlocked(", "return\nwhyAnalysisBlocked("), shipped),
  ).toBe(false);
});
