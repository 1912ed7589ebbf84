import type { Command } from "commander";
import { customAgentGenerator } from "../../../generators/custom-agent.ts";
import { UsageError } from "../../errors.ts";
import { addAgentFlags, type FlagOptions, withPrompt } from "../agent-flags.ts";
import { addExamples, addWriteOptions, type WriteOptions } from "../options.ts";
import { runGenerator } from "../run-generator.ts";

interface Options extends WriteOptions, FlagOptions {
  from?: string;
}

async function create(name: string | undefined, given: Options): Promise<void> {
  const options = await withPrompt(given);
  if (name === undefined)
    throw new UsageError(
      "usage",
      "The name is missing.",
      "Run create-agent new <name> --description <text>.",
    );
  await runGenerator(customAgentGenerator, { ...options, name }, options);
}

export function define(command: Command): void {
  command
    .argument("[name]", "lowercase letters, digits, - and _")
    .option("--from <agent>", "start from an agent that exists, or is in the catalog")
    .action(create);
  addExamples(
    addWriteOptions(addAgentFlags(command)),
    "create-agent new",
    "create-agent new historian --tools 'Read, Bash(git log *)' \\",
    "  --description 'Explains why code changed. Use before a rewrite.'",
    "create-agent new api-reviewer --from reviewer --model opus",
  );
}
