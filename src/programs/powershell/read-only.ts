import { Refusal } from "../../core/refusal.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { show } from "../../shell/word.ts";
import { whyNotReadOnly } from "../reading/read-only.ts";
import { parsePowerShell, refusing, translate } from "./as-bash.ts";
import { cmdletNamed, SAME_AS_IN_BASH } from "./cmdlets.ts";
import { prove } from "./proof.ts";

/**
 * For a guard that passes only what it can prove: Bash that gives each program the same arguments, with
 * cmdlets under their own names; or the reason to block a script that could write in any other way.
 */
export function readPowerShell(text: string): { bash: string; refused?: string } {
  const oddities: string[] = [];
  try {
    const tree = parsePowerShell(text, oddities);
    const timesSet = refusing(() => prove(tree));
    if (!oddities[0]) return { bash: translate(tree, { timesSet }) };
    return {
      bash: "",
      refused: `PowerShell can read ${show(oddities[0])} in more than one way; write it plainly, or put it in quotes`,
    };
  } catch (error) {
    if (error instanceof Refusal) return { bash: "", refused: error.message };
    throw error;
  }
}

export function whyNotReadOnlyInPowerShell(command: SimpleCommand): string | undefined {
  const { name = "" } = command;
  if (cmdletNamed(name)?.onlyReads || name === "export") return undefined;
  if (SAME_AS_IN_BASH.includes(name)) return whyNotReadOnly(command);
  return `${show(command.words)}: it is not among the PowerShell commands known to only read, such as Get-Content and Select-String`;
}
