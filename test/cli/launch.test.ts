import { cpSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/scratch.ts";

test("a build whose code cache is for another Node does the same", async () => {
  const [cached, uncached] = [scratch(), scratch()];
  const copy = join(uncached.root, "package");
  for (const part of ["dist", "templates", "package.json"]) {
    cpSync(join(ROOT, part), join(copy, part), {
      recursive: true,
      filter: (path) => !path.includes("cache-v"),
    });
  }
  await cached.cli(["reviewer"]);
  await execa(process.execPath, [join(copy, "dist/cli.cjs"), "reviewer"], {
    cwd: uncached.project,
    env: uncached.env,
  });
  expect(uncached.exists(".claude/agents/code-reviewer.md")).toBe(true);
  expect(uncached.snapshot()).toEqual(cached.snapshot());
});
