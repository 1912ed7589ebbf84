import { applyPlan } from "../core/apply/apply.ts";
import { landed } from "../core/apply/destination.ts";
import { interrupted } from "../core/errors.ts";
import { type Force, withForce } from "../core/force.ts";
import type { Plan } from "../core/plan.ts";
import type { WriteOptions } from "./options.ts";
import { print, printJson } from "./output.ts";
import { planJson, planLines } from "./plan-report.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

type Options = Partial<WriteOptions>;

type MakePlan<P> = (force: Force) => P | Promise<P>;

/** The plan as far as --force lets it go, and whether it may be written through links. */
export function draftPlan<P extends Plan>(makePlan: MakePlan<P>, options: Options) {
  const times = options.forceCount ?? (options.force ? 1 : 0);
  return withForce(times, async (force) => {
    const plan = await makePlan(force);
    // People keep their own configuration behind links; a repo's links are a stranger's.
    const followLinks = force.has("link") || options.scope === "user";
    if (times > 0) landed(plan.root, plan.changes, followLinks);
    return { plan, force, followLinks };
  });
}

/** Applies the plan, unless this is a dry run. `makePlan` may be called again if the files change under it. */
export async function carryOut<P extends Plan>(makePlan: MakePlan<P>, options: Options): Promise<P> {
  const { plan, force, followLinks } = await draftPlan(makePlan, options);
  if (options.dryRun) return plan;
  const drafts = [plan];
  const controller = new AbortController();
  const interrupt = () => controller.abort(interrupted());
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await applyPlan(() => drafts.pop() ?? makePlan(force), { followLinks, signal: controller.signal });
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

export async function reportPlan(plan: Plan, options: Options, extra?: object): Promise<void> {
  if (options.json) printJson({ ...(await planJson(plan, options)), ...extra });
  else print(...(await planLines(plan, options)));
  if (plan.conflicts?.length) process.exitCode = 1;
}
