import type { CheckOptions } from "../check/check.ts";
import { planFixes } from "../check/fix.ts";
import type { WriteOptions } from "./options.ts";
import { print, printError } from "./output.ts";
import { planJson, planLines } from "./plan-report.ts";
import { carryOut } from "./run-plan.ts";

/** Previews or makes the repairs. Gives what joins a JSON report. */
export async function fix(
  target: CheckOptions,
  { dryRun, scope }: WriteOptions,
  format: string,
): Promise<object> {
  const plan = await carryOut(() => planFixes(target), { dryRun, scope });
  if (format === "json") return planJson(plan, { dryRun, scope });
  (format === "text" ? print : printError)([...(await planLines(plan, { dryRun, scope })), ""].join("\n"));
  return {};
}
