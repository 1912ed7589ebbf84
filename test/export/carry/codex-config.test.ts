import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { codexConfig } from "../../../src/export/carry/codex-config.ts";
import { scratch } from "../../support/scratch.ts";

const FILE = ".codex/config.toml";
const ON = { terminal: true, search: true };

test.each([
  '#:schema s.json\r\nmodel = "m"\r\n\r\n[features]',
  "\uFEFF[features]\napps = false\n",
  '["features"] # mine\napps = false\n',
  'notes = """\n[features]\n"""\n',
  "features.apps = false\n",
])("our lines take effect in %j, and go again", (theirs) => {
  const repo = scratch({ [FILE]: theirs }, { git: false });
  const { text } = codexConfig(repo.project, ON);
  const { features, ...rest } = parse(theirs.trim());
  expect(parse(text.trim())).toEqual({
    ...rest,
    web_search: "disabled",
    features: { ...features, unified_exec_tty: false },
  });
  expect(text.startsWith("#:schema")).toBe(theirs.startsWith("#:schema"));
  repo.write(FILE, text);
  expect(codexConfig(repo.project, ON).text).toBe(text);
  expect(codexConfig(repo.project, { terminal: false, search: false }).text.trimEnd()).toBe(theirs.trimEnd());
});

test("an inline table of features is not called broken", () => {
  const repo = scratch({ [FILE]: "features = { apps = false }\n" }, { git: false });
  expect(() => codexConfig(repo.project, ON)).toThrow("features is not a [features] table");
});
