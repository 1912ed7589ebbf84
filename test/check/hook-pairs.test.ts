// Each script in fixtures/hook-pairs is written once, with «the fault¦its repair».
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
const RUNNERS = { sh: "bash", dash: "sh", py: "python3", cjs: "node", mjs: "node", js: "node", ts: "bun" };
const MATCHERS = { files: "Edit|Write|NotebookEdit", shells: "Bash|PowerShell" };

function faultsOf({ head, body }, side) {
  const [language, event, tools] = head.split(" ");
  const script = body
    .replace(/«([^¦]*)¦([^»]*)»/g, side)
    .replace(/@(?:sh|py|js|cjs|mjs)-[a-z-]+/g, (name) => SNIPPETS.get(name));
  const wiring = hook(`${RUNNERS[language]} ${HOOKS}/h.${language}`, { event, matcher: MATCHERS[tools] });
  return faultsIn(
    makeRepo(wiredIn("settings", withFiles(wiring, { [`.claude/hooks/h.${language}`]: script }))),
  );
}

for (const rule of readdirSync(FOLDER).filter((name) => name !== "snippets")) {
  describe(rule, () => {
    for (const [index, pair] of sectionsOf(rule).entries()) {
      test(`${index + 1}: ${pair.head}`, async () => {
        expect((await faultsOf(pair, "$1")).map((finding) => finding.rule)).toContain(rule);
        expect(await faultsOf(pair, "$2")).toEqual([]);
      });
    }
  });
}
