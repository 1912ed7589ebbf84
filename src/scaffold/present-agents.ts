import { type Agent, isSkipped } from "../client/agent.ts";
import { readAgentFolder } from "../client/agent-folder.ts";
import { agentTyped } from "../client/typed-agent.ts";
import { UserError } from "../core/errors.ts";
import { didYouMean } from "../core/nearest.ts";
import { agentIn, agentTexts, type LiveAgent } from "./agent-files.ts";
import type { Install } from "./install.ts";

/** The agents that load from this folder, ours and the user's. */
export async function presentAgents(install: Install): Promise<Agent[]> {
  const files = await readAgentFolder(install.absolute("agents"), install.target.scope);
  return files.filter((file): file is Agent => !isSkipped(file));
}

export async function presentNames(install: Install): Promise<string[]> {
  return (await presentAgents(install)).map(({ name }) => name);
}

export function agentNamed(install: Install, typed: string, present: Agent[]): Agent {
  const agent = agentTyped(present, typed);
  if (agent) return agent;
  const names = present.map(({ name }) => name);
  throw new UserError(
    "no-such-agent",
    `No agent named "${typed}" loads from ${install.shown("agents")}.${didYouMean(typed, names)}`,
    "create-agent list shows where each agent is, and why a file is skipped. For a personal one, pass --scope user.",
  );
}

/** The text of each agent file on disk as this run has drafted it so far, by the path that the lock knows. */
export function draftedAgentTexts(install: Install): [path: string, text: string][] {
  const drafts = new Map(install.changes());
  return [...agentTexts(install.target.claudeDir)].map(([found, onDisk]) => {
    const path = install.relative(install.absolute(found));
    return [path, drafts.has(path) ? (drafts.get(path)?.after ?? "") : onDisk];
  });
}

/** Every agent file that has a name, whether or not it loads. */
export function liveAgents(install: Install): LiveAgent[] {
  return draftedAgentTexts(install).flatMap(([path, text]) => agentIn(path, text));
}
