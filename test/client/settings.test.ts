import { expect, test } from "vitest";
import { parseSettings } from "../../src/client/settings.ts";

const parse = (text) => parseSettings(text, { source: "project", file: "/repo/.claude/settings.json" });
const handler = { type: "command", command: "x" };
const withHooks = (hooks) => JSON.stringify({ hooks }, null, 2);

test.each([
  ['{\n  "model": "a",\n}', "a trailing comma at line 2, column 15"],
  ['{\r\n  // why\r\n  "model": "a"\r\n}', "a comment at line 2, column 3"],
  ['\uFEFF{"a": 1 "b": 2}', "comma expected at line 1, column 9"],
  ["[]", "must be a JSON object"],
  ["[".repeat(500_000), "not valid JSON"],
])("bad JSON is named (case %#)", (text, words) => {
  expect(parse(text).dropped).toMatchObject([
    { code: "invalid-json", message: expect.stringContaining(words) },
  ]);
});

test.each(["", " \n", "\uFEFF{}", '{"unknown": 1, "theme": 5}'])("%j is in force", (text) => {
  expect(parse(text)).toMatchObject({ dropped: [], ignored: [] });
});

test("a wrong type drops the file, and is found by line", () => {
  expect(parse('{\n"permissions": {\n"allow": "Bash"}}').dropped).toMatchObject([
    { code: "invalid-setting", line: 3, message: 'permissions.allow must be a list, but is the text "Bash"' },
  ]);
});

test("a malformed handler drops the file under a guard event, and only itself under another", () => {
  const groups = [{ hooks: [handler, { ...handler, timeout: "5" }] }];
  const fault = { code: "malformed-hook", line: 13 };
  expect(parse(withHooks({ PreToolUse: groups }))).toMatchObject({ dropped: [fault], ignored: [] });
  const stop = parse(withHooks({ Stop: groups }));
  expect(stop).toMatchObject({ dropped: [], ignored: [fault], hooks: [{ event: "Stop", handler }] });
  expect(stop.hooks[0].line("command")).toBe(8);
});
