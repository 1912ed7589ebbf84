import { closeSync, openSync, readSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { askGit } from "../../core/ask-git.ts";
import type { Checkout } from "../../core/checkout.ts";
import { filesBelow } from "../../core/files-below.ts";
import { firstCovering } from "../../core/globs.ts";
import { below, entryAt, fold } from "../../core/real-paths.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { isSlowToCompile } from "../../core/slow-expression.ts";
import type { FileChange } from "../../programs/changed/file-change.ts";
import { expressionOf } from "./read.ts";
import type { Match } from "./schema.ts";

export interface Repository {
  checkout: Checkout;
  git: typeof askGit;
}

const HEADER_BYTES = 4096;
const EVERY_FILE = ["**"];

/** The folder that all matches of a glob lie in, if it names one. */
function folderOf(glob: string, { root, home }: Checkout): string | undefined {
  const start = /^(\/\/|~\/|\.?\/)?((?:[^*?[{\\/]+(?:\/|$))*)/.exec(glob) ?? [];
  const [, anchor, names = ""] = start;
  if (!names || !/\/./.test(glob)) return undefined;
  return join(anchor === "//" ? "/" : anchor === "~/" ? home : root, names.replace(/\/$/, ""));
}

/** All that git does not ignore, and the files that it ignores one by one: not dependencies or build output. */
function* projectFilesBelow(folder: string, { git }: Repository): Generator<string> {
  const list = (...options: string[]) =>
    git(folder, "ls-files", "-z", "-o", "--exclude-standard", ...options);
  const kept = list("-c");
  if (kept === undefined) return yield* filesBelow(folder);
  for (const name of `${kept}${list("-i", "--directory") ?? ""}`.split("\0"))
    if (name && !name.endsWith("/")) yield join(folder, name);
}

/** The paths of a change that one of the globs may cover. */
function* candidates(change: FileChange, globs: string[], repository: Repository): Generator<string> {
  const { checkout } = repository;
  const { below: picks, paths } = change;
  if (!picks) return yield* paths;
  for (const folder of paths) {
    const searched = new Set(
      globs.map((glob) => {
        const named = folderOf(glob, checkout);
        if (named === undefined)
          return below(checkout.root, folder) !== undefined || below(folder, checkout.root) ? "" : undefined;
        return below(folder, named) !== undefined
          ? named
          : below(fold(named), fold(folder))
            ? folder
            : undefined;
      }),
    );
    for (const start of searched) {
      if (start === undefined) continue;
      const inProject = () =>
        projectFilesBelow(below(folder, checkout.root) ? checkout.root : folder, repository);
      const files = !start
        ? inProject()
        : entryAt(start)?.isDirectory()
          ? filesBelow(start)
          : entryAt(start)
            ? [start]
            : [];
      for (const file of files) if (picks(file)) yield file;
    }
  }
}

function headerOf(file: string): string {
  if (!entryAt(file)?.isFile()) return "";
  const start = Buffer.alloc(HEADER_BYTES);
  const descriptor = openSync(file, "r");
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString("utf8", 0, length).replace(/^\uFEFF/, "");
}

function isCommitted(file: string, { reformats }: FileChange, { git }: Repository): boolean {
  const entries = git(dirname(file), "ls-tree", "-z", "HEAD")?.split("\0") ?? [];
  if (reformats) return entries.some(Boolean);
  const name = basename(file);
  const isSame = (other: string) =>
    other === name || (fold(other) === fold(name) && entryAt(file) !== undefined);
  return entries.some((entry) => entry.includes(" blob ") && isSame(entry.slice(entry.indexOf("\t") + 1)));
}

function usable(source: string): RegExp {
  const expression = expressionOf(source);
  if (isSlowToCompile(expression))
    throw new Refusal(`${quote(source)} has too many groups to be matched in time`);
  return expression;
}

/** A match that is there already is not being written, so an edit may keep it or take it out. */
function addsMatch(source: string, change: FileChange): boolean {
  const { before, after } = change.text();
  const counts = new Map<string, number>();
  for (const [found] of after.matchAll(usable(source))) counts.set(found, (counts.get(found) ?? 0) + 1);
  if (counts.size === 0) return false;
  for (const [found] of before.matchAll(usable(source))) counts.set(found, (counts.get(found) ?? 0) - 1);
  return [...counts.values()].some((count) => count > 0);
}

/** The first file of the change that fits an entry of a rule. */
export function matchingFile(match: Match, change: FileChange, repository: Repository): string | undefined {
  const { path: globs = EVERY_FILE, except = [], content, header, committed, byHand } = match;
  const { checkout } = repository;
  if ((byHand !== undefined && byHand !== change.isByHand) || (content && change.deletes)) return undefined;
  let adds: boolean | undefined;
  for (const file of candidates(change, globs, repository)) {
    if (!firstCovering(globs, checkout, file) || firstCovering(except, checkout, file)) continue;
    adds ??= !content || addsMatch(content, change);
    if (!adds) return undefined;
    if (header && !usable(header).test(headerOf(file))) continue;
    // To clear away output that was never committed is no edit.
    const mustBeCommitted = committed ?? (header && change.deletes ? true : undefined);
    if (mustBeCommitted === undefined || mustBeCommitted === isCommitted(file, change, repository))
      return file;
  }
  return undefined;
}
