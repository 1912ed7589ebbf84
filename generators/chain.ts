import { type ChainRequest, planChain } from "../src/scaffold/add-chain.ts";
import { type Generator, namesIn } from "./generator.ts";

export const chainGenerator: Generator<Omit<ChainRequest, "agents"> & { agents: string[] | string }> = {
  name: "chain",
  description: "link agents into a flow, with a coordinator that follows it",
  prompts: [
    { type: "input", name: "name", message: "The chain's name?" },
    { type: "input", name: "agents", message: "Its agents, in order?" },
  ],
  plan: (request, install, force) =>
    planChain(install, { ...request, agents: namesIn(request.agents) }, force),
};
