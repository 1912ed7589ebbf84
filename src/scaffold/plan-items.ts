import { UserError } from "../core/errors.ts";
import { fileNamed, forceable, RESET } from "../core/force.ts";
import type { Plan } from "../core/plan.ts";
import { RECORD_FOLDER } from "../inspect/lock/layout.ts";
import { emptyFoldersUsed, foldersToPrune } from "./folders.ts";
import type { Install } from "./install.ts";
import { type Item, idOf, type Rendered } from "./items/item.ts";
import { writeLock } from "./lock/write.ts";
import { inSafeOrder } from "./step-order.ts";
import { syncAttachments, usesByFile } from "./sync/attachments.ts";
import { syncBiomeConfig } from "./sync/biome.ts";
import { syncFiles } from "./sync/files.ts";
import { syncFrontmatter, syncStartCheck } from "./sync/frontmatter.ts";
import { syncLines } from "./sync/lines.ts";
import { syncLocalSettings } from "./sync/local-settings.ts";
import { syncPolicies } from "./sync/policies.ts";
import { syncScripts } from "./sync/scripts.ts";
import { syncSettings } from "./sync/settings.ts";
import type { Sync } from "./sync/sync.ts";

export interface ItemRequest {
  /** Items to add, or to bring up to date. */
  put?: Rendered[];
  drop?: Item[];
  mode?: Sync["mode"];
  /** What is put replaces the user's edits. By default, when adding with a --force that no refusal called for. */
  resets?: boolean;
  /** Put the wiring of the whole folder right. A folder in format 1 always is. */
  repairs?: boolean;
}

function refusal({ install, refusals }: Sync): UserError {
  const reasons = [...new Set(refusals.map(({ path, reason }) => `${install.shown(path)} ${reason}`))];
  const message =
    reasons.length === 1
      ? `${reasons[0]}.`
      : `These files are in the way:\n${reasons.map((r) => `  ${r}`).join("\n")}`;
  const hint =
    "Nothing was written. --force goes ahead, and loses what is there; add --dry-run to see that first.";
  return forceable(new UserError("refused", message, hint), ...refusals.map(({ path }) => fileNamed(path)));
}

/** The one plan behind adding, updating and removing. It includes whatever was drafted on `install` before. */
export async function planItems(install: Install, request: ItemRequest): Promise<Plan> {
  const {
    put: rendered = [],
    drop = [],
    mode = "add",
    resets = mode === "add" && install.force.has(RESET),
  } = request;
  const repairs = Boolean(request.repairs || install.lock.format1);
  const repaired = repairs ? await (await import("./repair/repair.ts")).repair(install) : [];
  const { items, found, records } = install.lock;
  const put = rendered.map(({ item }) => item);
  const replaced = new Set([...put, ...drop].map(idOf));
  const sync: Sync = {
    install,
    before: items,
    after: [...items.filter((item) => !replaced.has(idOf(item))), ...put],
    put,
    attached: [],
    repairs,
    kept: [],
    mode,
    resets,
    found: new Set(found),
    refusals: [],
    conflicts: [],
    notes: [...repaired],
  };
  syncAttachments(sync);
  syncSettings(sync);
  syncLocalSettings(sync);
  await syncFiles(sync);
  // A file that is in the way may not even be an agent.
  if (sync.refusals.length === 0) await syncFrontmatter(sync);
  await syncStartCheck(sync);
  await syncScripts(sync);
  syncPolicies(sync);
  syncLines(sync);
  syncBiomeConfig(sync);
  if (sync.refusals.length > 0) throw refusal(sync);
  for (const folder of emptyFoldersUsed(install)) sync.found.add(folder);
  writeLock(install, sync.after, sync.found);

  const { scope, claudeDir, projectDir } = install.target;
  const kept = usesByFile(sync.after);
  const dropsHooks = [...usesByFile(items).keys()].some((file) => !kept.has(file));
  const changes = inSafeOrder(install.changes(), dropsHooks);
  const conflicts = [...new Set(sync.conflicts)];
  const notes = [
    ...rendered.flatMap(({ notes = [] }) => notes),
    ...sync.notes,
    ...conflicts.map(
      (path) =>
        `Conflict: your side is live. Take what you want from ${install.shown(path)}, then delete it.`,
    ),
  ];
  return {
    root: scope === "user" ? claudeDir : projectDir,
    changes,
    basis: { folder: install.absolute(RECORD_FOLDER), files: records },
    prune: foldersToPrune(install, sync.found),
    conflicts: conflicts.map((path) => install.absolute(path)),
    notes: [...new Set(notes)],
  };
}
