import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RULES } from "../../src/check/rule-list.ts";
import { ROOT } from "../support/scratch.ts";

const NAMES = RULES.map(({ name }) => name).sort();
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const namesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .map((file) => file.split(".")[0])
    .sort();

test("each rule's code, test and doc entry share its name", () => {
  expect(namesIn("src/check/rules")).toEqual(NAMES);
  expect(namesIn("test/check/rules")).toEqual(NAMES);
  expect(
    read("docs/rules.md")
      .match(/(?<=^### ).*/gm)
      .sort(),
  ).toEqual(NAMES);
  for (const name of NAMES) {
    expect(read(`src/check/rules/${name}.ts`)).toContain(`name: "${name}"`);
    expect(read(`test/check/rules/${name}.test.ts`)).toContain(`testRule("${name}"`);
  }
});
