import { fieldAt } from "../../inspect/repo.ts";
import { faultsOf } from "../faults.ts";
import type { Rule } from "../rule.ts";

const FIX = "Add a `description` that says in a sentence what the agent does and when to use it.";

export const agentDescription: Rule = {
  name: "agent-description",
  severity: "error",
  summary: "The description is missing, empty or not text.",
  *repo(repo) {
    for (const found of faultsOf(repo, "missing-description", "invalid-description"))
      yield { ...found, fix: FIX };
  },
  concerns: ({ description }) => description.trim() === "",
  *agent(agent) {
    const message = "The `description` is blank, so Claude has no way to tell when to use this agent.";
    yield { ...fieldAt(agent, "description"), severity: "warning", message, fix: FIX };
  },
};
