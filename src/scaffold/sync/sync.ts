import type { Attachment } from "../../client/attachments.ts";
import { fileNamed } from "../../core/force.ts";
import type { Install } from "../install.ts";
import { type Item, isAgentFile } from "../items/item.ts";

/** One hook on one caller, as the dispatcher will find it. */
export type Attached = Pick<Attachment, "event" | "matcher" | "script" | "agent"> & { isKit: boolean };

/** One run that brings a folder from the items in its lock file to a new list of them. */
export interface Sync {
  install: Install;
  before: Item[];
  after: Item[];
  /** The items of `after` that were just rendered. */
  put: Item[];
  /** Every hook on every caller once this run is done, whether an item records it or not. */
  attached: Attached[];
  /** Whether the wiring of the whole folder is put right, and not only that of the items put or dropped. */
  repairs: boolean;
  /** Bundled scripts that no item needs any more, but that a hook of the user's runs. */
  kept: string[];
  /** `add` restores a missing file and refuses an edited agent; `update` keeps it deleted, and merges. */
  mode: "add" | "update";
  resets: boolean;
  /** The next lock file's `found`. */
  found: Set<string>;
  /** Why the run may not go ahead without --force. */
  refusals: { path: string; reason: string }[];
  conflicts: string[];
  notes: string[];
}

const CONFLICT_SUFFIX = ".conflict";

/** Whether --force lets the run replace `path`. An agent that it replaces goes whole, with its cases. */
export function isForced({ install, resets, put }: Sync, path: string): boolean {
  if (install.force.size === 0) return resets;
  const owner = put.find(({ files }) => files.some((file) => file.path === path));
  const agents = owner?.files.map((file) => file.path).filter(isAgentFile) ?? [];
  return resets || [path, ...agents].some((named) => install.force.has(fileNamed(named)));
}

/** Records why `path` may not be touched. True if --force lets the run touch it anyway. */
export function refuse(sync: Sync, path: string, reason: string): boolean {
  if (isForced(sync, path)) return true;
  sync.refusals.push({ path, reason });
  return false;
}

/** Leaves `text` beside the live file, for the user to settle. */
export function leaveConflict(sync: Sync, path: string, text: string, generated = false): void {
  sync.install.write(path + CONFLICT_SUFFIX, text, { generated });
  sync.conflicts.push(path + CONFLICT_SUFFIX);
}

/** Whether an earlier conflict still waits. It may hold the user's work, so only --force clears it. */
export function hasOpenConflict(sync: Sync, path: string): boolean {
  if (sync.install.read(path + CONFLICT_SUFFIX) === null) return false;
  if (isForced(sync, path)) sync.install.write(path + CONFLICT_SUFFIX, null);
  else sync.conflicts.push(path + CONFLICT_SUFFIX);
  return !isForced(sync, path);
}

/** Deletes a file of ours, unless that would lose the user's work. */
export function deleteOwnFile(
  sync: Sync,
  path: string,
  isEdited: (text: string) => boolean,
  generated = false,
): void {
  const { install } = sync;
  const text = install.read(path);
  if (text !== null && (!isEdited(text) || refuse(sync, path, "was edited")))
    install.write(path, null, { generated });
  const conflict = path + CONFLICT_SUFFIX;
  if (install.read(conflict) !== null && refuse(sync, conflict, "is not settled"))
    install.write(conflict, null, { generated });
}
