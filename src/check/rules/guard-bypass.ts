import type { AgentFile } from "../../client/agent.ts";
import { permissionRules } from "../../client/settings.ts";
import { isRecord } from "../../core/record.ts";
import { listInWords } from "../../core/wording.ts";
import { isGuarded } from "../../inspect/guards.ts";
import { fieldAt, type Repo } from "../../inspect/repo.ts";
import type { Problem, Rule } from "../rule.ts";

const listsAgents = ({ tools = [] }: AgentFile["fields"]) =>
  tools.some((entry) => /^(Agent|Task)\(/.test(entry));

function* weakFields(agent: AgentFile, repo: Repo): Iterable<Problem> {
  const { fields, grant } = agent;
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
  if (!grant.all && fields.mcpServers?.some(isRecord) && grant.mcp.length === 0) {
    const message =
      "The agent gets every tool of the servers that `mcpServers` defines, though `tools` lists none of them.";
    yield {
      ...fieldAt(agent, "mcpServers"),
      message,
      fix: "Name any that it must not have in `disallowedTools`.",
    };
  }
  const denied = fields.disallowedTools ?? [];
  const keepsPowerShell = agent.grant.all && denied.includes("Bash") && !denied.includes("PowerShell");
  const isDeniedToAll = () =>
    repo.settings.some((file) => permissionRules(file, "deny").includes("PowerShell"));
  if (keepsPowerShell && !isDeniedToAll() && !isGuarded(repo, agent, "PowerShell")) {
    const message =
      "`disallowedTools` takes Bash away, but on Windows the agent runs commands through PowerShell.";
    yield { ...fieldAt(agent, "disallowedTools"), message, fix: "Add PowerShell to `disallowedTools`." };
  }
  if (listsAgents(fields) && !isGuarded(repo, agent, "Agent")) {
    const message =
      "The list in `Agent(...)` holds only under --agent. As a subagent, this agent can start any other.";
    yield { ...fieldAt(agent, "tools"), message, fix: "Add the limit-delegation hook to enforce it." };
  }
}

function* pastGuards(agent: AgentFile, repo: Repo): Iterable<Problem> {
  if (agent.hooks.length === 0) return;
  const isOpen = (tool: string) => agent.grant.tools.includes(tool) && !isGuarded(repo, agent, tool);
  const guarded = ["Bash", "Write", "Edit"].filter((tool) => isGuarded(repo, agent, tool));
  if (guarded.length > 0 && isOpen("Agent")) {
    yield {
      ...fieldAt(agent, "tools"),
      // An agent with no list did not ask for Agent.
      severity: agent.grant.all ? "info" : "warning",
      message: `The agent's guard on ${listInWords(guarded)} does not see the calls of an agent that it starts, or of a fork of itself, and nothing limits its \`Agent\` tool.`,
      fix: "Give it a `tools` list without Agent, or add the limit-delegation hook.",
    };
  }
  if (guarded.includes("Bash") && isOpen("Skill")) {
    yield {
      ...fieldAt(agent, "tools"),
      severity: "info",
      message: "The agent's guard on Bash does not see commands that run through Skill.",
      fix: "Give it a `tools` list without Skill.",
    };
  }
}

export const guardBypass: Rule = {
  name: "guard-bypass",
  severity: "warning",
  summary: "A way round an agent's limits that its file does not show.",
  concerns: ({ fields, hooks }) =>
    hooks.length > 0 ||
    Boolean(fields.permissionMode ?? fields.mcpServers ?? fields.disallowedTools) ||
    listsAgents(fields),
  *agent(agent, repo) {
    for (const problem of weakFields(agent, repo)) yield { ...problem, severity: "info" };
    yield* pastGuards(agent, repo);
  },
};
