import type { Agent } from "./agent.ts";
import { builtInSwitch } from "./built-in.ts";
import { permissionRules, type Settings } from "./settings.ts";
import { parseToolRule } from "./tools.ts";

/** Each agent name that a deny rule covers, with that rule in words. `*` stands for every agent. */
function deniedAgents(settings: Settings[]): Map<string, string> {
  const denied = new Map<string, string>();
  for (const file of settings) {
    for (const rule of permissionRules(file, "deny")) {
      const { tool, pattern } = parseToolRule(rule);
      if (tool === "Agent" || rule === "*")
        denied.set(pattern ?? "*", `the deny rule ${rule} in ${file.source} settings`);
    }
  }
  return denied;
}

/** Marks what is overridden or switched off. `agents` runs from the lowest precedence to the highest. */
export function settlePrecedence(agents: Agent[], settings: Settings[], env: NodeJS.ProcessEnv): void {
  const winners = new Map(agents.map((agent) => [agent.name, agent]));
  const denied = deniedAgents(settings);
  for (const agent of agents) {
    const winner = winners.get(agent.name);
    const variable = agent.source === "built-in" ? builtInSwitch(agent.name, env) : undefined;
    if (winner !== agent) agent.overriddenBy = winner;
    else agent.disabledBy = variable ?? denied.get(agent.name) ?? denied.get("*");
    agent.active = !agent.overriddenBy && !agent.disabledBy;
  }
}
