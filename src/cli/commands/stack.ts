import type { Command } from "commander";
import type { Force } from "../../core/force.ts";
import { Install } from "../../scaffold/install.ts";
import { stackOf } from "../../scaffold/items/context.ts";
import { draftStack } from "../../scaffold/set-stack.ts";
import { SETTABLE_JOBS, type StackSettings } from "../../scaffold/stack/settings.ts";
import { planUpdate } from "../../scaffold/update.ts";
import { addWriteOptions, repeated, targetOf, type WriteOptions } from "../options.ts";
import { print, printJson } from "../output.ts";
import { runWithExports } from "../run-with-exports.ts";
import { stackJson, stackLines } from "../stack-report.ts";

export const examples = [
  "create-agent stack",
  "create-agent stack --test 'docker compose exec -T web pytest'",
];

async function stack(options: WriteOptions & StackSettings): Promise<void> {
  const keys = [...SETTABLE_JOBS, "ignore" as const].filter((key) => options[key]);
  let install = new Install(targetOf(options));
  if (keys.length > 0) {
    const plan = (force: Force) => {
      install = new Install(install.target, force);
      draftStack(install, Object.fromEntries(keys.map((key) => [key, options[key]])));
      return planUpdate(install);
    };
    await runWithExports(plan, options, () => stackJson(stackOf(install)));
  } else if (options.json) printJson(stackJson(stackOf(install)));
  if (!options.json) print(...(keys.length > 0 ? [""] : []), ...stackLines(stackOf(install)));
}

export function define(command: Command): void {
  for (const job of SETTABLE_JOBS)
    command.option(
      `--${job} <command>`,
      `set the ${job} command; repeat it for several, '' to detect it again`,
      repeated,
    );
  command.option("--ignore <manifest>", "go on although this manifest does not parse", repeated);
  addWriteOptions(command).action(stack);
}
