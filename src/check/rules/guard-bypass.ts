import { isMap } from "../../client/shapes.ts";
import { isGuarded } from "../guards.ts";
import { fieldAt } from "../repo.ts";
import type { Rule } from "../rule.ts";
import { listed } from "../wording.ts";

export const guardBypass: Rule = {
  name: "guard-bypass",
  severity: "info",
  summary: "A way round an agent's limits that its file does not show.",
  *agent(agent, repo) {
    const { fields, grant, hooks } = agent;
    const mode = fields.permissionMode;
    if (
      (mode === "plan" || mode === "dontAsk") &&
      grant.tools.includes("Bash") &&
      !isGuarded(repo, agent, "Bash")
    ) {
      const message = `\`permissionMode: ${mode}\` does not stop a Bash write that the session's rules allow, and is not applied under --agent.`;
      yield {
        ...fieldAt(agent, "permissionMode"),
        message,
        fix: "Guard Bash with a PreToolUse hook such as readonly-shell.",
      };
    }
    if (mode === "bypassPermissions") {
      const message =
        "`permissionMode: bypassPermissions` is refused under a session in the default mode, and removes every prompt elsewhere.";
      yield {
        ...fieldAt(agent, "permissionMode"),
        message,
        fix: "Allow the commands that it needs in `permissions.allow` instead.",
      };
    }
    if (!grant.all && fields.mcpServers?.some(isMap) && grant.mcp.length === 0) {
      const message =
        "The agent gets every tool of the servers that `mcpServers` defines, though `tools` lists none of them.";
      yield {
        ...fieldAt(agent, "mcpServers"),
        message,
        fix: "Name any that it must not have in `disallowedTools`.",
      };
    }
    const hasList = fields.tools?.some((entry) => /^(Agent|Task)\(/.test(entry));
    if (hasList && !isGuarded(repo, agent, "Agent")) {
      const message =
        "The list in `Agent(...)` holds only under --agent. As a subagent, this agent can start any other.";
      yield { ...fieldAt(agent, "tools"), message, fix: "Add the limit-delegation hook to enforce it." };
    }
    if (hasList || hooks.length === 0 || !isGuarded(repo, agent, "Bash")) return;
    const routes = grant.tools.filter(
      (tool) => /^(Agent|Skill)$/.test(tool) && !isGuarded(repo, agent, tool),
    );
    if (routes.length === 0) return;
    const message = `The agent's guard on Bash does not see commands that run through ${listed(routes, "or")}.`;
    yield { ...fieldAt(agent, "tools"), message, fix: `Give it a \`tools\` list without ${listed(routes)}.` };
  },
};
