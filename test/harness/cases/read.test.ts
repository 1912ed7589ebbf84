import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCases } from "../../../src/harness/cases/read.ts";
import { planSave } from "../../../src/harness/cases/save.ts";
import { CaseFileSchema } from "../../../src/harness/cases/schema.ts";
import { fuzz } from "../../support/fuzz.ts";
import { ROOT, scratch } from "../../support/scratch.ts";

const GOOD = "agent: a\nfiles: { x: y }\ncases:\n  - command: ls\n    expect: pass\n";

test("the shipped JSON Schema is the validator's (vitest -u writes it)", async () => {
  const schema = { title: "create-agent hook cases", ...toJsonSchema(CaseFileSchema) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    join(ROOT, "schema/cases.schema.json"),
  );
});

test("a case takes the file's defaults, and may override them", () => {
  expect(
    parseCases(`${GOOD}  - { agent: null, files: { z: z }, tool: Read, fires: true }`).cases,
  ).toMatchObject([
    { name: "ls", line: 4, agent: "a" },
    { name: "Read", line: 6, agent: null, files: { x: "y", z: "z" } },
  ]);
});

test.each([`\uFEFF${GOOD}`, GOOD.replaceAll("\n", "\r\n"), GOOD.replaceAll("\n", "\r")])(
  "%j reads as the clean file",
  (text) => {
    expect(parseCases(text)).toEqual(parseCases(GOOD));
  },
);

const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

test.each([
  [`${GOOD}    expct: block`, 6, 'unknown key "expct". Did you mean "expect"?'],
  [`${GOOD}    expect: block`, 6, "not valid YAML"],
  [`${GOOD}  - command: ls\n    expect: deny`, 7, "expect must be one of pass, allow, ask, defer, block"],
  [`${GOOD}  - command: true\n    expect: pass`, 6, "Put it in quotes"],
  [`${GOOD}  - command: ! ls\n    expect: pass`, 6, "Put it in quotes"],
  [`${GOOD}  - command: ls`, 6, "checks nothing"],
  [`${GOOD}  - ls`, 6, "a case must be a map"],
  [`${GOOD}    event: pretooluse`, 6, 'Did you mean "PreToolUse"?'],
  [`${GOOD}    tool: bash`, 6, 'Did you mean "Bash"?'],
  [`${GOOD}    tool: Write`, 4, "Write takes no command"],
  [`${GOOD}    event: Stop`, 4, "Stop has no command"],
  [`${GOOD}    files:\n      ../x: y`, 7, "inside the project"],
  [`${GOOD}    input: [a]`, 6, "input must be a map"],
  [`${GOOD}    exit: "2"`, 6, "a whole number"],
  [`${GOOD}---\n${GOOD}`, 6, "not valid YAML"],
  [`version: 2\nnew: true\n${GOOD}`, 1, "newer create-agent"],
  ["", 1, "a map with a list of cases"],
  ["agent: a", 1, "cases is missing"],
  ["cases: []", 1, "a list with a case in it"],
  ["- command: ls", 1, "a map with a list of cases"],
  [["a0: &a0 x", ...levels].join("\n"), 1, "cannot be read"],
  ["cases: &a [*a]", 1, "cannot be read"],
])("%j is refused at line %i: %s", (text, line, words) => {
  expect(parseCases(text)).toEqual({
    cases: [],
    problems: [{ line, message: expect.stringContaining(words) }],
  });
});

test("any command is saved as it was, after the bytes that were there", () => {
  const before = "\uFEFF# mine\r\ncases:\r\n- {command: ls, expect: pass} # kept";
  const repo = scratch({ "a.yaml": before }, { git: false });
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string({ unit: "binary" }),
        fc.string({ unit: fc.constantFrom(..."a #:-!'\"\n\r\t\uFFFD") }),
      ),
      (command) => {
        const [{ after }] = planSave(repo.project, repo.path("a.yaml"), { command, expect: "block" }).changes;
        expect(after.startsWith(before)).toBe(true);
        expect(parseCases(after).cases[1].command).toBe(command);
      },
    ),
    fuzz(200),
  );
});
