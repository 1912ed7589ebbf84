import { EVENT_FIELDS } from "../client/event-fields.ts";
import { EVENT_NAMES, type HookEvent } from "../client/events.ts";
import { TOOL_INPUTS } from "../client/tool-inputs.ts";
import { rememberedByText } from "../core/remembered.ts";

/** Fields that any event's input may have, though a sample leaves some out. */
export const COMMON_FIELDS = [
  ...["session_id", "session_title", "transcript_path", "cwd", "hook_event_name", "prompt_id"],
  ...["permission_mode", "agent_id", "agent_type", "effort", "model", "context_window", "mcp_server"],
];

const BLANK = { cwd: "", transcript: "", tool_name: "", tool_input: {}, tool_response: "" };

/** The names of an event's own input fields. */
export const eventFields = rememberedByText((event): string[] => [
  ...Object.keys(EVENT_FIELDS[event as HookEvent](BLANK)),
  ...(event === "Notification" ? ["title"] : []),
]);

/** The names in a tool's `tool_input`, if we know the tool. */
export const toolFields = rememberedByText((tool): string[] | undefined => {
  const input = TOOL_INPUTS.get(tool);
  return input && Object.keys({ ...input.sample, ...input.optional });
});

export function isSomeEventField(name: string): boolean {
  return EVENT_NAMES.some((event) => eventFields(event).includes(name));
}

export function isSomeToolField(name: string): boolean {
  return [...TOOL_INPUTS.keys()].some((tool) => toolFields(tool)?.includes(name));
}
