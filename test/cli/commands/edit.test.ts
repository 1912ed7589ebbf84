import { expect, test } from "vitest";
import { scratch } from "../../support/scratch.ts";

const FILE = "~/.claude/agents/mine.md";
const TEXT = "---\nname: mine\ndescription: Helps.\nmodel: haiku # cheap\n---\nHelp.\n";

test("edits a personal agent with --scope user, and says so without it", async () => {
  const repo = scratch({ [FILE]: TEXT });
  const args = ["edit", "mine", "--model", "opus"];
  expect(await repo.cli(args)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("--scope user"),
  });
  expect((await repo.cli([...args, "--scope", "user", "--dry-run"])).stdout).toContain(
    "+model: opus # cheap",
  );
  expect(repo.read(FILE)).toBe(TEXT);
  expect((await repo.json([...args, "--scope", "user"])).files).toHaveLength(1);
  expect(repo.read(FILE)).toBe(TEXT.replace("haiku", "opus"));
});

test("with no flag and no terminal it names the flags", async () => {
  const result = await scratch({ [FILE]: TEXT }).cli(["edit", "mine", "--scope", "user"]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--tools") });
});
