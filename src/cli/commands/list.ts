import type { Command } from "commander";
import { AGENT_SOURCES, type AgentSource } from "../../client/agent.ts";
import type { Setup } from "../../client/load.ts";
import { fileFaultLines, inactiveText, toolsText, writesText } from "../agent-lines.ts";
import { type AgentSourceOptions, addAgentSourceOptions, loadForCommand } from "../agent-options.ts";
import {
  type AgentSummary,
  droppedSettings,
  type FileSummary,
  fileOf,
  skippedFiles,
  summarize,
  withTilde,
  withToolsHere,
} from "../agent-summary.ts";
import { dockSummary, groupLines, loadDocks } from "../dock-lines.ts";
import { hanging, labelled } from "../layout.ts";
import { oneLine, paint, print, printJson } from "../output.ts";
import { ruleLines, ruleSummaries } from "../rule-lines.ts";

const HEADINGS: Record<AgentSource, string> = {
  managed: "Managed agents",
  cli: "Agents from --agents",
  project: "Project agents",
  user: "User agents",
  plugin: "Plugin agents",
  "built-in": "Built-in agents",
};

export const examples = [
  "create-agent list",
  "create-agent list --dir packages/api   # as if started in that folder",
  "create-agent list --agents agents.json --json",
];

export function define(command: Command): void {
  addAgentSourceOptions(command).action(async (options: AgentSourceOptions) => {
    const setup = await loadForCommand(options);
    const dock = await loadDocks(setup);
    const agents = sortedSummaries(setup).map((agent) => ({
      ...agent,
      ...dockSummary(dock.entries.get(agent.name)),
    }));
    const active = new Set(agents.flatMap((agent) => (agent.active ? agent.name : [])));
    const [skipped, dropped] = [skippedFiles(setup), droppedSettings(setup)];
    const hooksDisabledBy = fileOf(setup, setup.hooksDisabledBy);
    const rules = await ruleSummaries(setup);
    if (options.json)
      return printJson({
        agents,
        rules,
        skipped,
        droppedSettings: dropped,
        hooksDisabledBy,
        dockFaults: dock.faults,
      });
    const sections = [
      ...AGENT_SOURCES.map((source) =>
        section(HEADINGS[source], agents.filter((agent) => agent.source === source).flatMap(agentLines)),
      ),
      section("House rules", rules.flatMap(ruleLines)),
      section("Groups", groupLines([...dock.entries.values()].filter(({ agent }) => active.has(agent)))),
      section("Faults in the dock", dock.faults.flatMap(fileFaultLines)),
      section("Skipped files", skipped.flatMap(fileFaultLines)),
      section("Dropped settings (none of their hooks or rules apply)", dropped.flatMap(fileFaultLines)),
      hooksDisabledBy &&
        hanging("", `Hooks are off: ${withTilde(hooksDisabledBy)} sets disableAllHooks.`).join("\n"),
      totals(agents, skipped),
    ];
    print(sections.filter(Boolean).join("\n\n"));
  });
}

/** By source, then name. Of two agents with one name, the winner comes first. */
function sortedSummaries(setup: Setup): AgentSummary[] {
  const rank = ({ source }: AgentSummary) => AGENT_SOURCES.indexOf(source);
  const byName = (a: string, b: string) => Number(a > b) - Number(a < b);
  return setup.agents
    .map((agent) => summarize(setup, withToolsHere(agent)))
    .reverse()
    .sort((a, b) => rank(a) - rank(b) || byName(a.name.toLowerCase(), b.name.toLowerCase()));
}

function section(heading: string, lines: string[]): string {
  return lines.length > 0 ? `${paint("bold", heading)}\n${lines.join("\n")}` : "";
}

function agentLines(agent: AgentSummary): string[] {
  const inactive = inactiveText(agent);
  const name = `  ${paint(inactive ? "dim" : "cyan", oneLine(agent.name))}`;
  const row = (label: string, text: string) => labelled("    ", label, text);
  if (inactive)
    return [name, ...row("off", inactive), ...(agent.file ? row("file", withTilde(agent.file)) : [])];
  return [
    `${name}  ${paint("dim", `model: ${oneLine(agent.model)}`)}`,
    ...row("tools", toolsText(agent)),
    ...row("writes", writesText(agent)),
  ];
}

function totals(agents: AgentSummary[], skipped: FileSummary[]): string {
  const active = agents.filter((agent) => agent.active).length;
  const counts = [`${active} active`];
  if (active < agents.length) counts.push(`${agents.length - active} off`);
  if (skipped.length > 0) counts.push(`${skipped.length} skipped`);
  return `${counts.join(", ")}. For one in full: create-agent show <name>`;
}
