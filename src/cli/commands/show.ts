import { basename } from "node:path";
import type { Command } from "commander";
import { type Agent, findSkipped } from "../../client/agent.ts";
import { findAgent, type Setup } from "../../client/load.ts";
import { agentTyped, skippedAgentError, unknownAgentError } from "../../client/typed-agent.ts";
import { shownPath } from "../../core/paths.ts";
import { agentDetails, detailLines } from "../agent-details.ts";
import { type AgentSourceOptions, addAgentSourceOptions, loadForCommand } from "../agent-options.ts";
import { withToolsHere } from "../agent-summary.ts";
import { showChain } from "../chain-view.ts";
import { print, printJson } from "../output.ts";

export const examples = ["create-agent show code-reviewer", "create-agent show Explore --json"];

export function define(command: Command): void {
  addAgentSourceOptions(command)
    .argument("<name>", "an agent's name, as list gives it, or its file's; or a chain's")
    .action(async (name: string, options: AgentSourceOptions) => {
      const setup = await loadForCommand(options);
      if (!findAgent(setup, name) && (await showChain(setup, name, options))) return;
      const details = agentDetails(setup, withToolsHere(agentCalled(setup, name)));
      if (options.json) printJson(details);
      else print(detailLines(details).join("\n"));
    });
}

function agentCalled(setup: Setup, name: string): Agent {
  const isItsFile = ({ file }: { file?: string }) =>
    file !== undefined &&
    [shownPath(setup.dir, file), file, basename(file), basename(file).replace(/\.\w+$/, "")].includes(name);
  const agent = findAgent(setup, name) ?? setup.agents.findLast(isItsFile) ?? agentTyped(setup.agents, name);
  if (agent) return agent;
  const skipped = findSkipped(setup.skipped, name) ?? setup.skipped.findLast(isItsFile);
  if (skipped) throw skippedAgentError("agent-skipped", setup.dir, skipped);
  throw unknownAgentError("no-such-agent", setup, name);
}
