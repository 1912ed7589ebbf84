import type { AgentFields } from "./fields.ts";
import { isMcpTool, parseToolRule, TOOLS } from "./tools.ts";

export interface Grant {
  /** The built-in tools of a background subagent, sorted. */
  tools: string[];
  /** MCP entries, which grant their tools when the server is connected. `mcp__*` stands for every server. */
  mcp: string[];
  /** No list limits it. */
  all: boolean;
  /** It names tools and would get none of them, so the client refuses to start it as a subagent. */
  refusesToStart: boolean;
}

const DEFAULT_TOOLS = [...TOOLS].flatMap(([name, tool]) => (tool.availability === "default" ? [name] : []));
const MEMORY_TOOLS = ["Read", "Write", "Edit"];

const toolNames = (entries: string[]) => entries.map((entry) => parseToolRule(entry).tool);

function isMcpDenied(entry: string, denied: Set<string>): boolean {
  const server = entry.split("__", 2).join("__");
  return [entry, server, `${server}__*`, "mcp__*"].some((form) => denied.has(form));
}

export function grantedTools({
  tools,
  disallowedTools = [],
  memory,
}: Pick<AgentFields, "tools" | "disallowedTools" | "memory">): Grant {
  const all = tools === undefined || tools.includes("*");
  const named = all ? DEFAULT_TOOLS : toolNames(memory ? [...tools, ...MEMORY_TOOLS] : tools);
  const denied = new Set(disallowedTools.includes("*") ? [] : toolNames(disallowedTools));
  if (denied.has("Bash")) denied.add("Monitor");

  const kept = new Set(named.filter((name) => !denied.has(name)));
  const granted = [...kept].filter((name) => {
    const availability = TOOLS.get(name)?.availability;
    return availability === "default" || (availability === "named" && !kept.has("Bash"));
  });
  const mcp = (
    all ? ["mcp__*"] : [...kept].filter((name) => isMcpTool(name) && !/(?<!^mcp__.+__)\*/.test(name))
  ).filter((entry) => !isMcpDenied(entry, denied));
  return {
    tools: granted.sort(),
    mcp,
    all,
    refusesToStart: kept.size > 0 && granted.length + mcp.length === 0,
  };
}
