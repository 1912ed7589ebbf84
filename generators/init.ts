import { planChoice, propose, SESSION_HOOKS } from "../src/scaffold/proposal.ts";
import type { Generator } from "./generator.ts";

export interface InitAnswers {
  /** By default, those that suit the repo. */
  agents?: string[];
  hooks: string[];
}

export const initGenerator: Generator<InitAnswers> = {
  name: "init",
  description: "add the agents that suit this repo",
  prompts: [
    { type: "checkbox", name: "hooks", message: "Any hooks for the whole session?", choices: SESSION_HOOKS },
  ],
  async plan({ agents, hooks }, install, force) {
    const chosen = agents ?? (await propose(install)).agents.map(({ name }) => name);
    return planChoice(install, chosen, hooks, force);
  },
};
