import { homedir } from "node:os";
import { dirname } from "node:path";
import { projectAgentDirs } from "../client/folders.ts";
import type { Setup } from "../client/load.ts";
import { userClaudeDir } from "../core/scope.ts";
import { type DockEntry, dockFile } from "../inspect/dock/dock.ts";
import { readDock } from "../inspect/dock/read.ts";
import { type FileSummary, summarizeFault } from "./agent-summary.ts";
import { hanging } from "./layout.ts";
import { oneLine } from "./output.ts";

/** The entries of every dock in reach, by agent. As with agents, the nearest wins. */
export async function loadDocks(
  setup: Setup,
): Promise<{ entries: Map<string, DockEntry>; faults: FileSummary[] }> {
  const folders = new Set([userClaudeDir(), ...projectAgentDirs(setup.dir, homedir()).map(dirname)]);
  const entries = new Map<string, DockEntry>();
  const faults: FileSummary[] = [];
  for (const folder of folders) {
    const dock = await readDock(folder);
    for (const entry of dock?.entries ?? []) entries.set(entry.agent, entry);
    const file = dockFile(folder);
    const source = folder === userClaudeDir() ? "user" : "project";
    for (const fault of dock?.faults ?? []) faults.push(summarizeFault(setup, { source, file }, fault));
  }
  return { entries, faults };
}

/** What an agent's entry adds to its JSON. */
export function dockSummary(entry: DockEntry | undefined) {
  return entry && { group: entry.group, icon: entry.icon, commands: entry.commands.map(({ name }) => name) };
}

function entryLines({ agent, icon, commands }: DockEntry): string[] {
  const name = oneLine(icon ? `${icon} ${agent}` : agent);
  return hanging(`    ${name}  `, commands.map((command) => `/${command.name}`).join(" "));
}

/** Groups in the order that they first appear, in any letter case, then the agents that have none. */
export function groupLines(entries: DockEntry[]): string[] {
  const groups = new Map<string | undefined, string[]>();
  for (const entry of entries.toSorted((a, b) => Number(!a.group) - Number(!b.group))) {
    const key = entry.group?.toLowerCase().normalize();
    const lines = groups.get(key) ?? [`  ${oneLine(entry.group ?? "(no group)")}`];
    lines.push(...entryLines(entry));
    groups.set(key, lines);
  }
  return [...groups.values()].flat();
}
