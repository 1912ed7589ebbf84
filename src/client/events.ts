/** What one event's hooks are matched on, and what they can change. */
export interface EventFacts {
  /** The payload field that `matcher` is tested against. Without one the matcher is ignored. */
  matches?: string;
  /** Every value that field takes, where the list is closed. */
  values?: readonly string[];
  /** What exit 2 or a JSON block does, in words. Without it a hook cannot block this event. */
  block?: string;
  /** Plain text on stdout reaches the model. */
  textIsContext?: true;
  /** `onFailure: "block"` does nothing here, though exit 2 blocks. */
  ignoresOnFailure?: true;
  /** `continue: false` ends the turn. */
  stops?: true;
}

const MODEL_SWITCH = { matches: "to_model" } as const;
const COMPACTION = { matches: "trigger", values: ["manual", "auto"] } as const;

/** As of Claude Code 2.1.358: observed where a scripted run can raise the event, else from its own help. */
const FACTS = {
  PreToolUse: { matches: "tool_name", block: "the call does not run", stops: true },
  PostToolUse: {
    matches: "tool_name",
    block: "the call has already run; the model is told the reason",
    stops: true,
  },
  PostToolUseFailure: { matches: "tool_name", block: "the call has failed; the model is told the reason" },
  PostToolBatch: { block: "the turn ends", stops: true },
  /** Only its own JSON decides: exit 2 does nothing. */
  PermissionRequest: { matches: "tool_name", block: "permission is refused" },
  PermissionDenied: { matches: "tool_name" },
  PreSkillShellCommand: { matches: "tool_name", block: "the skill's command does not run", stops: true },
  UserPromptSubmit: { block: "the prompt is dropped", textIsContext: true, stops: true },
  UserPromptExpansion: {
    matches: "command_name",
    block: "the command is dropped",
    textIsContext: true,
    stops: true,
  },
  SessionStart: {
    matches: "source",
    values: ["startup", "resume", "clear", "compact", "fork"],
    textIsContext: true,
  },
  SessionEnd: { matches: "reason", values: ["clear", "resume", "logout", "prompt_input_exit", "other"] },
  Setup: { matches: "trigger", values: ["init", "maintenance"] },
  Stop: { block: "the agent goes on working", ignoresOnFailure: true, stops: true },
  StopFailure: { matches: "error" },
  Interrupt: { matches: "source" },
  SubagentStart: { matches: "agent_type" },
  SubagentStop: {
    matches: "agent_type",
    block: "the agent goes on working",
    ignoresOnFailure: true,
    stops: true,
  },
  PreCompact: { ...COMPACTION, block: "the conversation is not compacted" },
  PostCompact: COMPACTION,
  PreModelSwitch: { ...MODEL_SWITCH, block: "the model stays as it is" },
  PostModelSwitch: { ...MODEL_SWITCH, textIsContext: true },
  Notification: { matches: "notification_type" },
  MessageDisplay: {},
  TeammateIdle: { block: "the teammate goes on working", ignoresOnFailure: true },
  TaskCreated: { block: "the task is not created" },
  TaskCompleted: { block: "the task stays open", ignoresOnFailure: true },
  Elicitation: { matches: "mcp_server_name", block: "the server's question is declined" },
  ElicitationResult: { matches: "mcp_server_name", block: "the answer becomes a refusal" },
  ConfigChange: {
    matches: "source",
    values: ["user_settings", "project_settings", "local_settings", "policy_settings", "skills"],
    block: "the change is not applied to the session",
  },
  WorktreeCreate: { block: "no worktree is made" },
  WorktreeRemove: {},
  InstructionsLoaded: {
    matches: "load_reason",
    values: ["session_start", "nested_traversal", "path_glob_match", "include", "compact"],
  },
  CwdChanged: {},
  /** Only the path's last part is tested. */
  FileChanged: { matches: "file_path" },
  DirectoryAdded: { matches: "source", values: ["slash_command", "register_repo_root"] },
} satisfies Record<string, EventFacts>;

export type HookEvent = keyof typeof FACTS;

export const EVENTS: Record<HookEvent, EventFacts> = FACTS;

export const EVENT_NAMES = Object.keys(FACTS) as HookEvent[];

export function isHookEvent(name: unknown): name is HookEvent {
  return typeof name === "string" && Object.hasOwn(FACTS, name);
}

/** The event is about one tool call. A handler with `if` runs on no other. */
export function isToolEvent(event: HookEvent): boolean {
  return EVENTS[event].matches === "tool_name";
}
