import type { Attachment } from "../../client/attachments.ts";
import { KIT_GUARDS } from "../../client/kit-guards.ts";
import { payloadSeenBy } from "../../client/matcher.ts";
import { SHELL_TOOLS, WRITE_TOOLS } from "../../client/tools.ts";

const CAN_WRITE = [...SHELL_TOOLS, ...WRITE_TOOLS];

/**
 * Of an agent's own hooks, the one that keeps this call off the guards' files when none of them is for the
 * tool. Otherwise an agent could rewrite its policy through a tool that its guard does not see.
 */
export function standIn(own: Attachment[], payload: Record<string, unknown>): Attachment | undefined {
  if (payload.hook_event_name !== "PreToolUse" || !CAN_WRITE.includes(String(payload.tool_name)))
    return undefined;
  const guards = own.filter(
    ({ hook, custom }) => !custom && (KIT_GUARDS.get(hook) ?? "nothing") !== "nothing",
  );
  return guards.some(({ matcher }) => payloadSeenBy(matcher, payload)) ? undefined : guards[0];
}
