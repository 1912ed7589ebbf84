import type { AgentFile } from "../../client/agent.ts";
import { remembered } from "../../core/remembered.ts";
import { listInWords } from "../../core/wording.ts";
import { isGuarded } from "../../inspect/guards.ts";
import { claimOf } from "../../inspect/read-only-claim.ts";
import type { Repo } from "../../inspect/repo.ts";
import { fieldAt } from "../../inspect/repo.ts";
import { dialectByName, kindOfTool, mcpNames } from "../../sql/mcp/tools.ts";
import type { Problem, Rule } from "../rule.ts";

const WRITERS = ["Bash", "Monitor", "Write", "Edit", "NotebookEdit"];

const writersIn = remembered(({ tools }: AgentFile["grant"]) =>
  tools.filter((tool) => WRITERS.includes(tool)),
);

function causeOf(
  { fields, grant }: AgentFile,
  open: string[],
): Pick<Problem, "message" | "fix"> & { key: string } {
  if (grant.all) {
    const key = fields.disallowedTools ? "disallowedTools" : "name";
    return {
      key,
      message: `with no \`tools\` list it has ${listInWords(open)}, unguarded`,
      fix: "List only the tools that it needs, as in `tools: Read, Grep, Glob`.",
    };
  }
  if (fields.memory && open.some((tool) => /^(Write|Edit)$/.test(tool) && !fields.tools?.includes(tool))) {
    const message = `\`memory\` adds Write and Edit, which reach any file that the session may edit${open.includes("Bash") ? ", and its Bash has no guard" : ""}`;
    return {
      key: "memory",
      message,
      fix: "Remove `memory`, or hold the agent to its memory folder with the write-scope hook.",
    };
  }
  const message = `it has ${listInWords(open)} with no guard, and can write files that way`;
  return {
    key: "tools",
    message,
    fix: `Remove ${listInWords(open)} from \`tools\`, or add a PreToolUse guard such as readonly-shell.`,
  };
}

/** Only its name tells what an MCP tool does, so this is sure of nothing but a tool that takes SQL. */
function* throughServers(agent: AgentFile, repo: Repo): Iterable<Problem> {
  const open = agent.grant.mcp.flatMap((entry) => {
    const { server = "", tool = "" } = mcpNames(entry) ?? {};
    const mayWrite = kindOfTool(tool) !== "reads" && !isGuarded(repo, agent, entry);
    return mayWrite ? { entry, takesSql: dialectByName(server, tool) !== undefined } : [];
  });
  const claim = open.length > 0 && claimOf(agent);
  if (!claim) return;
  const takesSql = open.some((each) => each.takesSql);
  yield {
    ...fieldAt(agent, "tools"),
    severity: takesSql ? "warning" : "info",
    message: `The ${claim} says that this agent is read-only, but it has ${listInWords(open.map(({ entry }) => entry))} with no guard, and may write that way.`,
    fix: `List only tools that read${takesSql ? ", or run `create-agent edit <agent> --guard validate-readonly-query`" : ""}.`,
  };
}

export const readOnlyCanWrite: Rule = {
  name: "read-only-can-write",
  severity: "warning",
  summary: "An agent that is called read-only, and can write.",
  *agent(agent, repo) {
    if (!agent.grant.all && agent.grant.mcp.length > 0) yield* throughServers(agent, repo);
    const { tools = [], disallowedTools = [] } = agent.fields;
    const writers = [...writersIn(agent.grant)];
    // Beside a guarded Bash, this gap is matcher-misses-tool's to tell.
    if (tools.includes("PowerShell") && !disallowedTools.includes("PowerShell") && !writers.includes("Bash"))
      writers.push("PowerShell");
    const claim = writers.length > 0 && claimOf(agent);
    const deniesEdits = ["Write", "Edit"].every((tool) => agent.fields.disallowedTools?.includes(tool));
    const open = claim || deniesEdits ? writers.filter((tool) => !isGuarded(repo, agent, tool)) : [];
    if (open.length === 0) return;
    const { key, message, fix } = causeOf(agent, open);
    const lead = claim
      ? `The ${claim} says that this agent is read-only`
      : "`disallowedTools` takes Write and Edit away";
    yield {
      ...fieldAt(agent, key),
      severity: claim ? "warning" : "info",
      message: `${lead}, but ${message}.`,
      fix,
    };
  },
};
