import { SHELL_TOOLS, WRITE_TOOLS } from "../../client/tools.ts";
import type { PolicyFields } from "../runtime/fields.ts";
import type { Judge } from "../runtime/run-hook.ts";

/** One caller's entry in a policy file, unchecked. */
export type Policy = Record<string, unknown>;

/** What a first policy may take from the repo's stack. */
interface StackFacts {
  testsForHooks: string[];
  formatters: { files: string[]; command: string[] }[];
}

/** A test case, as it stands in a case file. */
export type Case = Record<string, unknown>;

/** How one hook of the kit is installed. Its script is built from the entry.ts in its folder. */
export interface KitHook {
  event: string;
  matcher?: string;
  /** Stands in for `matcher` where the policy says which tools the hook is for. */
  matcherFor?(policy: Policy): string;
  /** Seconds. */
  timeout: number;
  /** Whether a failure to run blocks the call. */
  guard: boolean;
  summary: string;
  /** What its policy may hold. */
  fields: PolicyFields<object>;
  /** Loads what its entry decides by. Set for a guard that runs nothing, and gives only a reason to block. */
  judge?(): Promise<Judge<object, string | undefined>>;
  /** The keys that a user is likeliest to edit, filled in from the stack where that can be done. */
  policy(stack: StackFacts): Policy;
  /** Cases that hold for this policy. Those that follow from the stack come first, away from the user's own. */
  cases(policy: Policy, agent: string | undefined): Case[];
}

export const SHELL_MATCHER = SHELL_TOOLS.join("|");
export const WRITE_MATCHER = WRITE_TOOLS.join("|");

export const GUARD = { event: "PreToolUse", timeout: 10, guard: true };

export function listOf(policy: Policy, key: string): string[] {
  const list = policy[key];
  return Array.isArray(list) ? list.filter((entry) => typeof entry === "string") : [];
}

export function passes(command: string): Case {
  return { command, expect: "pass" };
}

/** Blocks for those commands whose program the policy's `key` list does not speak of. */
export function blocks(hook: string, policy: Policy, key: string, commands: string[]): Case[] {
  const programs = listOf(policy, key).map((pattern) => pattern.split(" ")[0] ?? "");
  return commands
    .filter(
      (command) => !programs.some((program) => program.includes("*") || command.split(" ").includes(program)),
    )
    .map((command) => ({ command, expect: "block", exit: 2, reason: `${hook}:` }));
}

export const inPowerShell = (cases: Case[]): Case[] => cases.map((each) => ({ tool: "PowerShell", ...each }));

export function fileCase(tool: string, path: string, expect: "pass" | "block", reason?: string): Case {
  return { tool, input: { file_path: path }, expect, reason };
}
