import { basename } from "node:path";
import { quoted } from "../../core/wording.ts";
import { fieldAt } from "../../inspect/repo.ts";
import { faultsOf } from "../faults.ts";
import type { Rule } from "../rule.ts";

export const agentName: Rule = {
  name: "agent-name",
  severity: "error",
  summary: "The name is missing, or is one that Claude Code refuses.",
  *repo(repo) {
    for (const found of faultsOf(repo, "missing-name", "invalid-name")) {
      const name = basename(found.path, ".md")
        .toLowerCase()
        .replace(/[^a-z\d]+/g, "-");
      yield {
        ...found,
        fix: `Give it a \`name\` of letters, digits and hyphens, such as \`name: ${name}\`.`,
      };
    }
  },
  concerns: ({ name }) => name === "explore" || name === "plan",
  *agent(agent) {
    const builtIn = agent.name === "plan" ? "Plan" : "Explore";

    yield {
      ...fieldAt(agent, "name"),
      severity: "info",
      message: `Names are case-sensitive, so ${quoted(agent.name)} stands beside the built-in ${quoted(builtIn)}.`,
      fix: `To replace it, write \`name: ${builtIn}\`.`,
    };
  },
};
