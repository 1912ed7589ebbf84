// The types of hook-api.cjs, which create-agent writes beside a hook of your own.

/** What Claude Code sent. Which fields it has depends on the event. */
export interface Payload {
  hook_event_name: string;
  cwd: string;
  /** The calling agent. Absent for a plain main session. */
  agent_type?: string;
  /** PreToolUse and PostToolUse. */
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  /** UserPromptSubmit. */
  prompt?: string;
  /** Stop and SubagentStop. */
  last_assistant_message?: string;
  /** Whether a hook has already sent this agent back to work. */
  stop_hook_active?: boolean;
  /** SessionStart, such as `startup` or `resume`. */
  source?: string;
  [field: string]: unknown;
}

/** One command of a shell call, with wrappers such as `sudo` taken off. */
export interface Command {
  /** Its usual name, such as `git`. Empty when the line does not tell. */
  program: string;
  /** The subcommand comes first. */
  operands: string[];
  /** Under their usual names: `git push -f` has `--force`. */
  options: { name: string; value?: string }[];
  /** As it was typed. */
  text: string;
}

/** What the call does. Each throws, and so blocks, if a line cannot be read. */
export interface Call {
  /** Every command, also those in pipes, substitutions and `sh -c`. */
  commands(): Command[];
  /** Whether it may run such a command, as `git push *`, in any spelling. */
  runs(pattern: string): boolean;
  /** The absolute paths of the files and folders that it may change. */
  changedPaths(): string[];
  /** Whether it may change a file that fits this glob, from the repo's root. The hook's matcher must name the file tools for it to see them. */
  changes(glob: string): boolean;
}

export interface Answer {
  /** The call does not run. On Stop, the agent goes back to work. */
  block?: string;
  /** The user is asked first. On any event but PreToolUse, it blocks. */
  ask?: string;
  /** The call runs, and both the user and Claude see this. */
  warn?: string;
  /** Only Claude sees this. */
  context?: string;
}

/** A string blocks, with that reason. Nothing passes. */
export type Decision = Answer | string | undefined;

export type Decide = (
  payload: Payload,
  call: Call,
) => Decision | Promise<Decision>;

/** Reads the payload, prints the answer and exits. Any failure blocks. */
export function run(decide: Decide): void;
