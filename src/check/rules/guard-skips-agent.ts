import type { Rule } from "../rule.ts";

export const guardSkipsAgent: Rule = {
  name: "guard-skips-agent",
  severity: "error",
  summary: "A hook of ours in an agent that was copied or renamed, which still tests for the old name.",
  *hook({ agent, wiring, place }) {
    if (
      !agent ||
      agent.plugin ||
      !wiring ||
      wiring.agents === "session" ||
      wiring.agents.includes(agent.name)
    )
      return;
    yield {
      ...place(),
      message: `${wiring.hook} runs only for ${wiring.agents.join(", ")}, and this agent is named ${agent.name}, so it runs unguarded.`,
      fix: `Give the agent its name back, or run \`create-agent hook ${wiring.hook} --agent ${agent.name}\`.`,
    };
  },
};
