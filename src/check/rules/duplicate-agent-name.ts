import { sep } from "node:path";
import type { AgentFile } from "../../client/agent.ts";
import { pathFrom } from "../../core/paths.ts";
import { quoted } from "../../core/wording.ts";
import { fieldAt } from "../../inspect/repo.ts";
import type { Rule } from "../rule.ts";

const treeOf = ({ file, plugin }: AgentFile) =>
  plugin ?? file.slice(0, file.lastIndexOf(`.claude${sep}agents${sep}`) + 1);

export const duplicateAgentName: Rule = {
  name: "duplicate-agent-name",
  severity: "error",
  summary: "Two files in one agents folder have the same name.",
  *repo({ agents, projectDir }) {
    const winners = new Map<string, AgentFile>();
    const warned = new Set<AgentFile>();
    const shown = ({ file }: AgentFile) => pathFrom(projectDir, file);
    for (const agent of agents.toReversed()) {
      if (!agent.overriddenBy && !winners.has(agent.name)) winners.set(agent.name, agent);
      const winner = winners.get(agent.name);
      if (!winner || winner === agent || treeOf(winner) !== treeOf(agent)) continue;
      const fix = "Give each its own `name`, or delete one.";
      const message = `The name ${quoted(agent.name)} is a duplicate of the one in ${shown(winner)}. Only that agent loads, and this one is dropped without a message.`;
      yield { ...fieldAt(agent, "name"), message, fix };
      if (warned.has(winner)) continue;
      warned.add(winner);
      const hides = `The name ${quoted(agent.name)} is a duplicate of the one in ${shown(agent)}, which this file hides only because its path sorts later.`;
      yield { ...fieldAt(winner, "name"), severity: "warning", message: hides, fix };
    }
  },
};
