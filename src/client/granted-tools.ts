import type { AgentFields } from "./fields.ts";
import { isMcpGrant, serverOf, TOOLS, toolNames } from "./tools.ts";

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
const WITHOUT_BASH = [...DEFAULT_TOOLS.filter((name) => name !== "Bash"), "PowerShell", "Glob", "Grep"];
/** The rest are fetched through ToolSearch, which is granted only with one of them. */
const LOADED_UP_FRONT = [
  "Agent",
  "Bash",
  "Edit",
  "Glob",
  "Grep",
  "PowerShell",
  "Read",
  "Skill",
  "ToolSearch",
  "Write",
];
const MEMORY_TOOLS = ["Read", "Write", "Edit"];

function isMcpDenied(entry: string, denied: Set<string>): boolean {
  const server = serverOf(entry);
  return [entry, server, `${server}__*`, "mcp__*"].some((form) => denied.has(form));
}

const grants = new Map<string, Grant>();

/** Remembered, since most agents in a large set have one of a few lists. `shell` is the machine's shell tool. */
export function grantedTools(fields: AgentFields, shell = "Bash"): Grant {
  const key = JSON.stringify([
    fields.tools,
    fields.disallowedTools,
    fields.memory,
    fields.permissionMode,
    shell,
  ]);
  const grant = grants.get(key) ?? workOutGrant(fields, shell);
  grants.set(key, grant);
  return grant;
}

function workOutGrant(
  { tools, disallowedTools = [], memory, permissionMode }: AgentFields,
  shell: string,
): Grant {
  const all = tools === undefined || tools.includes("*");
  const defaults = shell === "Bash" ? DEFAULT_TOOLS : WITHOUT_BASH;
  const ordinary = permissionMode === "plan" ? [...defaults, "ExitPlanMode"] : defaults;
  const named = all ? ordinary : toolNames(memory ? [...tools, ...MEMORY_TOOLS] : tools);
  const denied = new Set(disallowedTools.includes("*") ? [] : toolNames(disallowedTools));
  if (denied.has("Bash")) denied.add("Monitor");

  const kept = new Set(named.filter((name) => !denied.has(name)));
  const granted = [...kept].filter(
    (name) => ordinary.includes(name) || (TOOLS.get(name)?.availability === "named" && !kept.has("Bash")),
  );
  const mcp = (all ? ["mcp__*"] : [...kept].filter(isMcpGrant)).filter(
    (entry) => !isMcpDenied(entry, denied),
  );
  const hasSomethingToSearch = mcp.length > 0 || granted.some((name) => !LOADED_UP_FRONT.includes(name));
  return {
    tools: granted.filter((name) => name !== "ToolSearch" || hasSomethingToSearch).sort(),
    mcp,
    all,
    refusesToStart: kept.size > 0 && granted.length + mcp.length === 0,
  };
}
