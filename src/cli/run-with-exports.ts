import { type Force, NO_FORCE } from "../core/force.ts";
import type { Plan } from "../core/plan.ts";
import { earlierExports } from "../export/earlier-exports.ts";
import { Install } from "../scaffold/install.ts";
import { targetOf, type WriteOptions } from "./options.ts";
import type { RefreshPlan } from "./refresh-exports.ts";
import { carryOut, reportPlan } from "./run-plan.ts";

/**
 * Runs a plan for the `.claude` folder, then brings its exports in line, and reports both as one. An export
 * is made from what is on disk, so a dry run shows only what is out of date already, and what would go.
 * `makePlan` is told which targets have an export, and names in `dropped` those that are to go whole.
 */
export async function runWithExports(
  makePlan: (install: Install, exported: string[]) => Promise<Plan & { dropped?: string[] }>,
  options: WriteOptions,
): Promise<RefreshPlan> {
  const target = targetOf(options);
  const wired = new Install(target).lock.items.flatMap(({ kind, name }) => (kind === "export" ? name : []));
  const exports = earlierExports(target, wired);
  let force: Force = NO_FORCE;
  const done = await carryOut((granted) => {
    force = granted;
    return makePlan(
      new Install(target, granted),
      exports.map(({ to }) => to),
    );
  }, options);
  const plans: RefreshPlan[] = [done];
  if (exports.length > 0) {
    const { planRefresh } = await import("./refresh-exports.ts");
    const refreshing = { target, wired, done, dropped: done.dropped, force };
    // Each of the user's own exports is in a folder of its own.
    const groups =
      target.scope === "user"
        ? exports.map((one) => [one.out, [one]] as const)
        : [[done.root, exports] as const];
    for (const [root, some] of groups)
      plans.push(await carryOut(() => planRefresh([...some], root, refreshing), options));
  }
  const changes = new Map(plans.flatMap((plan) => plan.changes).map((change) => [change.path, change]));
  const whole = {
    root: done.root,
    changes: [...changes.values()],
    conflicts: [...new Set(plans.flatMap(({ conflicts = [] }) => conflicts))],
    notes: [...new Set(plans.flatMap(({ notes }) => notes))],
  };
  await reportPlan(whole, options);
  return { ...whole, isBehind: plans.some(({ isBehind }) => isBehind) };
}
