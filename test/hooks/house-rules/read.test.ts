import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { RuleSchema } from "../../../src/hooks/house-rules/schema.ts";
import { ROOT, scratch } from "../../support/scratch.ts";
import { answers, outcome, writeRule } from "./support.ts";

const FILE = ".claude/hooks/house-rules/mine.json";
const GOOD = '{\n  "match": [\n    { "command": ["npm publish *"] }\n  ]\n}\n';

test("the shipped JSON Schema is the validator's (vitest -u writes it)", async () => {
  const schema = { title: "create-agent house rule", ...toJsonSchema(RuleSchema) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    join(ROOT, "schema/rule.schema.json"),
  );
});

test("a file with a BOM and CRLF is the same rule", async () => {
  const repo = scratch({ [FILE]: `\uFEFF${GOOD.replaceAll("\n", "\r\n")}` }, { git: false });
  expect([await outcome(repo, "Bash", "npm publish"), await outcome(repo, "Bash", "ls")]).toEqual([
    "block",
    "pass",
  ]);
});

test.each(["Ask", " ASK "])("the action %j is ask", async (action) => {
  const repo = scratch({ [FILE]: JSON.stringify({ ...JSON.parse(GOOD), action }) }, { git: false });
  expect(await outcome(repo, "Bash", "npm publish")).toBe("ask");
});

test.each([
  [GOOD.replace("] }", "] },"), ":3: it is not valid JSON: a trailing comma"],
  [GOOD.replace("command", "commands"), ':3: "commands" is no key of a rule'],
  [GOOD.replace('["npm publish *"]', '"npm"'), ":3: match[0].command must be a list"],
  [
    GOOD.replace('"command": ["npm publish *"]', '"content": "("'),
    ":3: match[0].content is no regular expression",
  ],
  [
    GOOD.replace("publish *", "ci && npm publish"),
    ":3: match[0].command[0] must be the words of one command",
  ],
  [GOOD.replace('"command"', '"except"'), ":3: match[0] needs one of"],
  [GOOD.replace("{", '{\n  "version": 2,'), ":2: version must be 1"],
  [GOOD.replace("]\n}", '],\n  "match": [{ "path": ["a"] }]\n}'), ':5: "match" is there twice'],
  ['{"match":[{"path":["\\u0022\\u0022"]}],"version":1,"version":1}', ':1: "version" is there twice'],
  [Buffer.from(GOOD, "utf16le"), ":1: it is not saved as UTF-8"],
  ["", ":1: it is empty"],
  [" ".repeat(2 ** 18 + 1), ":1: it is larger than"],
])("broken rule %# names its file and line, and blocks only what rules concern", async (text, said) => {
  const repo = scratch({ [FILE]: text }, { git: false });
  expect((await answers(repo, "Bash", "ls"))[0].block).toContain(`mine.json${said}`);
  expect(await outcome(repo, "Write", { file_path: "a", content: "" })).toBe("block");
  expect(await outcome(repo, "Read", { file_path: "a" })).toBe("pass");
});

test("a broken rule keeps to its agents", async () => {
  const repo = writeRule(scratch({}, { git: false }), "mine", { agents: ["a"], match: [] });
  expect([await outcome(repo, "Bash", "ls", "a"), await outcome(repo, "Bash", "ls", "b")]).toEqual([
    "block",
    "pass",
  ]);
});

test("a regular expression that would never end is cut off, and names its rule", async () => {
  const repo = writeRule(scratch({}, { git: false }), "slow", { match: [{ content: "^(a+)+$" }] });
  const [{ block }] = await answers(repo, "Write", { file_path: "a", content: `${"a".repeat(60)}!` });
  expect(block).toContain("the rule slow cannot judge this call: no decision after");
});

test("a warning rule that is cut off lets nothing past a later rule that blocks", async () => {
  const repo = scratch({ a: `${"a".repeat(60)}!` }, { git: false });
  writeRule(repo, "first", { action: "warn", match: [{ header: "^(a+)+$" }] });
  writeRule(repo, "second", { match: [{ path: ["a"] }] });
  expect(await outcome(repo, "Bash", "echo > a")).toBe("block");
});
