import { expect, test } from "vitest";
import { readSettings, withEntries } from "../../../src/export/carry/hook-entries.ts";
import { scratch } from "../../support/scratch.ts";

function edited(text, entry, tool = "gemini") {
  const repo = scratch({ "s.json": text }, { git: false });
  return withEntries(repo.path("s.json"), tool, { BeforeTool: entry }).text;
}

const ENTRY = { options: {} };

test.each([
  '{\r\n  "a": 1 // one, two\r\n}\r\n',
  '{\n  "a": 1\n  // "b": 2\n}\n',
  '{\n  "hooks": {\n    // "AfterTool": []\n  }\n}\n',
  '{\n  "hooks": {\n    "BeforeTool": [\n      { "hooks": [] } // mine\n    ]\n  }\n}\n',
])("the comments of %j stay on their lines, and outlast our entry", (theirs) => {
  const wired = edited(theirs, ENTRY);
  expect(wired.match(/.*\/\/.*/)[0].replace(", //", " //")).toBe(theirs.match(/.*\/\/.*/)[0]);
  expect(edited(wired).replace(/\n *\n/, "\n")).toBe(theirs);
});

test.each([
  (ours) => `[${ours}, // mine, too\n{ "hooks": [] }]`,
  (ours) => `[{ "hooks": [] }, // mine, too\n${ours}]`,
  (ours) => `[{ "hooks": [] } /* mine, too */, ${ours}, { "hooks": [] }]`,
])("a comment that was written beside our entry stays (%#)", (list) => {
  const ours = JSON.stringify(JSON.parse(edited("{}", ENTRY)).hooks.BeforeTool[0]);
  const text = edited(`{ "hooks": { "BeforeTool": ${list(ours)} } }`);
  expect(text).toContain("mine, too");
  expect(readSettings("s.json", text).hooks.BeforeTool).toContainEqual({ hooks: [] });
  expect(text).not.toContain("gemini.cjs");
});

// As Codex 0.177.4 answers `hooks/list`, and as Gemini CLI 0.72.0 parses its settings.
test.each([
  ["codex", "\uFEFF{}", "a byte order mark"],
  ["codex", "// mine\n{}", "a comment"],
  ["codex", '{ "description": "d", "$schema": "s" }', 'the key "$schema"'],
  ["gemini", "\uFEFF{}", "a byte order mark"],
])("no guard is wired into a file that %s would drop: %j", (tool, text, cause) => {
  expect(() => edited(text, ENTRY, tool)).toThrow(`has ${cause}`);
  expect(edited(text, undefined, tool)).toBe(text);
});
