import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mayTrack, refsOf } from "../../src/core/git-files.ts";
import { scratch } from "../support/scratch.ts";

const [HEADS, ORIGIN] = ["refs/heads", "refs/remotes/origin"];

test("refs read the same loose, packed, from a worktree and through git", () => {
  const repo = scratch({ "sub/a": "" });
  repo.git("checkout", "-qb", "team/café");
  repo.git("commit", "--allow-empty", "-qm", "start");
  repo.git("update-ref", `${ORIGIN}/stable`, "HEAD");
  repo.git("symbolic-ref", `${ORIGIN}/HEAD`, `${ORIGIN}/stable`);
  const tree = join(repo.root, "tree");
  repo.git("worktree", "add", "-q", "--detach", tree);
  const names = [`${HEADS}/team/café`, `${ORIGIN}/stable`, `${HEADS}/team`, `${ORIGIN}/stab`];
  const answersIn = (dir, refs = refsOf(dir)) => [
    names.filter(refs.has),
    ["HEAD", `${ORIGIN}/HEAD`].map(refs.target),
  ];
  const [present, head] = [names.slice(0, 2), names[0]];
  const changes = [
    () => {},
    () => repo.git("pack-refs", "--all"),
    () => mkdirSync(repo.path(".git/reftable")),
  ];
  for (const change of changes) {
    change();
    expect(answersIn(repo.path("sub"))).toEqual([present, [head, `${ORIGIN}/stable`]]);
    expect(answersIn(tree)).toEqual([present, [undefined, `${ORIGIN}/stable`]]);
  }
});

test.each([
  ["the usual form", []],
  ["shortened paths", ["update-index", "--index-version", "4"]],
  ["two files", ["update-index", "--split-index"]],
  ["folders left out", ["sparse-checkout", "set", "--sparse-index", "other"]],
])("an index in %s never hides a tracked file", (_, command) => {
  const repo = scratch({ "a/settings.json": "", "a/settings.local.json": "", "other/b": "" });
  const name = /settings\.local\.json/;
  expect(mayTrack(repo.project, name)).toBe(false);
  repo.git("add", "-f", ".");
  repo.git("commit", "-qm", "start");
  expect(mayTrack(repo.project, /absent/)).toBe(false);
  if (command.length > 0) repo.git(...command);
  expect(mayTrack(repo.project, name)).toBe(true);
});
