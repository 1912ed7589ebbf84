import { join } from "node:path";
import { isRecord } from "../core/record.ts";
import type { Agent } from "./agent.ts";
import { withoutCopyNumber, writtenPolicies } from "./attached-policy.ts";
import type { AgentFields } from "./fields.ts";
import { type Grant, grantedTools } from "./granted-tools.ts";
import { guardsOf, hooksOf } from "./guards.ts";
import type { WiredHook } from "./hook-config.ts";
import { hookLabel } from "./hook-name.ts";
import { readJsonDocument } from "./json-file.ts";
import { type Holding, KIT_GUARDS } from "./kit-guards.ts";
import type { Setup } from "./load.ts";
import {
  isMcpTool,
  SHELL_TOOLS,
  serverOf,
  TOOLS,
  type ToolKind,
  toolKind,
  toolNames,
  WRITE_TOOLS,
} from "./tools.ts";
import { wiringOf } from "./wiring.ts";

export interface ToolAccess {
  tool: string;
  kind: ToolKind;
  /** The PreToolUse hooks that see this agent's calls to it and can block them. */
  hooks: WiredHook[];
  /** Whether one of them sees every call, and may be what keeps it from writing. */
  held: boolean;
}

export interface WriteAccess {
  /**
   * `open`: some tool runs commands or writes files unheld. `guarded`: it has such tools, and every tool that
   * does more than read is held. `indirect`: it can write only through another agent, a skill or an MCP server.
   */
  level: "none" | "indirect" | "guarded" | "open";
  /** Each granted tool that does more than read. */
  tools: ToolAccess[];
  /** The tools that run commands or write files, unheld. */
  open: string[];
  /** The names of the hooks in `tools`. */
  guards: string[];
}

type Policy = Record<string, unknown>;

const isShell = (tool: string) => SHELL_TOOLS.includes(tool);

/** Whether a guard of the kit holds a tool that it sees, under a policy. */
const HOLDS: Record<Holding, (tool: string, policy: Policy) => boolean> = {
  commands: (tool, { allow }) => isShell(tool) && !(Array.isArray(allow) && allow.includes("*")),
  statements: (tool, { shell, servers }) =>
    isMcpTool(tool)
      ? isRecord(servers) &&
        Object.keys(servers).some((name) => name === "*" || `mcp__${name}` === serverOf(tool))
      : isShell(tool) && shell !== false,
  files: (tool) => WRITE_TOOLS.includes(tool),
  agents: (tool) => tool === "Agent",
  nothing: () => false,
};

function holds({ handler, attachment }: WiredHook, tool: string, agent: string): boolean {
  if (handler.if) return false;
  const name = wiringOf(handler)?.hook ?? "";
  const holding = KIT_GUARDS.get(withoutCopyNumber(name));
  if (!holding) return true;
  const file = attachment ? readJsonDocument(join(attachment.folder, `${name}.policy.json`)).data : {};
  return writtenPolicies(file, attachment, agent).some((policy) =>
    HOLDS[holding](tool, isRecord(policy) ? policy : {}),
  );
}

/** Beyond its grant, it has the servers that it defines, and the tools that it lists and some sessions switch on. */
function actingTools(fields: AgentFields, grant: Grant): { tool: string; kind: ToolKind }[] {
  const inline = (fields.mcpServers ?? []).filter(isRecord).flatMap(Object.keys);
  const denied = toolNames(fields.disallowedTools);
  const more = [
    ...toolNames(fields.tools).filter((tool) => TOOLS.get(tool)?.availability === "gated"),
    ...(grant.all ? [] : inline.map((server) => `mcp__${server}`)),
  ];
  const tools = new Set([...grant.tools, ...grant.mcp, ...more.filter((tool) => !denied.includes(tool))]);
  return [...tools].flatMap((tool) => {
    const kind = toolKind(tool);
    return !kind || kind === "reads" || kind === "untested" ? [] : { tool, kind };
  });
}

/** For an agent that is yet to be written: the tools that may write, and that none of these kit hooks holds. */
export function unheldTools(fields: AgentFields, policies: Record<string, Policy>): string[] {
  return actingTools(fields, grantedTools(fields))
    .map(({ tool }) => tool)
    .filter(
      (tool) =>
        !Object.entries(policies).some(([hook, policy]) =>
          HOLDS[KIT_GUARDS.get(hook) ?? "nothing"](tool, policy),
        ),
    );
}

/** Whether the agent can change anything, judged from wiring and policies: no hook is run, or read. */
export function writeAccess(setup: Setup, agent: Agent): WriteAccess {
  const running = hooksOf(setup, agent);
  const tools = actingTools(agent.fields, agent.grant).map(({ tool, kind }): ToolAccess => {
    const hooks = guardsOf(running, tool);
    return { tool, kind, hooks, held: hooks.some((hook) => holds(hook, tool, agent.name)) };
  });
  const direct = tools.filter(({ kind }) => kind !== "indirect");
  const open = direct.filter(({ held }) => !held).map(({ tool }) => tool);
  const guards = new Set([...new Set(tools.flatMap(({ hooks }) => hooks))].map(hookLabel));
  const isGuarded = direct.length > 0 && tools.every(({ held }) => held);
  const level = open.length > 0 ? "open" : isGuarded ? "guarded" : tools.length > 0 ? "indirect" : "none";
  return { level, tools, open, guards: [...guards] };
}
