import { dirname } from "node:path";
import { isInside } from "../core/paths.ts";
import type { Target } from "../core/scope.ts";
import { type NewCase, planSave } from "../harness/cases/save.ts";
import { targetOf, type WriteOptions } from "./options.ts";
import { planJson, planLines } from "./plan-report.ts";
import { carryOut } from "./run-plan.ts";

function rootOf(file: string, { scope, claudeDir, projectDir }: Target): string {
  if (scope === "user") return claudeDir;
  return isInside(projectDir, file) ? projectDir : dirname(file);
}

/** Adds cases to `file`. Gives the report of that, for JSON and for people. */
export async function saveCases(file: string, cases: NewCase[], options: WriteOptions, notes: string[] = []) {
  const plan = await carryOut(() => planSave(rootOf(file, targetOf(options)), file, ...cases), options);
  plan.notes.push(...notes);
  return { json: await planJson(plan, options), lines: await planLines(plan, options) };
}
