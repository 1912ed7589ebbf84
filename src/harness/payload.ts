import { homedir } from "node:os";
import { EVENT_FIELDS, MODEL } from "../client/event-fields.ts";
import { type HookEvent, isHookEvent, isToolEvent } from "../client/events.ts";
import { TEXT } from "../client/shapes.ts";
import { TOOL_INPUTS } from "../client/tool-inputs.ts";
import { isMcpTool, TOOL_ALIASES } from "../client/tools.ts";
import { HOME_MARK, resolveTyped } from "../core/path-spelling.ts";
import { isRecord } from "../core/record.ts";
import type { Call } from "./types.ts";

type Fields = Record<string, unknown>;

const PROMPT_ID = "f4f32714-2a6b-4cd0-88f0-69823517be6e";
const AGENT_ID = "a3c779826a11a8731";
const BEFORE_ANY_PROMPT = ["SessionStart", "Setup", "InstructionsLoaded"];
const PATH_FIELDS = ["file_path", "notebook_path"];

/** The shortest of sessions, for hooks that read `transcript_path`. */
export const TRANSCRIPT = [
  { type: "user", message: { role: "user", content: "Hello" } },
  { type: "assistant", message: { role: "assistant", content: [{ type: "text", text: "done" }] } },
]
  .map((entry) => `${JSON.stringify(entry)}\n`)
  .join("");

export function eventOf({ event, payload, prompt, runAs }: Call): HookEvent {
  const named = payload?.hook_event_name;
  if (isHookEvent(named)) return named;
  if (event === "Stop" && runAs === "subagent") return "SubagentStop";
  return event ?? (prompt === undefined ? "PreToolUse" : "UserPromptSubmit");
}

export function toolOf({ tool = "Bash", payload }: Call): string {
  return TEXT.fits(payload?.tool_name) ? payload.tool_name : (TOOL_ALIASES.get(tool) ?? tool);
}

export function isAboutTools(event: HookEvent): boolean {
  return isToolEvent(event) || event === "PostToolBatch";
}

/** The file that a call names, as it was written, and the field that holds it. */
export function subjectOf(call: Call): [field: string, path: string] | undefined {
  const input: Fields = isMcpTool(toolOf(call))
    ? {}
    : { ...TOOL_INPUTS.get(toolOf(call))?.sample, ...call.input };
  const field = PATH_FIELDS.find((each) => TEXT.fits(input[each]));
  return field === undefined ? undefined : [field, String(input[field])];
}

function toolInput(call: Call, tool: string, cwd: string): Fields {
  if (isRecord(call.payload?.tool_input)) return call.payload.tool_input;
  const input: Fields = { ...TOOL_INPUTS.get(tool)?.sample, ...call.input };
  if (call.command !== undefined) input.command = call.command;
  else if (call.input?.ws && !call.input.command) delete input.command;
  if (tool === "Edit") input.replace_all ??= false;
  for (const field of isMcpTool(tool) ? [] : PATH_FIELDS) {
    const path = input[field];
    if (TEXT.fits(path)) input[field] = resolveTyped(cwd, path.replace(HOME_MARK, homedir));
  }
  return input;
}

function callerFields({ agent, runAs }: Call, event: HookEvent): Fields {
  if (event.startsWith("Subagent")) return { agent_id: AGENT_ID, agent_type: agent ?? "general-purpose" };
  if (!agent) return {};
  const isSubagent = runAs ? runAs === "subagent" : isAboutTools(event);
  return { agent_id: isSubagent ? AGENT_ID : undefined, agent_type: agent };
}

/** What the client would send on stdin for this call, made in `cwd`. */
export function buildPayload(call: Call, cwd: string, transcript: string): Fields {
  const event = eventOf(call);
  const tool = toolOf(call);
  const input = toolInput(call, tool, cwd);
  const inTurn = isAboutTools(event) || event.endsWith("Stop");
  return {
    // Hooks keep state by session, and no case may see another's.
    session_id: crypto.randomUUID(),
    transcript_path: transcript,
    cwd,
    ...(!BEFORE_ANY_PROMPT.includes(event) && { prompt_id: PROMPT_ID }),
    ...((inTurn || event.startsWith("UserPrompt")) && { permission_mode: "default" }),
    ...callerFields(call, event),
    ...(inTurn && {
      effort: { level: "medium" },
      model: MODEL,
      context_window: { context_window_size: 1000000 },
    }),
    hook_event_name: event,
    ...EVENT_FIELDS[event]({
      cwd,
      transcript,
      tool_name: tool,
      tool_input: input,
      tool_response: TOOL_INPUTS.get(tool)?.response?.(input) ?? [{ type: "text", text: "done" }],
    }),
    ...(isToolEvent(event) &&
      isMcpTool(tool) && { mcp_server: { name: tool.split("__")[1], source: "project" } }),
    ...(call.prompt !== undefined && { prompt: call.prompt }),
    ...call.payload,
  };
}
