import { isRecord } from "../../core/record.ts";
import { Refusal } from "../../core/refusal.ts";
import { parseObject } from "./json.ts";

/** What the client sent, with the fields that every hook reads checked. */
export interface Call {
  event: string | undefined;
  tool: string | undefined;
  /** `tool_input`; empty for an event that has none. */
  input: Record<string, unknown>;
  cwd: string;
  /** `agent_type`; undefined for a plain main session. */
  agent: string | undefined;
  payload: Record<string, unknown>;
}

export function optionalString(record: Record<string, unknown>, key: string): string | undefined {
  const value = record[key];
  if (value === undefined || typeof value === "string") return value;
  throw new Refusal(`the payload's ${key} must be a string`);
}

export function parseCall(source: string): Call {
  const payload = parseObject(source, "the payload on stdin");
  const { tool_input: input = {} } = payload;
  if (!isRecord(input)) throw new Refusal("the payload's tool_input must be an object");
  return {
    event: optionalString(payload, "hook_event_name"),
    tool: optionalString(payload, "tool_name"),
    input,
    cwd: optionalString(payload, "cwd") || process.cwd(),
    agent: optionalString(payload, "agent_type"),
    payload,
  };
}

/** A call that no client sent. */
export function toolCall(tool: string, input: Call["input"], cwd: string, agent?: string): Call {
  return { event: "PreToolUse", tool, input, cwd, agent, payload: {} };
}

export function requiredInput(call: Call, key: string): string {
  const value = call.input[key];
  if (typeof value === "string") return value;
  throw new Refusal(`the payload's tool_input.${key} must be a string`);
}

/**
 * The command line of a Bash, Monitor or PowerShell call, or undefined for a call that runs none.
 * A payload that names no tool is taken for Bash.
 */
export function shellCommand(call: Call): string | undefined {
  if (call.tool && !/^(bash|monitor|powershell)$/i.test(call.tool)) return undefined;
  if (call.tool === "Monitor" && call.input.ws && call.input.command === undefined) return undefined;
  return requiredInput(call, "command");
}
