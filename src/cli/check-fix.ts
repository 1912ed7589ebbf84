import { dirname, join } from "node:path";
import { baselineChanges } from "../check/baseline.ts";
import { BASELINE_FILE } from "../check/baseline-file.ts";
import { type CheckOptions, check } from "../check/check.ts";
import { planFixes } from "../check/fix.ts";
import type { Plan } from "../core/plan.ts";
import { userClaudeDir } from "../core/scope.ts";
import type { WriteOptions } from "./options.ts";
import { print, printError } from "./output.ts";
import { planJson, planLines } from "./plan-report.ts";
import { carryOut } from "./run-plan.ts";
import { carryOutWithExports } from "./run-with-exports.ts";

async function report(plan: Plan, { dryRun, scope }: WriteOptions, format: string): Promise<object> {
  if (format === "json") return planJson(plan, { dryRun, scope });
  (format === "text" ? print : printError)([...(await planLines(plan, { dryRun, scope })), ""].join("\n"));
  return {};
}

/** Previews or makes the repairs. Gives what joins a JSON report. */
export async function fix(target: CheckOptions, options: WriteOptions, format: string): Promise<object> {
  return report(await carryOutWithExports(() => planFixes(target), options), options, format);
}

/** Previews or writes a baseline of today's errors and warnings. Gives what joins a JSON report. */
export async function updateBaseline(
  target: CheckOptions,
  options: WriteOptions,
  format: string,
): Promise<object> {
  const makePlan = async () => {
    const { baselines } = await check({ ...target, newBaseline: true });
    return {
      root: target.scope === "user" ? userClaudeDir() : target.dir,
      changes: baselines.flatMap(([claudeDir, entries]) => baselineChanges(claudeDir, entries)),
      prune: baselines.map(([claudeDir]) => dirname(join(claudeDir, BASELINE_FILE))),
      notes: [],
    };
  };
  return report(await carryOut(makePlan, options), options, format);
}
