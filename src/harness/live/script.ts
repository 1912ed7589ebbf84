import { type Block, blocksOf, type ModelRequest, textOf } from "./messages.ts";

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
  /** For an Agent call: what the subagent does. */
  steps?: Step[];
}

/** One turn of the model: a call, several at once, or a function that chooses from what it has seen so far. */
export type Step = ToolCall | ToolCall[] | ((seen: Conversation) => ToolCall | ToolCall[]);

export interface CallResult {
  /** The call's `tool_use_id`. */
  id: string;
  call: ToolCall;
  /** False when the conversation ended before the call's result came back. */
  answered: boolean;
  text: string;
  isError: boolean;
  /** For an Agent call: the subagent's conversation, if it started. */
  subagent?: Conversation;
}

/** What the model saw of one session or subagent. */
export interface Conversation {
  model: string;
  system: string;
  /** Sorted, with the deferred ones. */
  tools: string[];
  /** The client's list of agents that this conversation may start, as the model reads it. */
  listing: string;
  /** The folder that the client says the conversation works in. */
  cwd: string;
  /** All message text but tool results: reminders, hook context, Stop feedback. */
  text: string;
  /** One for each call made, in order. */
  results: CallResult[];
  requests: ModelRequest[];
}

export function delegate(agent: string, steps: Step[] = [], { background = false, ...input } = {}): ToolCall {
  return {
    name: "Agent",
    input: { subagent_type: agent, description: "scripted", run_in_background: background, ...input },
    steps,
  };
}

interface Thread {
  steps: Step[];
  started(conversation: Conversation): void;
  seen?: Conversation;
}

/** After an initial prompt that is a command, the prompt arrives as its arguments. */
const MARKER = /\[scripted conversation (\d+)\](?:<\/command-args>)?$/m;
const DEFERRED_TOOLS = /deferred tools are now available.*\n((?:\S+(?:\n|$))+)/g;
const LISTING =
  /Available agent types for the Agent tool:\n([\s\S]*?\(Tools: [^\n]*\))(?=\n\n(?:When you launch|The following)|\n<\/system-reminder>|$)/;

/** Plays the model's side of a session and its subagents, telling them apart by a marker in the prompt. */
export class Script {
  readonly prompt: string;
  main?: Conversation;
  readonly #threads: Thread[] = [];
  readonly #calls = new Map<string, CallResult>();

  constructor(steps: Step[], prompt = "") {
    this.prompt = this.#open(prompt, steps, (conversation) => {
      this.main = conversation;
    });
  }

  answer(request: ModelRequest): Block[] {
    const prompt = textOf(request.messages.find(({ role }) => role === "user")?.content);
    const thread = this.#threads[Number(MARKER.exec(prompt)?.[1])];
    const calls = thread ? this.#nextCalls(thread, this.#record(thread, request)) : [];
    return calls.length > 0 ? calls : [{ type: "text", text: "done" }];
  }

  #open(prompt: unknown, steps: Step[], started: Thread["started"]): string {
    const index = this.#threads.push({ steps: [...steps], started }) - 1;
    return `${prompt ?? ""} [scripted conversation ${index}]`.trimStart();
  }

  #record(thread: Thread, request: ModelRequest): Conversation {
    for (const block of request.messages.flatMap(({ content }) => blocksOf(content))) {
      if (block.type !== "tool_result") continue;
      const answer = { answered: true, text: textOf(block.content), isError: block.is_error === true };
      Object.assign(this.#calls.get(block.tool_use_id) ?? {}, answer);
    }
    thread.seen = {
      ...describe(request),
      results: thread.seen?.results ?? [],
      requests: [...(thread.seen?.requests ?? []), request],
    };
    thread.started(thread.seen);
    return thread.seen;
  }

  #nextCalls(thread: Thread, seen: Conversation): Block[] {
    for (let step = thread.steps.shift(); step; step = thread.steps.shift()) {
      const calls = [typeof step === "function" ? step(seen) : step].flat();
      if (calls.length > 0) return calls.map((call) => this.#send(call, seen));
    }
    return [];
  }

  #send(call: ToolCall, seen: Conversation): Block {
    const id = `toolu_${this.#calls.size}`;
    const result: CallResult = { id, call, answered: false, text: "", isError: false };
    this.#calls.set(id, result);
    seen.results.push(result);
    const input = { ...call.input };
    if (call.steps) {
      input.prompt = this.#open(input.prompt, call.steps, (conversation) => {
        result.subagent = conversation;
      });
    }
    return { type: "tool_use", id, name: call.name, input };
  }
}

function describe(request: ModelRequest): Omit<Conversation, "results" | "requests"> {
  const texts = request.messages.map(({ content }) => textOf(content));
  const text = texts.join("\n\n");
  const system = textOf(request.system);
  const deferred = [...text.matchAll(DEFERRED_TOOLS)].flatMap((match) => match[1]?.match(/^[\w-]+$/gm) ?? []);
  const tools = new Set([...(request.tools ?? []).map(({ name }) => name), ...deferred]);
  tools.delete("DeferredToolPlaceholder");
  return {
    model: request.model,
    system,
    tools: [...tools].sort(),
    listing: texts.map((message) => LISTING.exec(message)?.[1]).find(Boolean) ?? "",
    cwd: /working directory: (.*)/i.exec(`${text}\n${system}`)?.[1] ?? "",
    text,
  };
}
