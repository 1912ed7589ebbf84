// Which attachments hold a caller. The dispatcher and the model of the client both ask here.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { mainCheckout } from "../core/git-folder.ts";
import { gitRoot } from "../core/paths.ts";
import { type NamedAgent, namedAgents } from "./agent-names.ts";
import { type Attachment, attachedAgents, DISPATCHER, readAttachments } from "./attachments.ts";
import { projectAgentDirs } from "./folders.ts";

export type WiringScope = "project" | "user" | "plugin";

/** What one of our handlers serves. Each list is of `.claude` folders, the nearest first. */
export interface Site {
  /** Those whose hooks hold the whole session. */
  session: string[];
  /** Those whose hooks can hold an agent. */
  agents: string[];
  /** Those whose agents override the ones here. */
  above: string[];
  /** Its agents arrive as `plugin:name`, and are attached under that name, which no file states. */
  isPlugin?: boolean;
}

const hasDispatcher = (claudeDir: string) => existsSync(join(claudeDir, "hooks", DISPATCHER));
const claudeDirsFrom = (start: string, home: string) => projectAgentDirs(start, home).map(dirname).reverse();

/** Every `.claude` from the folder where the client started up to the repo's root, and never one above it. */
function projectSite(start: string, home: string): Site {
  const root = gitRoot(start);
  const loaded = claudeDirsFrom(start, home);
  if (!root) {
    // With no repo to bound it, a folder farther up may be anyone's.
    const nearest = loaded.slice(0, loaded.findIndex(hasDispatcher) + 1 || 1);
    return { session: nearest, agents: nearest, above: [] };
  }
  const checkout = mainCheckout(root);
  const main = checkout && join(checkout, ".claude");
  const own = loaded.filter((claudeDir) => claudeDir !== main);
  // A worktree without the hooks borrows its main checkout's.
  const session = main && !hasDispatcher(join(root, ".claude")) ? [...own, main] : own;
  return { session, agents: [...new Set([...session, ...loaded])], above: [] };
}

/** `claudeDir` is the user's own configuration folder or a plugin's root. A project's are found from `start`. */
export function siteOf(scope: WiringScope, claudeDir: string, start: string, home: string): Site {
  if (scope === "project") return projectSite(start, home);
  if (scope === "plugin") return { session: [claudeDir], agents: [claudeDir], above: [], isPlugin: true };
  const above = claudeDirsFrom(start, home).filter((other) => other !== claudeDir);
  return { session: [claudeDir], agents: [claudeDir], above };
}

export function sessionAttachments({ session }: Site): Attachment[] {
  return session.flatMap((claudeDir) => readAttachments(join(claudeDir, "hooks")));
}

const defines = (claudeDir: string, agent: string) =>
  namedAgents(claudeDir).some(({ name }) => name === agent);

/** Of several folders that know the name, the one whose agent the client runs decides. */
export function agentAttachments({ agents, above }: Site, agent: string): Attachment[] {
  const knowing = agents
    .map((claudeDir) => ({ claudeDir, found: readAttachments(join(claudeDir, "hooks"), agent) }))
    .filter(({ found }) => found.length > 0);
  if (knowing.length === 0 || above.some((claudeDir) => defines(claudeDir, agent))) return [];
  const owner = knowing.length > 1 && knowing.find(({ claudeDir }) => defines(claudeDir, agent));
  return (owner ? [owner] : knowing).flatMap(({ found }) => found);
}

export function agentsAttachedAt({ agents }: Site): string[] {
  return [...new Set(agents.flatMap((claudeDir) => attachedAgents(join(claudeDir, "hooks"))))];
}

/** The site's agents that are not overridden. */
export function agentsDefinedAt({ agents, above, isPlugin }: Site): NamedAgent[] {
  if (isPlugin) return [];
  const seen = new Set(above.flatMap(namedAgents).map(({ name }) => name));
  return agents.flatMap(namedAgents).filter(({ name }) => !seen.has(name) && seen.add(name));
}
