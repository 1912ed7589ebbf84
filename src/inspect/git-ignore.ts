// What git leaves out, read from its files: `check` does not run git.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { gitFolder } from "../core/git-folder.ts";
import { pathFrom } from "../core/paths.ts";
import { readRepoFile } from "./read-file.ts";

/** A file that was added with `--force` is named in git's index. */
function isTracked(root: string, file: string): boolean {
  const index = join(gitFolder(root), "index");
  return (
    readRepoFile(index).state !== "not-a-file" &&
    existsSync(index) &&
    readFileSync(index).includes(`${file}\0`)
  );
}

/** The .gitignore files that bear on a folder, deepest first, each with its own folder's path and a `/`. */
export type IgnoreLists = { prefix: string; list: Ignore }[];

/** `above`, with the list in the folder at `prefix` if it has one. */
export function withListIn(root: string, prefix: string, above: IgnoreLists): IgnoreLists {
  const file = join(root, prefix, ".gitignore");
  const text = existsSync(file) && readRepoFile(file, root).text;
  if (!text) return above;
  return [{ prefix, list: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }, ...above];
}

/** The deepest list that speaks of a path decides. The path starts at the root, and a folder's ends in `/`. */
export function excludes(lists: IgnoreLists, path: string): boolean {
  for (const { prefix, list } of lists) {
    const { ignored, unignored } = list.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The lists of each folder from `root` to `folder`, and whether they leave out one on the way. */
export function listsDownTo(root: string, folder: string) {
  let [lists, prefix, isExcluded] = [withListIn(root, "", []), "", false];
  for (const name of pathFrom(root, folder).split("/").filter(Boolean)) {
    prefix += `${name}/`;
    isExcluded ||= excludes(lists, prefix);
    lists = withListIn(root, prefix, lists);
  }
  return { lists, prefix, isExcluded };
}

/** Whether a file below `root` is ignored and not tracked. Nothing comes back from a folder that is left out. */
export function isLeftOut(root: string, path: string): boolean {
  const { lists, isExcluded } = listsDownTo(root, dirname(path));
  const file = pathFrom(root, path);
  return (isExcluded || excludes(lists, file)) && !isTracked(root, file);
}
