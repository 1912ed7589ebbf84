import { describe, expect, test } from "vitest";
import { parseAgent } from "../../src/client/agent-file.ts";

const parse = (text) => parseAgent(text, { file: "/repo/.claude/agents/a.md", source: "project" });
const agent = (yaml) => parse(`---\nname: a\ndescription: d\n${yaml}\n---\nBody\n`);
const HANDLER = "{type: command, command: x}";

describe("a skipped file gets the cause and its line", () => {
  test.each([
    ["Just a prompt.", "no-frontmatter", 1, "does not start with a ---"],
    ["---\rname: a\rdescription: d\r---\r", "no-frontmatter", 1, "CR alone"],
    [Buffer.from("---\nname: a\n", "utf16le").toString(), "no-frontmatter", 1, "UTF-16"],
    ["\n---\nname: a\ndescription: d\n---\n", "frontmatter-not-first", 1, "before the opening"],
    ["---\nname: a\ndescription: d\n", "frontmatter-not-closed", 1, "no closing"],
    ["---\ndescription: d\n---\n", "missing-name", 1, "no name"],
    ["---\ndescription: d\nname: 12\n---\n", "invalid-name", 3, "the number 12"],
    ["---\n\n\nname: a：b\ndescription: d\n---\n", "invalid-name", 4, '":"'],
    ["---\nname: a\ndescription: [d]\n---\n", "invalid-description", 3, "a list"],
    ["---\nname: a\ndescription:\u00a0d\ntools: Read\n---\n", "invalid-yaml", 3, "no-break"],
    ["---\nname: a\ndescription: d\ntools:Read\n---\n", "invalid-yaml", 4, '"tools:" needs a space'],
    ["---\nname: a\ndescription: d\n<example>\n---\n", "invalid-yaml", 4, "neither a key"],
    ["---\nname: a\ndescription: d\n  <example>\n  user: hi\n---\n", "invalid-yaml", 5, "carry on"],
    ['---\nname: a\ndescription: "a --- b"\n---\n', "invalid-yaml", 3, "ends at the --- on line 3"],
    ["---\nname: a\ndescription: d\nx: &a [*a]\n---\n", "invalid-yaml", 4, "refers to itself"],
    ["---\nname: a\ndescription: d\nhooks: []\n---\n", "hooks-not-a-map", 4, "a list"],
    [
      "---\nname: a\ndescription: d\nHooks:\n  PreToolUse: [x]\n---\n",
      "misplaced-event",
      5,
      "Hooks.PreToolUse",
    ],
  ])("%j", async (text, code, line, words) => {
    expect((await parse(text)).reason).toMatchObject({ code, line, message: expect.stringContaining(words) });
  });
});

test("fields take their loose forms, and the rest is ignored with its line", async () => {
  const { fields, ignored } = await agent(
    "effort: HIGH\nmaxTurns: '5'\nbackground: 'true'\nskills: a, b\ncolor: Red\nallowed-tools: Read\nhooks:\n  stop: []",
  );
  expect(fields).toEqual({ effort: "high", maxTurns: 5, background: true, skills: ["a", "b"] });
  expect(ignored.map(({ code, line }) => [code, line])).toEqual([
    ["invalid-value", 8],
    ["unknown-field", 9],
    ["unknown-event", 11],
  ]);
});

test.each(["", "\tz: 1\n"])("hooks know their lines on either parser (%j)", async (slow) => {
  const yaml = `hooks:\n  Stop:\n    - hooks:\n        - type: x\n    - matcher: a\n      hooks:\n        - type: command\n          command: x\ny:\n${slow}`;
  const { hooks, ignored } = await agent(yaml);
  expect(hooks).toMatchObject([{ event: "Stop", matcher: "a", origin: { agent: "a", source: "project" } }]);
  expect([hooks[0].line("matcher"), hooks[0].line(), hooks[0].line("command")]).toEqual([8, 10, 11]);
  expect(ignored).toContainEqual(expect.objectContaining({ code: "malformed-hook", line: 7 }));
});

test("an early --- turns later fields into prompt", async () => {
  const cut = await agent("# --- limits\ntools: Read");
  expect(cut.frontmatter.cutAtLine).toBe(4);
  expect(cut.grant.all).toBe(true);
  expect(cut.prompt()).toBe("limits\ntools: Read\n---\nBody");
});

test("a plugin's agent loads whatever it holds, without its hooks", async () => {
  const inPlugin = (text) =>
    parseAgent(text, { file: "/p/agents/s/b.md", source: "plugin", namespace: ["p", "s"] });
  expect(await inPlugin("No frontmatter")).toMatchObject({ name: "p:s:b", grant: { all: true } });
  expect(await inPlugin(`---\nname: x\nhooks: {Stop: [{hooks: [${HANDLER}]}]}\n---\n`)).toMatchObject({
    name: "p:s:x",
    hooks: [],
    ignored: [{ code: "ignored-in-plugin", line: 3 }],
  });
});
