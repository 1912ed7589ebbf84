// Windows without Git Bash has no Bash tool, so what is said of Bash is said of PowerShell too.
// The client passes over PowerShell where it has none, and the kit's guards see both.
import { matching } from "../client/matcher.ts";

const withPowerShell = (tools: string[]) =>
  tools.includes("PowerShell")
    ? tools
    : tools.flatMap((tool) => (tool === "Bash" ? [tool, "PowerShell"] : tool));

/** Whether these hooks of the user's, as YAML or JSON, would not see PowerShell where they see Bash. */
export function guardsOnlyBash(hooks: string): boolean {
  const matchers = hooks.match(/matcher"?:[^\n}]*/g) ?? [];
  return matchers.some((matcher) => matcher.includes("Bash") && !matcher.includes("PowerShell"));
}

export function seesOnlyBash(matcher: string | undefined): boolean {
  const seen = matching(matcher, ["Bash", "PowerShell"]);
  return seen !== "slow" && seen.join() === "Bash";
}

/** A matcher that sees Bash, widened to see PowerShell too. */
export function matchingBothShells(matcher: string): string {
  return seesOnlyBash(matcher) ? `${matcher}|PowerShell` : matcher;
}

interface ToolLists {
  tools?: string[];
  disallowedTools?: string[];
}

/** The lists with PowerShell beside Bash, unless the user has ruled on it or guards only Bash. */
export function bothShells({ tools, disallowedTools }: ToolLists, hooks: unknown): ToolLists {
  const wantsOnlyPowerShell = tools?.includes("PowerShell") && !tools.includes("Bash");
  const denied = disallowedTools && !wantsOnlyPowerShell ? withPowerShell(disallowedTools) : disallowedTools;
  const isWithheld = denied?.includes("PowerShell") || guardsOnlyBash(JSON.stringify(hooks ?? {}));
  return { tools: tools && !isWithheld ? withPowerShell(tools) : tools, disallowedTools: denied };
}
