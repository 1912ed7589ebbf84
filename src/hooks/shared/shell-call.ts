import { type Call, shellCommand } from "../runtime/payload.ts";

export interface ShellCall {
  command: string;
  cwd: string;
  isPowerShell?: boolean;
  /** The same for each guard that judges this call, so that they share its analysis. */
  sharedBy?: object;
}

/** Undefined for a call that runs no command. */
export function shellCallOf(call: Call): ShellCall | undefined {
  const command = shellCommand(call);
  if (command === undefined) return undefined;
  return { command, cwd: call.cwd, isPowerShell: call.tool?.toLowerCase() === "powershell", sharedBy: call };
}
