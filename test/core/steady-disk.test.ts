import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { entryAt, kindAt, realPath } from "../../src/core/real-paths.ts";
import { listedAs, withSteadyDisk } from "../../src/core/steady-disk.ts";
import { link } from "../support/kit-hook.ts";
import { scratch } from "../support/scratch.ts";

const repo = scratch({ "a/file": "", "a/b/file": "", "a/Upper": "", "a/\u212Aey": "" }, { git: false });
link(repo, "a/to-file", "b/file");
link(repo, "a/b/up", "..");
link(repo, "a/deep", "b/up/b");
link(repo, "a/dangling", "../nowhere/new");

const NAMES = ["file", "b", "to-file", "up", "deep", "dangling", "none", "upper", "..", ".", ""];
const PATHS = NAMES.flatMap((one) =>
  NAMES.flatMap((two) => NAMES.map((three) => `${repo.path("a")}/${one}/${two}/${three}`)),
);
const look = (path) => [path, realPath(path), kindAt(path), entryAt(path)?.ino];

test("listings give the answers that each path gives by itself", () => {
  const alone = PATHS.map(look);
  withSteadyDisk(() => {
    for (let round = 0; round < 4; round++) expect(PATHS.map(look)).toEqual(alone);
    expect(listedAs(`${repo.path("a")}/b/up/file`)).toBe("file");
  });
});

test("a listing proves nothing of a link, or of a name that some disks take for one that is there", () => {
  withSteadyDisk(() => {
    for (let count = 0; count < 40; count++) listedAs(repo.path("a/none"));
    const kinds = ["none", "b", "to-file", "upper", "key"].map((name) => listedAs(repo.path(`a/${name}`)));
    expect(kinds).toEqual(["missing", "folder", undefined, undefined, undefined]);
  });
});

test("nothing is kept once the work has ended", () => {
  repo.write("c/gone", "");
  withSteadyDisk(() => Array.from({ length: 40 }, () => kindAt(repo.path("c/gone"))));
  rmSync(repo.path("c/gone"));
  expect(withSteadyDisk(() => kindAt(repo.path("c/gone")))).toBe("missing");
});
