import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../support/scratch.ts";

// The real choice of folder would be in the real home.
const place = vi.hoisted(() => ({ cache: "" }));
vi.mock("../../../src/core/code-cache/folder.ts", () => ({
  privateCacheFolder: () => place.cache,
  foldersOpenToAgents: () => [],
}));

/** Loads a.cjs as a new process would. `saved` is whether that process wrote to the cache. */
async function run(repo, luck = 0.5) {
  vi.spyOn(Math, "random").mockReturnValue(luck);
  vi.resetModules();
  const on = vi.spyOn(process, "on").mockClear().mockReturnValue(process);
  onTestFinished(() => vi.restoreAllMocks());
  const { cachingRequire } = await import("../../../src/core/code-cache/require.ts");
  const answer = cachingRequire(repo.project)("./a.cjs").answer();
  const atExit = on.mock.calls.filter(([event]) => event === "exit");
  for (const [, save] of atExit) save();
  return { answer, saved: atExit.length > 0 };
}

test("a second run uses the cache, and an edit of the same length is never missed", async () => {
  const b = (answer) => `exports.answer = () => ${answer};`;
  const repo = scratch(
    { "a.cjs": 'module.exports = require("./in/b.cjs");', "in/b.cjs": b(2) },
    { git: false },
  );
  place.cache = scratch({}, { git: false }).project;
  expect(await run(repo)).toEqual({ answer: 2, saved: true });
  expect(readdirSync(place.cache)).toHaveLength(2);
  expect(await run(repo)).toEqual({ answer: 2, saved: false });
  expect(await run(repo, 0)).toEqual({ answer: 2, saved: true });
  repo.write("in/b.cjs", b(0));
  expect(await run(repo)).toEqual({ answer: 0, saved: true });
  place.cache = repo.path("gone");
  expect((await run(repo)).answer).toBe(0);
});

test("an entry that is named by its whole path is cached too, shebang and all", async () => {
  const repo = scratch(
    {
      "a.cjs": 'module.exports = require(__dirname + "/entry.cjs");',
      "entry.cjs": '#!/usr/bin/env node\nexports.answer = () => require("./data.json");',
      "data.json": "7",
    },
    { git: false },
  );
  place.cache = scratch({}, { git: false }).project;
  expect(await run(repo)).toEqual({ answer: 7, saved: true });
  expect(readdirSync(place.cache)).toHaveLength(2);
  expect(await run(repo)).toEqual({ answer: 7, saved: false });
});

test("a module that is too large for the cache is still read whole", async () => {
  const large = (answer) => `// ${"x".repeat(3 * 2 ** 20)}\nexports.answer = () => ${answer};`;
  const repo = scratch({ "a.cjs": large(2) }, { git: false });
  place.cache = scratch({}, { git: false }).project;
  expect((await run(repo)).answer).toBe(2);
  repo.write("a.cjs", large(0));
  expect((await run(repo)).answer).toBe(0);
});
