import { readField } from "../client/frontmatter/edit.ts";
import { loadSetup } from "../client/load.ts";
import { type Force, NO_FORCE, RESET } from "../core/force.ts";
import { isInside } from "../core/paths.ts";
import type { Plan } from "../core/plan.ts";
import type { Target } from "../core/scope.ts";
import type { EarlierExport } from "../export/earlier-exports.ts";
import { refreshExport } from "../export/refresh.ts";
import { withAdapters } from "./export-plans.ts";

/** `isBehind` says that an export stays out of date even after it. */
export type RefreshPlan = Plan & { isBehind?: boolean };

export interface Refreshing {
  target: Target;
  /** The targets that run the project's hooks. */
  wired: string[];
  /** What the command did to the `.claude` folder. */
  done: Plan;
  /** For a removal: the targets whose exports go whole. */
  dropped?: string[];
  force: Force;
}

function removedAgents({ target, done }: Refreshing): string[] {
  return done.changes
    .filter(
      ({ path, after }) =>
        after === null && path.endsWith(".md") && isInside(`${target.claudeDir}/agents`, path),
    )
    .map(({ before }) => String(readField(before ?? "", "name")));
}

/** Brings these exports in line with the agents as they are on disk. They all lie under `root`. */
export async function planRefresh(
  exports: EarlierExport[],
  root: string,
  refreshing: Refreshing,
): Promise<RefreshPlan> {
  const { target, wired, dropped, force } = refreshing;
  const setup = await loadSetup({ dir: target.projectDir });
  const loses = force.size === 0 ? "none" : dropped ? "deleted" : force.has(RESET) ? "all" : "none";
  const request = { scope: target.scope, removed: removedAgents(refreshing), loses } as const;
  const refreshes = exports.map((earlier) => {
    const { to } = earlier;
    return {
      to,
      ...refreshExport(setup, earlier, {
        ...request,
        drops: Boolean(dropped?.includes(to)),
        isWired: wired.includes(to),
      }),
    };
  });
  const plan = {
    root,
    changes: refreshes.flatMap(({ changes }) => changes),
    notes: refreshes.flatMap(({ notes }) => notes),
    isBehind: refreshes.some(({ isBehind }) => isBehind),
  };
  return withAdapters(plan, new Map(refreshes.map(({ to, scripts }) => [to, scripts])), target, NO_FORCE);
}
