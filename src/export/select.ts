import { type Agent, findSkipped } from "../client/agent.ts";
import type { Setup } from "../client/load.ts";
import { agentTyped, skippedAgentError, unknownAgentError } from "../client/typed-agent.ts";
import { UserError } from "../core/errors.ts";
import type { Scope } from "../core/scope.ts";

/** The winner of each name among the agents of one source. */
function agentsOf({ agents }: Setup, source: Agent["source"]): Map<string, Agent> {
  return new Map(agents.flatMap((agent) => (agent.source === source ? [[agent.name, agent]] : [])));
}

function noSuchAgent(setup: Setup, name: string): never {
  const skipped = findSkipped(setup.skipped, name);
  if (skipped) throw skippedAgentError("skipped-agent", setup.dir, skipped);
  throw unknownAgentError("unknown-agent", setup, name);
}

/** The named agents, from any source. With no names: those given as JSON, or else those of the scope. */
export function selectAgents(setup: Setup, names: string[], scope: Scope, mayBeNone = false): Agent[] {
  const known = [...setup.agents, ...(scope === "user" ? agentsOf(setup, "user").values() : [])];
  if (names.length > 0)
    return [...new Set(names.map((name) => agentTyped(known, name) ?? noSuchAgent(setup, name)))];
  // A project's agents may be taken home unasked, but personal ones never go into a repo that way.
  const found = (["cli", scope, "project"] as const)
    .map((source) => [...agentsOf(setup, source).values()].filter((agent) => !agent.disabledBy))
    .find((agents) => agents.length > 0);
  if (found || mayBeNone) return found ?? [];
  throw new UserError(
    "no-agents",
    `There are no ${scope} agents to export.`,
    "Add one, as in create-agent reviewer, or name any agent that create-agent list shows.",
  );
}
