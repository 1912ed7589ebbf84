// What the dispatcher decides by itself: whether an agent can be held at all.
import { join } from "node:path";
import { looseName } from "../../client/agent-names.ts";
import { agentAttachments, agentsAttachedAt, agentsDefinedAt, type Site } from "../../client/attached.ts";
import type { Attachment } from "../../client/attachments.ts";
import { asksForStartCheck } from "../../client/start-check.ts";
import { textIfReadable } from "../../core/read-text.ts";
import type { Reply } from "./answer.ts";

interface Payload {
  hook_event_name?: string;
  agent_type?: string;
  agent_id?: string;
  transcript_path?: string;
  tool_name?: string;
  tool_input?: { name?: unknown; subagent_type?: unknown };
  only_hook?: string;
}

const blocked = (reason: string): Reply => ({ outcome: "block", reason: `create-agent: ${reason}` });

/** A teammate arrives under the name that it was given. The client notes its real type beside the transcript. */
export function callerOf({ agent_type, agent_id, transcript_path }: Payload): string | undefined {
  if (!agent_id || !transcript_path) return agent_type;
  const note = join(transcript_path.replace(/\.jsonl$/, ""), "subagents", `agent-${agent_id}.meta.json`);
  const [, type] = /"customAgentType":\s*("(?:[^"\\]|\\.)+")/.exec(textIfReadable(note) ?? "") ?? [];
  return type ? JSON.parse(type) : agent_type;
}

/** The first agent with such a name whose own file says that it has guards. */
function meantToBeHeld(site: Site, fits: (name: string) => boolean): string | undefined {
  return agentsDefinedAt(site).find(({ name, frontmatter }) => fits(name) && asksForStartCheck(frontmatter))
    ?.name;
}

export function whyNotHeld(site: Site, agent: string, own: Attachment[]): string | undefined {
  if (own.length > 0 || !meantToBeHeld(site, (name) => name === agent)) return undefined;
  return `${agent} is meant to have guards, but hooks/agents/ has none for that name, as after a rename or a copy. Ask the user to run create-agent update.`;
}

/** With agent teams on, an agent that is given a name runs without its frontmatter hooks and its check. */
function teammateReply(site: Site, { name, subagent_type: type }: Payload["tool_input"] = {}) {
  const hasTeams = /^(1|true|yes|on)$/i.test(process.env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS?.trim() ?? "");
  if (!hasTeams || !name || typeof type !== "string") return undefined;
  const held = agentsAttachedAt(site).filter((agent) => agentAttachments(site, agent).length > 0);
  const isAsked = (each: string) => looseName(each) === looseName(type);
  const agent = held.find(isAsked) ?? meantToBeHeld(site, isAsked);
  return agent === undefined
    ? undefined
    : blocked(`${agent} has guards, which a teammate can escape. Start it again without \`name\`.`);
}

export function gateReply(payload: Payload, site: Site, agent: string | undefined, own: Attachment[]) {
  if (payload.hook_event_name !== "PreToolUse" || payload.only_hook) return undefined;
  // The check can be switched off, and an interactive session outlives a check that failed.
  const why = agent && whyNotHeld(site, agent, own);
  if (why) return blocked(why);
  return payload.tool_name === "Agent" ? teammateReply(site, payload.tool_input) : undefined;
}
