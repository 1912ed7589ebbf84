// Each script in fixtures/hook-pairs is written once, with «the fault¦its repair». A line `--- name` starts a file beside it.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { faultsIn, HOOKS, hook, makeRepo, wiredIn, withFiles } from "./tiny-repo.ts";

const FOLDER = new URL("../fixtures/hook-pairs/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), "utf8");
const sectionsOf = (name) =>
  read(name)
    .split(/^### /m)
    .slice(1)
    .map((section) => ({ head: section.split("\n", 1)[0], body: section.replace(/.*\n/, "") }));

/** What a line such as `@sh-read-file` stands for. */
const SNIPPETS = new Map(sectionsOf("snippets").map(({ head, body }) => [head, body.trimEnd()]));
const RUNNERS = {
  sh: "bash",
  dash: "sh",
  py: "python3",
  cjs: "node",
  mjs: "node",
  js: "node",
  cts: "node",
  mts: "node",
  ts: "bun",
};
const MATCHERS = { files: "Edit|Write|NotebookEdit", shells: "Bash|PowerShell" };

function faultsOf({ head, body }, side) {
  const [language, event, tools] = head.split(" ");
  const script = body
    .replace(/«([^¦]*)¦([^»]*)»/g, side)
    .replace(/@(?:sh|py|js|cjs|mjs)-[a-z-]+/g, (name) => SNIPPETS.get(name));
  const [main, ...beside] = script.split(/^--- (\S+)\n/m);
  const files = { [`.claude/hooks/h.${language}`]: main };
  for (let index = 0; index < beside.length; index += 2)
    files[`.claude/hooks/${beside[index]}`] = beside[index + 1];
  const wiring = hook(`${RUNNERS[language]} ${HOOKS}/h.${language}`, {
    event,
    matcher: MATCHERS[tools] ?? tools,
  });
  return faultsIn(makeRepo(wiredIn("settings", withFiles(wiring, files))));
}

for (const rule of readdirSync(FOLDER).filter((name) => name !== "snippets" && name !== "clean")) {
  describe(rule, () => {
    for (const [index, pair] of sectionsOf(rule).entries()) {
      test(`${index + 1}: ${pair.head}`, async () => {
        expect((await faultsOf(pair, "$1")).map((finding) => finding.rule)).toContain(rule);
        expect(await faultsOf(pair, "$2")).toEqual([]);
      });
    }
  });
}

describe("what only looks like a fault", () => {
  for (const [index, script] of sectionsOf("clean").entries()) {
    test(`${index + 1}: ${script.head}`, async () => {
      expect(await faultsOf(script, "$2")).toEqual([]);
    });
  }
});
