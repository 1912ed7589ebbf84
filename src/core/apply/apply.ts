import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { errorCode, errorMessage, UserError } from "../errors.ts";
import { readExactText } from "../exact-text.ts";
import { jsonFilesIn } from "../json-files.ts";
import type { FileChange, Plan } from "../plan.ts";
import { entryAt } from "../real-paths.ts";
import { whenFree } from "../windows/busy-file.ts";
import { landed } from "./destination.ts";
import { holdMutex, mutexPath, STAGED_SUFFIX } from "./mutex.ts";

export interface ApplyOptions {
  /** Write through links that lead out of the plan's root. */
  followLinks?: boolean;
  /** Honoured up to the moment that the first file is replaced. */
  signal?: AbortSignal;
}

const MAX_REPLANS = 50;

function makeFolders(folder: string, made: string[]): void {
  if (existsSync(folder)) return;
  makeFolders(dirname(folder), made);
  mkdirSync(folder, { recursive: true });
  made.push(folder);
}

function removeEmpty(folders: string[]): void {
  for (const folder of folders.toSorted().reverse()) {
    try {
      if (readdirSync(folder).length === 0) rmdirSync(folder);
    } catch {
      // A folder that cannot go does no harm.
    }
  }
}

/** Everything that can fail for want of room or rights happens here, beside the live file. */
function stage({ path, after, executable }: FileChange, made: string[]): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined) accessSync(after === null ? dirname(path) : path, constants.W_OK);
  if (after === null) return;
  makeFolders(dirname(path), made);
  const staged = path + STAGED_SUFFIX;
  if (entryAt(staged)) rmSync(staged);
  writeFileSync(staged, after, { flag: "wx", mode });
  if (executable) chmodSync(staged, 0o755);
  else if (mode !== undefined) chmodSync(staged, mode);
}

function commit({ path, after }: FileChange): void {
  whenFree(() => (after === null ? rmSync(path) : renameSync(path + STAGED_SUFFIX, path)));
}

function commitAll(changes: FileChange[]): void {
  const done: FileChange[] = [];
  try {
    for (const change of changes) {
      commit(change);
      done.unshift(change);
    }
  } catch (error) {
    for (const change of done) {
      const undo = { ...change, after: change.before };
      stage(undo, []);
      commit(undo);
    }
    throw error;
  }
}

function writeError(error: unknown, root: string): unknown {
  if (error instanceof UserError || !errorCode(error)) return error;
  const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(error) ?? "");
  const cause = errorMessage(error).replaceAll(STAGED_SUFFIX, "").replace(mutexPath(root), root);
  return new UserError(
    "unwritable",
    `Cannot write: ${cause}`,
    `Nothing was changed. ${isFull ? "Free some disk space" : "Make that path writable"}, then run this again.`,
  );
}

/** Writes all of the plan or none of it. False if a file has changed since the plan was made. */
async function tryPlan(plan: Plan, { followLinks = false, signal }: ApplyOptions): Promise<boolean> {
  if (plan.changes.length === 0 && !existsSync(mutexPath(plan.root))) return true;
  const changes = landed(plan.root, plan.changes, followLinks);
  const staged = changes.map(({ path }) => path + STAGED_SUFFIX);
  const made: string[] = [];
  let release: (() => void) | undefined;
  let isDone = false;
  try {
    makeFolders(plan.root, made);
    release = await holdMutex(plan.root, staged, signal);
    if (changes.some(({ path, before }) => readExactText(path) !== before)) return false;
    if (plan.basis && !isDeepStrictEqual(jsonFilesIn(plan.basis.folder), plan.basis.files)) return false;
    for (const change of changes) stage(change, made);
    // A signal that came during the work so far is only delivered on a turn of the event loop.
    await setImmediate();
    signal?.throwIfAborted();
    commitAll(changes);
    isDone = true;
    return true;
  } catch (error) {
    throw writeError(error, plan.root);
  } finally {
    if (release && !isDone) for (const path of staged.filter(existsSync)) rmSync(path);
    // Before the release, so that no folder goes from under the next run; after it, for the root itself.
    const spare = isDone ? (plan.prune ?? []) : made;
    removeEmpty(spare);
    release?.();
    removeEmpty(spare.filter((folder) => plan.root.startsWith(folder)));
  }
}

/** Plans and writes. If another run or an editor got there first, it plans again from what is there now. */
export async function applyPlan<P extends Plan>(
  makePlan: () => P | Promise<P>,
  options: ApplyOptions = {},
): Promise<P> {
  for (let attempt = 0; attempt < MAX_REPLANS; attempt++) {
    const plan = await makePlan();
    if (await tryPlan(plan, options)) return plan;
  }
  throw new UserError(
    "busy",
    "The files keep changing.",
    "Nothing was written. Run this again once they are still.",
  );
}
