import type { Checkout } from "../../core/checkout.ts";
import { type CommandLine, readCommandLine } from "../../programs/command-line.ts";
import { powerShellAsBash } from "../../programs/powershell/readers.ts";
import type { Call } from "../runtime/payload.ts";
import { shellCallOf } from "./shell-call.ts";

const lines = new WeakMap<Call, CommandLine>();

/** The command line of a call to a shell tool. It is analysed once, however many guards ask. */
export function commandLineOf(call: Call, checkout: Checkout): CommandLine | undefined {
  const shell = shellCallOf(call);
  if (!shell) return undefined;
  const { command, isPowerShell, sharedBy } = shell;
  const line =
    lines.get(call) ??
    readCommandLine(isPowerShell ? powerShellAsBash(command) : command, checkout, sharedBy);
  lines.set(call, line);
  return { ...line, checkout };
}
