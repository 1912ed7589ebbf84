import { homedir } from "node:os";
import { resolve } from "node:path";
import {
  agentAttachments,
  type Site,
  sessionAttachments,
  siteOf,
  type WiringScope,
} from "../../client/attached.ts";
import { answersEvent } from "../../client/attachments.ts";
import { callerOf, gateReply } from "./gate.ts";
import type { Work } from "./run-attached.ts";

export const startFolder = () => resolve(process.env.CLAUDE_PROJECT_DIR || ".");

/** What the handler that started this process serves. It found the dispatcher in `folder`. */
export const ownSite = (scope: WiringScope, folder: string) =>
  siteOf(scope, resolve(folder), startFolder(), homedir());

/** The hooks that hold the caller of a payload in Claude Code's form. */
export function workFor(
  payload: Record<string, unknown>,
  site: Site,
  source = JSON.stringify(payload),
): Work {
  const agent = callerOf(payload);
  const own = agent === undefined ? [] : agentAttachments(site, agent);
  // `create-agent test` sets `only_hook` to hear one hook's answer. A tool call cannot.
  const attachments = [...own, ...sessionAttachments(site)].filter(
    (each) => answersEvent(each, payload.hook_event_name) && each.hook === (payload.only_hook ?? each.hook),
  );
  const reply = gateReply(payload, site, agent, own);
  return { source, agent, attachments, own, reply };
}
