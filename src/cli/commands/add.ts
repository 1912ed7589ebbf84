import type { Command } from "commander";
import { agentGenerator } from "../../../generators/agent.ts";
import { ALIASES } from "../../core/aliases.ts";
import { UsageError } from "../../core/errors.ts";
import { didYouMean, nearest } from "../../core/nearest.ts";
import { packageVersion } from "../../core/package-file.ts";
import { KIT } from "../../hooks/kit.ts";
import { Catalog } from "../../scaffold/catalog.ts";
import { addAgentFlags, type FlagOptions, hasAgentFlags, withPrompt } from "../agent-flags.ts";
import { COMMANDS } from "../command-list.ts";
import { addWriteOptions, isInteractive, targetOf, type WriteOptions } from "../options.ts";
import { runGenerator } from "../run-generator.ts";
import { addTemplatesOption, type TemplatesOption, templatesFolder } from "../templates-option.ts";

type Options = WriteOptions & TemplatesOption & FlagOptions & { runChecks?: boolean };

/** A first word that is no agent may be a slip for a command, or the name of a hook. */
function refuseOtherWords([first = ""]: string[], catalog: Catalog): void {
  const agents = [...catalog.names(), ...ALIASES.keys()];
  if (agents.includes(first)) return;
  if (KIT.has(first))
    throw new UsageError("unknown-agent", `${first} is a hook.`, `Run create-agent hook ${first}.`);
  const commands = Object.keys(COMMANDS);
  if (first === "add")
    throw new UsageError("usage", "There is no add command.", "Name the agent alone: create-agent reviewer.");
  if (!commands.includes(nearest(first, [...agents, ...commands]) ?? "")) return;
  const message = `There is no command or agent named "${first}".${didYouMean(first, commands)}`;
  throw new UsageError("unknown-agent", message, "See create-agent --help.");
}

async function add(typed: string[], options: Options, command: Command): Promise<void> {
  const templates = templatesFolder(options);
  if (typed.length === 0 && !isInteractive(options)) {
    if (!options.json) command.outputHelp();
    throw new UsageError(
      "usage",
      "No agent was named.",
      "Try create-agent reviewer, or see create-agent catalog.",
    );
  }
  if (typed.length > 0) refuseOtherWords(typed, new Catalog(targetOf(options), templates));
  const flags = hasAgentFlags(command) ? await withPrompt(options) : undefined;
  const adjust = {
    ...(templates !== undefined && { templates }),
    ...(options.runChecks !== undefined && { runsChecks: options.runChecks }),
  };
  const given = { agents: typed, flags, adjust };
  await runGenerator(
    agentGenerator,
    typed.length > 0 ? given : await agentGenerator.ask(given, options),
    options,
  );
}

export const examples = [
  "create-agent reviewer",
  "create-agent reviewer --model opus   # any flag of create-agent new",
  "create-agent db-reader test-writer --dry-run",
];

export function define(command: Command): void {
  const width = Math.max(...Object.keys(COMMANDS).map((name) => name.length));
  const commands = Object.entries(COMMANDS).map(
    ([name, { summary }]) => `  ${name.padEnd(width)}  ${summary}`,
  );
  command
    .description(
      "Add Claude Code agents that fit this repo, with the hooks that hold them and tests that prove it.",
    )
    .argument("[agents...]", "names from create-agent catalog")
    .option("--run-checks", "let the reviewer run the repo's tests, lint and type check")
    .option("--no-run-checks", "take that back")
    .version(packageVersion())
    .addHelpText("after", `\nCommands:\n${commands.join("\n")}`)
    .action(add);
  addAgentFlags(addTemplatesOption(addWriteOptions(command)), { hidden: true });
}
