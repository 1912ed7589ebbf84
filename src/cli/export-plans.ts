// An export that runs our hooks needs its adapter in the hooks folder, which is scaffold's to write.

import { dirname } from "node:path";
import type { Force } from "../core/force.ts";
import { isInside } from "../core/paths.ts";
import type { Plan } from "../core/plan.ts";
import { ancestors } from "../core/real-paths.ts";
import type { Target } from "../core/scope.ts";
import { Install } from "../scaffold/install.ts";
import { planItems } from "../scaffold/plan-items.ts";

/** The folders that `plan` may leave empty. */
function emptied({ root, changes }: Plan): string[] {
  const above = changes.flatMap(({ path, after }) => (after === null ? ancestors(dirname(path)) : []));
  return [...new Set(above)].filter((folder) => folder !== root && isInside(root, folder));
}

/** `plan`, with the entries that each target needs added before it, and those that none needs deleted after it. */
export async function withAdapters<P extends Plan>(
  plan: P,
  scripts: Map<string, string[] | undefined>,
  target: Target,
  force: Force,
): Promise<P> {
  const pruned = { ...plan, prune: emptied(plan) };
  if (![...scripts.values()].some(Boolean)) return pruned;
  const install = new Install(target, force);
  const put = [...scripts].flatMap(([name, libraries]) =>
    libraries?.length
      ? { item: { kind: "export" as const, name, answers: {}, files: [], hooks: [], libraries } }
      : [],
  );
  const drop = [...scripts].flatMap(
    ([name, needed]) => (needed?.length === 0 && install.find("export", name)) || [],
  );
  if (put.length + drop.length === 0) return pruned;
  const items = await planItems(install, { put, drop, mode: "update" });
  const written = items.changes.filter(({ after }) => after !== null);
  const deleted = items.changes.filter(({ after }) => after === null);
  return {
    ...plan,
    changes: [...written, ...plan.changes, ...deleted],
    basis: items.basis,
    prune: [...pruned.prune, ...(items.prune ?? [])],
    conflicts: items.conflicts,
    notes: [...items.notes, ...plan.notes],
  };
}
