import type { HookEvent } from "../client/events.ts";

const words = (text: string) => text.split(" ");

/** Fields that any event's input may have. */
export const COMMON_FIELDS = words(
  "session_id transcript_path cwd hook_event_name prompt_id permission_mode agent_id agent_type effort model context_window",
);

const CALL = "tool_name tool_input tool_use_id mcp_server";
const STOP = "stop_hook_active last_assistant_message background_tasks session_crons";

/** The other fields of the events whose input is fully known. */
export const EVENT_FIELDS: Partial<Record<HookEvent, string[]>> = {
  PreToolUse: words(CALL),
  PostToolUse: words(`${CALL} tool_response duration_ms`),
  PostToolUseFailure: words(`${CALL} error is_interrupt duration_ms`),
  PermissionRequest: words(`${CALL} permission_suggestions`),
  PreSkillShellCommand: words(`${CALL} command_name command_source invoked_by`),
  UserPromptSubmit: words("prompt session_title source"),
  SessionStart: words("source session_title"),
  SessionEnd: words("reason"),
  Stop: words(STOP),
  SubagentStart: [],
  SubagentStop: words(`${STOP} agent_transcript_path`),
  PreCompact: words("trigger custom_instructions"),
  Notification: words("message title notification_type"),
};

const SHELL = words("command description timeout run_in_background dangerouslyDisableSandbox");

/** The `tool_input` fields of the tools whose input is fully known. */
export const TOOL_FIELDS: Record<string, string[] | undefined> = {
  Bash: SHELL,
  PowerShell: SHELL,
  Monitor: words("command ws description timeout_ms"),
  Write: words("file_path content"),
  Edit: words("file_path old_string new_string replace_all"),
  NotebookEdit: words("notebook_path cell_id new_source cell_type edit_mode"),
  Read: words("file_path offset limit pages allow_large"),
  Glob: words("pattern path"),
  WebFetch: words("url prompt offset"),
  WebSearch: words("query allowed_domains blocked_domains"),
  Agent: words(
    "description prompt subagent_type model effort run_in_background name team_name mode isolation",
  ),
};
