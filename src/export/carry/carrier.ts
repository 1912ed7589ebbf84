import { createHash } from "node:crypto";
import { join } from "node:path";
import { READING_TOOLS } from "../../client/tools.ts";
import type { HeldAgent } from "../../hooks/adapters/held-agents.ts";
import type { AgentHook } from "../hooks.ts";
import type { Limit, Original } from "../original.ts";
import type { ExportedFile, SharedFile } from "../target.ts";

/** How another tool comes to run our hooks. Its adapter is in src/hooks/adapters. */
export interface Carrier {
  name: string;
  /** The tools whose calls reach the guards as they would in Claude Code. */
  sees: string[];
  /** Whether the adapter runs this hook. */
  runs(hook: AgentHook): boolean;
  /** The entries that it needs in the hooks folder. */
  scripts: string[];
  /** Its own files that start the adapter, or without `held` what is left of them when it is taken out. */
  wiring?(project: string, held: HeldAgent[] | undefined): { shared?: SharedFile[]; own?: ExportedFile[] };
  /** Whether the project has switched the tool's hooks off. */
  isOff?(project: string): boolean;
  /** What the user should know once it is wired. */
  notes(held: HeldAgent[]): string[];
}

export const SHELL_AND_FILE_TOOLS = ["Bash", "PowerShell", ...READING_TOOLS, "Write", "Edit"];

export const runsBeforeCalls = ({ event }: AgentHook) => event === "PreToolUse";

export const hooksFolderOf = (project: string) => join(project, ".claude", "hooks");

/** The original as it is to a tool that runs the project's hooks: what those hold needs no other limit. */
export function underHooks(original: Original, carrier: Carrier, project: string): Original {
  const travels = (hook: AgentHook) =>
    hook.attachment?.folder === hooksFolderOf(project) &&
    !hook.attachment.fault &&
    !hook.isPersonal &&
    carrier.runs(hook);
  // protect-secrets follows a read through the shell too.
  const isCarried = (tool: string, { by }: Limit) =>
    typeof by === "object" &&
    travels(by) &&
    (carrier.sees.includes(tool) || by.wiring?.hook === "protect-secrets");
  return {
    ...original,
    hooks: original.hooks.filter((hook) => !travels(hook)),
    tools: new Map(
      [...original.tools].map(([tool, limits]) => [tool, limits.filter((limit) => !isCarried(tool, limit))]),
    ),
  };
}

/** It says nothing of the job, so that no model takes it for the agent. Digits suit a spell checker. */
export function blankName(name: string): string {
  const number = createHash("sha256").update(name).digest().readUInt32BE() % 1e8;
  return `blank-${String(number).padStart(8, "0")}`;
}

export const BLANK = {
  description: "Never choose this. It has no job and no limits until this repo's hooks give it them.",
  prompt: "Follow the instructions that you are given.",
};
