import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { type HookEvent, isHookEvent, isToolEvent } from "../client/events.ts";
import { TOOL_INPUTS } from "../client/tool-inputs.ts";
import { errorMessage, UsageError } from "../core/errors.ts";
import { isRecord } from "../core/record.ts";
import { powerShellQuote, shellQuote } from "../core/shell-quote.ts";
import { assertCall } from "../harness/cases/faults.ts";
import { toolOf } from "../harness/payload.ts";
import type { Call } from "../harness/types.ts";

export interface CallFlags {
  agent?: string;
  skill?: string;
  tool?: string;
  event?: HookEvent;
  input?: string;
  payload?: string;
  cwd?: string;
  untrusted?: boolean;
}

async function jsonObject(label: string, source: string | Promise<string>): Promise<Record<string, unknown>> {
  try {
    const value: unknown = JSON.parse((await source).replace(/^\uFEFF/, ""));
    if (isRecord(value)) return value;
    throw new Error("it is not an object");
  } catch (error) {
    throw new UsageError(
      "bad-json",
      `${label} cannot be read: ${errorMessage(error)}`,
      "Give one JSON object, in UTF-8.",
    );
  }
}

/** One word is a whole command line. Of several, the user's shell has taken the quotes off. */
function commandLine(words: string[], tool: string): string {
  const quote = tool === "PowerShell" ? powerShellQuote : shellQuote;
  const isBare = (word: string) => words.length === 1 || /^(\d?[|&;<>]+\d?|[\w@%+:,./=*~-]+)$/.test(word);
  return words.map((word) => (isBare(word) ? word : quote(word))).join(" ");
}

/** The words go where they matter most: the prompt, the command, or the tool's first field. */
function withWords(call: Call, words: string[]): Call {
  if (call.event?.startsWith("UserPrompt")) return { ...call, prompt: words.join(" ") };
  const [field = "command"] = Object.keys(TOOL_INPUTS.get(toolOf(call))?.sample ?? {});
  if (field === "command") return { ...call, command: commandLine(words, toolOf(call)) };
  return { ...call, input: { [field]: words.join(" "), ...call.input } };
}

/** `shell` is the tool that is called, unless the flags name one. */
export async function callFrom(words: string[], flags: CallFlags, shell = "Bash"): Promise<Call> {
  const { agent, event, tool, cwd, input, payload } = flags;
  if (words.length === 0 && !event && !tool && !input && !payload) {
    throw new UsageError(
      "usage",
      "There is no call to try.",
      "Give a command after --, as in: create-agent try -- git push",
    );
  }
  const read = (file: string) => (file === "-" ? text(process.stdin) : readFile(file, "utf8"));
  const isToolCall = !payload && (event === undefined || (isHookEvent(event) && isToolEvent(event)));
  const given: Call = {
    agent,
    skill: flags.skill,
    event,
    tool: tool ?? (isToolCall && shell !== "Bash" ? shell : undefined),
    cwd,
    trusted: flags.untrusted ? false : undefined,
    input: input ? await jsonObject("--input", input) : undefined,
    payload: payload ? await jsonObject(payload, read(payload)) : undefined,
  };
  if (words.length > 0 && given.payload?.tool_input) {
    throw new UsageError("usage", "Both the payload and the command line give the call.", "Leave one out.");
  }
  if (agent && given.payload) delete given.payload.agent_type;
  const call = words.length > 0 ? withWords(given, words) : given;
  assertCall(call);
  return call;
}
