import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { type Force, NO_FORCE } from "../core/force.ts";
import type { Plan } from "../core/plan.ts";
import type { Target } from "../core/scope.ts";
import { earlierExports } from "../export/earlier-exports.ts";
import { LOCATIONS } from "../export/locations.ts";
import { RECORD_FOLDER } from "../inspect/lock/layout.ts";
import { recordName } from "../scaffold/lock/read.ts";
import { targetOf, type WriteOptions } from "./options.ts";
import type { RefreshPlan } from "./refresh-exports.ts";
import { carryOut, reportPlan } from "./run-plan.ts";

/** It is told which targets have an export, and names in `dropped` those that are to go whole. */
type MakePlan = (force: Force, exported: string[]) => Promise<Plan & { dropped?: string[] }>;

/** `forcesExports` lets --force lose the user's edits to an export too. */
type Options = WriteOptions & { forcesExports?: boolean };

function wiredTargets({ claudeDir }: Target): string[] {
  const recordOf = (name: string) => join(claudeDir, RECORD_FOLDER, recordName({ kind: "export", name }));
  return Object.keys(LOCATIONS).filter((name) => existsSync(recordOf(name)));
}

function halfDone(error: unknown): never {
  if (!(error instanceof UserError)) throw error;
  const hint =
    "The .claude folder was changed, and its exports were not. Correct that, then run create-agent update.";
  throw new UserError(error.code, error.message, hint);
}

/**
 * Carries out a plan for the `.claude` folder, then brings its exports in line, and gives both as one. An export
 * is made from what is on disk, so a dry run shows only what is out of date already, and what would go.
 */
export async function carryOutWithExports(makePlan: MakePlan, options: Options): Promise<RefreshPlan> {
  const target = targetOf(options);
  const wired = wiredTargets(target);
  const exports = earlierExports(target, wired);
  const exported = exports.map(({ to }) => to);
  let force: Force = NO_FORCE;
  const done = await carryOut((granted) => {
    if (options.forcesExports) force = granted;
    return makePlan(granted, exported);
  }, options);
  if (exports.length === 0) return done;

  const { planRefresh } = await import("./refresh-exports.ts");
  const refreshing = { target, wired, done, dropped: done.dropped, force };
  // Each of the user's own exports is in a folder of its own.
  const groups =
    target.scope === "user"
      ? exports.map((one) => [one.out, [one]] as const)
      : [[target.projectDir, exports] as const];
  const plans: RefreshPlan[] = [done];
  for (const [root, some] of groups) {
    const refresh = carryOut(() => planRefresh([...some], root, refreshing), options);
    plans.push(await (options.dryRun || done.changes.length === 0 ? refresh : refresh.catch(halfDone)));
  }
  const changes = new Map(plans.flatMap((plan) => plan.changes).map((change) => [change.path, change]));
  const isUnseen = options.dryRun && done.changes.some(({ after }) => after !== null);
  const unseen = isUnseen
    ? [`The exports to ${[...new Set(exported)].join(", ")} would follow these changes.`]
    : [];
  return {
    root: done.root,
    changes: [...changes.values()],
    conflicts: [...new Set(plans.flatMap(({ conflicts = [] }) => conflicts))],
    notes: [...new Set(plans.flatMap(({ notes }) => notes)), ...unseen],
    isBehind: plans.some(({ isBehind }) => isBehind),
  };
}

/** The same, with the report. `extra` joins the JSON one. */
export async function runWithExports(
  makePlan: MakePlan,
  options: Options,
  extra?: () => object,
): Promise<RefreshPlan> {
  const plan = await carryOutWithExports(makePlan, options);
  await reportPlan(plan, options, extra?.());
  return plan;
}
