import { catalogRequests, planAgents } from "../src/scaffold/add-agents.ts";
import type { AgentAnswers } from "../src/scaffold/items/agent.ts";
import { CATALOG } from "../templates/agents/index.ts";
import { type Generator, namesIn } from "./generator.ts";

export interface CatalogAnswers {
  /** Names or aliases. */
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
  plan: ({ agents, adjust }, install, force) =>
    planAgents(install, catalogRequests(install, namesIn(agents), adjust), { force }),
};
