import { catalogRequests, planAgents } from "../src/scaffold/add-agents.ts";
import type { AgentAnswers } from "../src/scaffold/items/agent.ts";
import { CATALOG } from "../templates/agents/index.ts";
import type { Generator } from "./generator.ts";

export interface CatalogAnswers {
  /** Names or aliases. plop gives one string, split by commas. */
  agents: string[] | string;
  /** The same for each of them. */
  adjust?: AgentAnswers;
}

export const agentGenerator: Generator<CatalogAnswers> = {
  name: "agent",
  description: "add catalog agents with their hooks, policies and test cases",
  prompts: [
    { type: "input", name: "agents", message: `Which agents? (${CATALOG.join(", ")})`, default: "reviewer" },
  ],
  plan({ agents, adjust }, install, force) {
    const names = typeof agents === "string" ? agents.split(/[\s,]+/).filter(Boolean) : agents;
    return planAgents(install, catalogRequests(install, names, adjust), { force });
  },
};
