import type { AgentFields } from "../../client/fields.ts";
import { grantedTools } from "../../client/granted-tools.ts";
import { SHELL_TOOLS, toolNames, WRITE_TOOLS } from "../../client/tools.ts";

/** Tools that the same guards see. The first guard is the one that enforces patterns. */
export interface Family {
  tools: string[];
  guards: [string, ...string[]];
}

export const SHELL: Family = {
  tools: SHELL_TOOLS,
  guards: ["readonly-shell", "validate-readonly-query", "block-destructive"],
};
export const FILES: Family = { tools: WRITE_TOOLS, guards: ["write-scope"] };
export const DELEGATION: Family = { tools: ["Agent"], guards: ["limit-delegation"] };
export const FAMILIES = [SHELL, FILES, DELEGATION];

/** Whether the agent gets a tool of the family, or would in a session that has it switched on. */
export function has({ tools, disallowedTools, memory }: AgentFields, family: Family): boolean {
  const optIn = toolNames(tools).filter(
    (tool) => tool === "PowerShell" && !toolNames(disallowedTools).includes(tool),
  );
  const granted = [...grantedTools({ tools, disallowedTools, memory }).tools, ...optIn];
  return granted.some((tool) => family.tools.includes(tool));
}

/** As `has`, but not through `memory` alone. */
export function asksFor(fields: AgentFields, family: Family): boolean {
  return has({ ...fields, memory: undefined }, family);
}
