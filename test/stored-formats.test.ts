import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "./support/scratch.ts";

// Each fixture is a repo as a release left it, with its bundled scripts cut short. Add one for a new
// format or handler command, and never change an old one.
const FIXTURES = join(ROOT, "test/fixtures");
const stored = readdirSync(FIXTURES).filter((name) => name.startsWith("stored-format-"));

test.each(stored)("%s updates, holds and comes out whole", async (name) => {
  const repo = scratch(JSON.parse(readFileSync(join(FIXTURES, name), "utf8")));
  const handlers = () => JSON.parse(repo.read(".claude/settings.json")).hooks.PreToolUse.length;
  const before = handlers();
  expect((await repo.cli(["update"])).exitCode).toBe(0);
  expect(handlers()).toBe(before);
  expect(repo.read(".claude/agents/test-writer.md")).toContain("model: opus");
  expect((await repo.cli(["test"])).exitCode).toBe(0);
  await repo.cli(["remove", "ship", "historian", "test-writer", "protect-secrets"]);
  expect(Object.keys(repo.snapshot())).toEqual(["package.json"]);
});
