// Questions that git's own files answer at a glance. Starting git takes a tenth of the time of adding an agent.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "./ask-git.ts";
import { gitFolder, sharedGitFolder } from "./git-folder.ts";
import { gitRoot, kindOf } from "./paths.ts";
import { MIB, peekBytes, readText, textIfReadable } from "./read-text.ts";

export interface Refs {
  has(ref: string): boolean;
  /** What a symbolic ref, such as HEAD, points at. */
  target(ref: string): string | undefined;
}

const refsByGit = (dir: string): Refs => ({
  has: (ref) => runGit(dir, ["show-ref", "--verify", "-q", ref]).status === 0,
  target: (ref) => runGit(dir, ["symbolic-ref", "-q", ref]).stdout.trim() || undefined,
});

/** The refs of the repo that `dir` is in, by their full names. */
export function refsOf(dir: string): Refs | undefined {
  const top = gitRoot(dir);
  if (!top) return undefined;
  const shared = sharedGitFolder(top);
  const packed = existsSync(join(shared, "packed-refs")) ? readText(join(shared, "packed-refs"), MIB) : "";
  if (typeof packed !== "string" || existsSync(join(shared, "reftable"))) return refsByGit(dir);
  const fileOf = (ref: string) => join(ref === "HEAD" ? gitFolder(top) : shared, ref);
  return {
    has: (ref) => kindOf(fileOf(ref)) === "file" || packed.includes(` ${ref}\n`),
    target: (ref) => /^ref: (refs\/[!-~\xa1-\uffff]+)\s*$/.exec(textIfReadable(fileOf(ref)) ?? "")?.[1],
  };
}

/** The usual index, which spells each path out. Later versions shorten paths, or leave folders out. */
const PLAIN_INDEX = "DIRC\0\0\0\x02";

/** False only if the checkout tracks no path in which `name` is found. */
export function mayTrack(top: string, name: RegExp): boolean {
  const folder = gitFolder(top);
  const isElsewhere = kindOf(folder) !== "folder" || process.env.GIT_INDEX_FILE || process.env.GIT_DIR;
  if (isElsewhere || readdirSync(folder).some((file) => file.startsWith("sharedindex."))) return true;
  const index = peekBytes(join(folder, "index"), 4 * MIB);
  if ("code" in index) return index.code !== "missing";
  const text = index.toString("latin1");
  return !text.startsWith(PLAIN_INDEX) || name.test(text);
}
