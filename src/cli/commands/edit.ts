import type { Command } from "commander";
import { UsageError } from "../../core/errors.ts";
import type { Force } from "../../core/force.ts";
import { planEdit, subjectNamed } from "../../scaffold/author/edit-agent.ts";
import { readFlags } from "../../scaffold/author/flags.ts";
import { Install } from "../../scaffold/install.ts";
import { addAgentFlags, type FlagOptions, hasAgentFlags, withPrompt } from "../agent-flags.ts";
import { addWriteOptions, isInteractive, targetOf, type WriteOptions } from "../options.ts";
import { print } from "../output.ts";
import { draftPlan } from "../run-plan.ts";
import { runWithExports } from "../run-with-exports.ts";
import { askChanges } from "../wizard/edit.ts";
import { isAgreed } from "../wizard/preview.ts";

async function edit(name: string, options: WriteOptions & FlagOptions, command: Command): Promise<void> {
  const target = targetOf(options);
  const planWith = (flags: FlagOptions) => (force: Force) =>
    planEdit(new Install(target, force), name, readFlags(flags, force));
  if (hasAgentFlags(command))
    return void (await runWithExports(planWith(await withPrompt(options)), options));
  const subject = await subjectNamed(new Install(target), name);
  if (!isInteractive(options)) {
    throw new UsageError(
      "needs-terminal",
      "No change was given, and there is no terminal to ask in.",
      "Pass a flag such as --description, --tools or --model. See create-agent edit --help.",
    );
  }
  const makePlan = planWith(await askChanges(subject));
  if (await isAgreed((await draftPlan(makePlan, options)).plan, options, subject.name))
    await runWithExports(makePlan, options);
  else print("Nothing was written.");
}

export const examples = [
  "create-agent edit reviewer",
  "create-agent edit reviewer --effort high --unset model",
  "create-agent edit my-agent --tools 'Read, Edit(docs/**)' --dry-run",
];

export function define(command: Command): void {
  command.argument("<name>", "an agent of the project, or with --scope user your own").action(edit);
  addWriteOptions(addAgentFlags(command));
}
