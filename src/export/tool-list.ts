import { isMcpTool, toolKind } from "../client/tools.ts";
import { leftOut } from "./losses.ts";
import { childrenEscape, type Original } from "./original.ts";
import type { Loss } from "./target.ts";

export interface ToolNames {
  /** The target's tool for each of ours. Several of ours may share one. */
  builtIn: Record<string, string>;
  /** `*` stands for every server, or for every tool of one. */
  mcp(server: string, tool: string): string | undefined;
}

/** The original has the tool, and nothing limits its use. */
export function isFree({ tools }: Original, tool: string): boolean {
  return tools.get(tool)?.length === 0;
}

/** Nothing holds the original back, so the export needs no list either. */
function isUnrestricted({ agent, denied, tools }: Original): boolean {
  return agent.grant.all && denied.length === 0 && [...tools.values()].every((limits) => limits.length === 0);
}

function nameIn({ builtIn, mcp }: ToolNames, tool: string): string | undefined {
  if (!isMcpTool(tool)) return builtIn[tool];
  const [, server = "", ...rest] = tool.split("__");
  const name = rest.join("__") || "*";
  return /^(\*|[\w.-]+)$/.test(server) && /^(\*|[a-z\d][\w.-]*)$/i.test(name) ? mcp(server, name) : undefined;
}

/**
 * The target's names for the tools that can go there as they are. A limited tool is left out, and so is
 * one whose place in the target would also bring back a limited or denied one. No list means every tool.
 */
export function translateTools(original: Original, names: ToolNames): { tools?: string[]; lost: Loss[] } {
  if (isUnrestricted(original)) return { lost: [] };
  const { agent, denied, delegates } = original;
  const barred = [...denied, ...[...original.tools.keys()].filter((tool) => !isFree(original, tool))];
  const tools = new Set<string>();
  const lost: Loss[] = [];
  for (const [tool, limits] of original.tools) {
    const name = nameIn(names, tool);
    const twin = barred.find((other) => nameIn(names, other) === name);
    if (name === undefined) lost.push({ field: tool, reason: "no equivalent" });
    else if (limits.length > 0) lost.push(leftOut(tool, limits));
    else if (twin) lost.push({ field: tool, reason: `left out, since it would bring ${twin} with it` });
    else if (tool === "Agent" && (delegates || childrenEscape(original, new Set()))) {
      lost.push({ field: tool, reason: "left out, since the agents that it starts cannot be limited" });
    } else tools.add(name);
  }
  // The target's one shell stands for both of ours.
  const isSecondShell = (tool: string) => tool === "PowerShell" && original.tools.has("Bash");
  const gated = (agent.fields.tools ?? []).filter(
    (tool) => toolKind(tool) && !isSecondShell(tool) && !original.tools.has(tool) && !denied.includes(tool),
  );
  return {
    tools: [...tools],
    lost: [...lost, ...gated.map((field) => ({ field, reason: "no equivalent" }))],
  };
}

/** Under our names. */
export function toolsLeft({ tools }: Original, lost: Loss[]): string[] {
  return [...tools.keys()].filter((tool) => !lost.some(({ field }) => field === tool));
}
