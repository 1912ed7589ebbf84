import { IS_WINDOWS } from "../../core/platform.ts";
import { isRecord } from "../../core/record.ts";
import { Refusal } from "../../core/refusal.ts";

export type Input = Record<string, unknown>;

/** A call as Claude Code would make it. */
export interface ToolCall {
  tool: string;
  input: Input;
  /** Where it runs, if not where the session does. */
  cwd?: string;
}

/** What another tool sent to its hook. */
export interface TheirCall {
  tool: string;
  input: Input;
  cwd: string;
  payload: Input;
}

/** All that sets one other tool apart. */
export interface Adapter {
  /** The export target's name. */
  name: string;
  title: string;
  /** Whether it puts a hook's `ask` to the user, and refuses the call where there is none. */
  canAsk: boolean;
  /** Our calls for one of its own. Throws a Refusal for a call that cannot be read. */
  calls(call: TheirCall): ToolCall[];
}

/** Each of these tools has one name for its shell, which is PowerShell on Windows. */
export const SHELL = IS_WINDOWS ? "PowerShell" : "Bash";

/** Takes only the keys named, as `{ ours: theirs }`: a tool ignores any other, so one could mislead a guard. */
export function picked(input: Input, keys: Record<string, string>): Input {
  const present = Object.entries(keys).filter(([, theirs]) => (input[theirs] ?? undefined) !== undefined);
  return Object.fromEntries(present.map(([ours, theirs]) => [ours, input[theirs]]));
}

/** For a tool that differs from ours only in its names. */
export function renamed(tool: string, keys: Record<string, string>) {
  return ({ input }: TheirCall): ToolCall[] => [{ tool, input: picked(input, keys) }];
}

/** Where a server's name and its tool's are joined by a mark that either may hold, each reading counts. */
export function mcpCalls({ tool, input }: TheirCall, mark: string): ToolCall[] {
  const parts = tool.split(mark);
  const split = (at: number) => `mcp__${parts.slice(0, at).join(mark)}__${parts.slice(at).join(mark)}`;
  return parts.map((_, at) => ({ tool: at === 0 ? tool : split(at), input }));
}

export function textAt(input: Input, key: string): string {
  const value = input[key];
  if (typeof value === "string") return value;
  throw new Refusal(`the call's ${key} must be a string`);
}

/** A tool that takes one free text, such as a patch, has it as `input`. */
export function theirCall(payload: Input): TheirCall {
  const { tool_input: input = {} } = payload;
  return {
    tool: textAt(payload, "tool_name"),
    input: isRecord(input) ? input : { input },
    cwd: textAt(payload, "cwd"),
    payload,
  };
}
