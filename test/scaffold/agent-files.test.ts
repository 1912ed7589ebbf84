import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { inProcess } from "../support/plan.ts";
import { scratch } from "../support/scratch.ts";
import { STACKS } from "../support/stacks.ts";

const MOVED = ".claude/agents/team/moved.md";

async function withMoved(name, change = (text) => text) {
  const repo = scratch(STACKS.npm.files);
  await inProcess(repo).add(name);
  repo.write(MOVED, change(repo.read(`.claude/agents/${name}.md`)));
  rmSync(repo.path(`.claude/agents/${name}.md`));
  return repo;
}

test.each(["refuter", "planner"])("a moved %s is updated and removed where it is", async (name) => {
  const repo = await withMoved(name);
  expect((await inProcess(repo).add(name)).changes).toEqual([]);
  repo.write("pnpm-lock.yaml", "");
  await inProcess(repo).update();
  expect(repo.read(MOVED)).toContain("`pnpm test`");
  await inProcess(repo).remove(name);
  expect(repo.exists(MOVED)).toBe(false);
});

test("a moved agent's conflict is beside it, and its edits stop a removal", async () => {
  const repo = await withMoved("refuter", (text) => text.replace("npm test", "just test"));
  repo.write("pnpm-lock.yaml", "");
  expect((await inProcess(repo).update()).conflicts).toEqual([repo.path(`${MOVED}.conflict`)]);
  await expect(inProcess(repo).remove("refuter")).rejects.toThrow(`${MOVED} was edited`);
});

test("a namesake that the user wrote is not taken for ours", async () => {
  const repo = await withMoved("planner", () => "---\nname: planner\ndescription: Mine.\n---\n");
  await repo.cli(["remove", "planner", "--force"]);
  expect(repo.exists(MOVED)).toBe(true);
});
