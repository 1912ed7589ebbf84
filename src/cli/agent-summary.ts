import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import type { Agent } from "../client/agent.ts";
import { isStub } from "../client/agent-folder.ts";
import { grantedTools } from "../client/granted-tools.ts";
import { skipsAgent } from "../client/guards.ts";
import { hookLabel } from "../client/hook-name.ts";
import { hookFilesOf, type Setup } from "../client/load.ts";
import { findShells, shellTool } from "../client/shells.ts";
import { writeAccess } from "../client/write-access.ts";
import type { Fault } from "../core/fault.ts";
import { isInside, pathFrom, shownPath } from "../core/paths.ts";

/** Relative to the project for a file in it, else absolute. Null for what has no file. */
export function fileOf({ dir }: Setup, holder?: { file?: string }): string | null {
  return holder?.file ? shownPath(dir, holder.file) : null;
}

/** A path from `shownPath`, shortened for people. */
export function withTilde(path: string): string {
  const inHome = isAbsolute(path) && isInside(homedir(), path) && pathFrom(homedir(), path);
  return inHome ? `~/${inHome}` : path;
}

const SHELL = shellTool(findShells());

/** The agent with the tools that it gets on this machine, which differ on Windows without Git Bash. */
export function withToolsHere(agent: Agent, shell = SHELL): Agent {
  return shell === "Bash" || isStub(agent) ? agent : { ...agent, grant: grantedTools(agent.fields, shell) };
}

/** An agent as `list --json` gives it. */
export function summarize(setup: Setup, agent: Agent) {
  const { name, source, active, description, grant, overriddenBy } = agent;
  const { level, tools, open, guards } = writeAccess(setup, agent);
  return {
    name,
    source,
    file: fileOf(setup, agent),
    active,
    tools: grant.tools,
    mcp: grant.mcp,
    refusesToStart: grant.refusesToStart,
    description,
    model: agent.fields.model ?? "inherit",
    writes: level,
    unguarded: open,
    indirect: tools.filter(({ kind, held }) => kind === "indirect" && !held).map(({ tool }) => tool),
    guards,
    idleHooks: [...new Set(agent.hooks.filter((hook) => skipsAgent(hook, agent)).map(hookLabel))],
    overriddenBy: overriddenBy ? { source: overriddenBy.source, file: fileOf(setup, overriddenBy) } : null,
    disabledBy: agent.disabledBy ?? null,
  };
}

export type AgentSummary = ReturnType<typeof summarize>;

export function summarizeFault(
  setup: Setup,
  { source, file }: { source: string; file: string },
  { code, message, line }: Fault,
) {
  return { source, file: shownPath(setup.dir, file), line, code, reason: message };
}

export type FileSummary = ReturnType<typeof summarizeFault>;

export function skippedFiles(setup: Setup): FileSummary[] {
  return setup.skipped.map((skipped) => summarizeFault(setup, skipped, skipped.reason));
}

export function droppedSettings(setup: Setup): FileSummary[] {
  return hookFilesOf(setup).flatMap((settings) =>
    settings.dropped.slice(0, 1).map((fault) => summarizeFault(setup, settings, fault)),
  );
}
