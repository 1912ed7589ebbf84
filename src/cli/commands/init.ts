import type { Command } from "commander";
import { initGenerator } from "../../../generators/init.ts";
import { UsageError } from "../../errors.ts";
import { Install } from "../../scaffold/install.ts";
import { kitHook } from "../../scaffold/kit/index.ts";
import type { Plan } from "../../scaffold/plan.ts";
import { type Proposal, propose, SESSION_HOOKS, type Suggestion } from "../../scaffold/proposal.ts";
import { resolveTarget } from "../../scaffold/target.ts";
import { hanging, oneLine } from "../agent-lines.ts";
import { addExamples, addWriteOptions, isInteractive, projectDir, type WriteOptions } from "../options.ts";
import { columns, paint, print, printJson } from "../output.ts";
import { planJson, planLines, planSummary } from "../plan-report.ts";
import { runGenerator } from "../run-generator.ts";
import { carryOut } from "../run-plan.ts";
import { verify } from "../verify-install.ts";

interface Options extends WriteOptions {
  yes?: boolean;
  hooks: string[];
}

const namesOf = (suggestions: Suggestion[]) => suggestions.map(({ name }) => name);

function foundLines({ context: { stack, branch }, present }: Proposal): string[] {
  const facts = [
    ["Stack", stack.names.join(", ") || "none recognised"],
    ["Branch", branch],
    ["Tests", stack.commands.test.join(", ")],
    ["Database", stack.databases.join(", ")],
    ["Agents", present.join(", ")],
  ];
  return [...facts.flatMap(([label = "", text]) => (text ? hanging(label.padEnd(10), text) : [])), ""];
}

function reasonLines(title: string, suggestions: Suggestion[]): string[] {
  const width = Math.max(...suggestions.map(({ name }) => name.length));
  const lines = suggestions.flatMap(({ name, reason }) => hanging(`  ${name.padEnd(width)}  `, reason));
  return lines.length > 0 ? [paint("bold", title), ...lines, ""] : [];
}

async function choose(message: string, suggestions: Suggestion[], checked: string[]): Promise<string[]> {
  if (suggestions.length === 0) return [];
  const { default: inquirer } = await import("inquirer");
  const rows = columns(suggestions.map(({ name, reason }) => [name, oneLine(reason)]));
  const choices = namesOf(suggestions).map((value, at) => ({
    name: rows[at],
    value,
    short: value,
    checked: checked.includes(value),
  }));
  return (await inquirer.prompt([{ type: "checkbox", name: "chosen", message, choices, loop: false }]))
    .chosen;
}

async function confirm(plan: Plan, options: Options): Promise<boolean> {
  if (plan.changes.length === 0) return true;
  print(...planSummary(plan, options));
  const { default: inquirer } = await import("inquirer");
  return (await inquirer.prompt([{ type: "confirm", name: "write", message: "Write these files?" }])).write;
}

async function init(options: Options): Promise<void> {
  const isAsking = !options.yes && isInteractive(options);
  if (!options.yes && !options.dryRun && !isAsking) {
    throw new UsageError(
      "needs-terminal",
      "There is no terminal to ask in.",
      "Pass --yes to take the proposal, or --dry-run to see it.",
    );
  }
  for (const hook of options.hooks) kitHook(hook);
  const dir = projectDir(options);
  const proposal = await propose(new Install(resolveTarget(dir, options.scope)));
  let [agents, hooks] = [namesOf(proposal.agents), options.hooks];
  if (isAsking) {
    print(...foundLines(proposal));
    agents = await choose("Which agents?", proposal.agents, agents);
    hooks = [
      ...hooks.filter((hook) => !namesOf(proposal.hooks).includes(hook)),
      ...(await choose("Any hooks for the whole session?", proposal.hooks, hooks)),
    ];
  } else if (!options.json) {
    const offered = proposal.hooks.filter(({ name }) => !hooks.includes(name));
    print(
      ...foundLines(proposal),
      ...reasonLines("Agents", proposal.agents),
      ...reasonLines("For the whole session, if named in --hooks", offered),
    );
  }
  await runGenerator(initGenerator, { agents, hooks }, options, async (makePlan) => {
    if (isAsking && !options.dryRun && !(await confirm(await makePlan(), options)))
      return print("Nothing was written.");
    const plan = await carryOut(makePlan, options);
    if (!options.json) print(...(await planLines(plan, options)));
    const results = options.dryRun ? {} : await verify(dir, options);
    if (options.json)
      printJson({
        proposal: { agents: proposal.agents, hooks: proposal.hooks },
        ...(await planJson(plan, options)),
        ...results,
      });
  });
}

export function define(command: Command): void {
  command
    .option("-y, --yes", "take the proposal without asking")
    .option(
      "--hooks <names>",
      `also hold the whole session by: ${SESSION_HOOKS.join(", ")}`,
      (list) => [...new Set(list.split(/[\s,]+/).filter(Boolean))],
      [],
    )
    .action(init);
  addExamples(
    addWriteOptions(command),
    "create-agent init",
    "create-agent init --yes --hooks protect-secrets",
  );
}
