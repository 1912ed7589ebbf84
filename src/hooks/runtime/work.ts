import { agentAttachments, type Site, sessionAttachments } from "../../client/attached.ts";
import { answersEvent } from "../../client/attachments.ts";
import { callerOf, gateReply } from "./gate.ts";
import type { Work } from "./run-attached.ts";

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
