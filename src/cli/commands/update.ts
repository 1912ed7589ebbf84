import type { Command } from "commander";
import type { Force } from "../../core/force.ts";
import { Install } from "../../scaffold/install.ts";
import { planUpdate } from "../../scaffold/update.ts";
import { addWriteOptions, targetOf, type WriteOptions } from "../options.ts";
import { runWithExports } from "../run-with-exports.ts";

async function update(options: WriteOptions & { check?: boolean }): Promise<void> {
  const dryRun = options.dryRun || options.check;
  const makePlan = async (force: Force) => {
    const plan = await planUpdate(new Install(targetOf(options), force));
    return options.check ? { ...plan, changes: plan.changes.filter(({ local }) => !local) } : plan;
  };
  const { changes, isBehind } = await runWithExports(makePlan, {
    ...options,
    dryRun,
    forcesExports: true,
  });
  if (options.check && (changes.length > 0 || isBehind)) process.exitCode = 1;
}

export const examples = ["create-agent update --dry-run", "create-agent update --check"];

export function define(command: Command): void {
  addWriteOptions(command)
    .option("--check", "write nothing, and exit 1 if anything is out of date")
    .action(update);
}
