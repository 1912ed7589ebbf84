// Windows without Git Bash has no Bash tool, so what is said of Bash is said of PowerShell too.
// The client passes over PowerShell where it has none, and the kit's guards see both.

import { matching } from "../client/matcher.ts";
import { isRecord, recordsIn } from "../core/record.ts";

const withPowerShell = (tools: string[]) =>
  tools.includes("PowerShell")
    ? tools
    : tools.flatMap((tool) => (tool === "Bash" ? [tool, "PowerShell"] : tool));

/** The matchers in the value of a `hooks` key. */
export function matchersIn(hooks: unknown): (string | undefined)[] {
  const groups = Object.values(isRecord(hooks) ? hooks : {}).flatMap(recordsIn);
  return groups.map(({ matcher }) => (typeof matcher === "string" ? matcher : undefined));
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

/** The lists with PowerShell beside Bash, unless the user has ruled on it or one of the agent's `matchers` would miss it. */
export function bothShells(
  { tools, disallowedTools }: ToolLists,
  matchers: (string | undefined)[],
): ToolLists {
  const wantsOnlyPowerShell = tools?.includes("PowerShell") && !tools.includes("Bash");
  const denied = disallowedTools && !wantsOnlyPowerShell ? withPowerShell(disallowedTools) : disallowedTools;
  const isWithheld = denied?.includes("PowerShell") || matchers.some(seesOnlyBash);
  return { tools: tools && !isWithheld ? withPowerShell(tools) : tools, disallowedTools: denied };
}
