import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { agentAttachments, type Site, type WiringScope } from "../../client/attached.ts";
import { payloadSeenBy } from "../../client/matcher.ts";
import { causeOf } from "../../core/node-version.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { lines, type Reply } from "../runtime/answer.ts";
import { parseObject } from "../runtime/json.ts";
import { respond } from "../runtime/respond.ts";
import type { Work } from "../runtime/run-attached.ts";
import { ownSite, workFor } from "../runtime/work.ts";
import { type Adapter, type Input, type TheirCall, type ToolCall, theirCall } from "./adapter.ts";
import { BLANK_NAME, goesBy, type HeldAgent, lacking, readHeldAgents } from "./held-agents.ts";

export interface Runner extends Adapter {
  /** The reply to a call that starts `held`, which gives the agent what its file lacks. */
  start?(held: HeldAgent, input: Input, hooksFolder: string): Reply;
  /** What else judges a call by `held`. Throws a Refusal for a tool that it lacks. */
  limit?(held: HeldAgent, call: ToolCall, work: Work): Work[];
  /** The replies to an event that is the adapter's own business. */
  handle?(payload: Input, held: HeldAgent | undefined): Reply[] | undefined;
}

interface Place {
  scope: WiringScope;
  /** What the handler found, as for the dispatcher. */
  folder: string;
  hooksFolder: string;
}

/** Whatever the tool cannot carry out must not pass for leave to go on. */
function inItsTerms({ title, canAsk }: Adapter, reply: Reply): Reply {
  const { outcome, reason, context, message, updatedInput, stops } = reply;
  const blocked = (why?: string): Reply => ({ outcome: "block", reason: lines([reason, why]), message });
  if (outcome === "block" || stops) return blocked();
  if (updatedInput) return blocked(`A hook would change this call, which it cannot do in ${title}.`);
  if (outcome === "pass" || outcome === "allow") return { outcome: "pass", context, message };
  if (outcome === "ask" && canAsk) return { outcome, reason, context, message };
  return blocked(`This needs the user's leave, and a hook cannot ask in ${title}. Let the user do it.`);
}

function callerOf(type: unknown, held: HeldAgent | undefined, site: Site): string | undefined {
  if (typeof type !== "string") return undefined;
  if (held ? held.guarded && agentAttachments(site, held.agent).length === 0 : BLANK_NAME.test(type))
    throw new Refusal(`the guards of ${held?.name ?? type} are gone. Ask the user to export it again`);
  return held?.agent ?? type;
}

/** Our calls, with an agent that is being started under its name here. */
function callsOf(runner: Runner, call: TheirCall, all: HeldAgent[], caller: HeldAgent | undefined) {
  const calls = runner.calls(call);
  // One tool of theirs may both create and edit files.
  const lacked = calls.find(
    ({ tool }) => ["Write", "Edit"].includes(tool) && caller?.tools?.includes(tool) === false,
  );
  if (caller && lacked) throw lacking(caller.name, lacked.tool);
  const start = calls.find(({ tool }) => tool === "Agent");
  const started = all.find(goesBy(start?.input.subagent_type));
  if (start && started) start.input.subagent_type = started.agent;
  const type = String(start?.input.subagent_type);
  if (start && caller?.delegates && !caller.delegates.includes(type))
    throw new Refusal(`${caller.name} may not start ${quote(type)}, only ${caller.delegates.join(", ")}`);
  return { calls, started };
}

function plan(runner: Runner, payload: Input, { scope, folder, hooksFolder }: Place) {
  const site = ownSite(scope, folder);
  const all = readHeldAgents(hooksFolder, runner.name);
  const held = all.find(goesBy(payload.agent_type));
  const handled = runner.handle?.(payload, held);
  if (handled) return { works: [], own: handled };
  const event = payload.hook_event_name === "BeforeTool" ? "PreToolUse" : payload.hook_event_name;
  const agent = event === "PreToolUse" ? callerOf(payload.agent_type, held, site) : held?.agent;
  const common = { ...payload, hook_event_name: event, agent_type: agent ?? payload.agent_type };
  if (!String(event).endsWith("ToolUse")) return { works: [workFor(common, site)], own: [] };

  const theirs = theirCall(payload);
  const { calls, started } = callsOf(runner, theirs, all, held);
  const works = calls.flatMap((call) => {
    const { tool: tool_name, input: tool_input, cwd = theirs.cwd } = call;
    const ours = { ...common, tool_name, tool_input, cwd };
    const work = workFor(ours, site);
    // A guard that names only Bash is meant for the shell, whichever that is here.
    const missing = work.attachments.filter(({ matcher }) => !payloadSeenBy(matcher, { tool_name }));
    const asBash = tool_name === "PowerShell" ? [workFor({ ...ours, tool_name: "Bash" }, site)] : [];
    const bashOnly = asBash.map((each) => ({ ...each, attachments: missing }));
    return [work, ...bashOnly, ...((held && runner.limit?.(held, call, work)) ?? [])];
  });
  const start = started && event === "PreToolUse" && runner.start?.(started, theirs.input, hooksFolder);
  return { works, own: start ? [start] : [] };
}

/**
 * Answers another tool's hook with the hooks that would hold the same call in Claude Code. It always exits
 * with 0, since Copilot hides the reason after any other code. It ends the process.
 */
export function runAdapter(runner: Runner, source: string, place: Place): void {
  process.env.GUARDED_TOOL = runner.name;
  let event = "PreToolUse";
  const answer = (replies: Reply[], own: Reply[] = []) => {
    respond(event, [...replies.map((reply) => inItsTerms(runner, reply)), ...own]);
    return 0;
  };
  try {
    const payload = parseObject(source, "the payload on stdin");
    event = String(payload.hook_event_name ?? event);
    const { works, own } = plan(runner, { ...payload, hook_event_name: event }, place);
    import("../runtime/run-attached.ts").then(({ runAttached }) =>
      runAttached(works, (_, replies) => answer(replies, own)),
    );
  } catch (error) {
    const why = error instanceof Refusal ? error.message : `could not read this call (${causeOf(error)})`;
    const text = `create-agent: ${why}.`;
    const isBefore = event === "PreToolUse" || event === "BeforeTool";
    process.exit(
      answer([isBefore ? { outcome: "block", reason: text } : { outcome: "pass", message: text }]),
    );
  }
}

/** For a tool that our own entry in its configuration starts, with the session's folder as the current one. */
export function runInProject(runner: Runner, hooksFolder: string): void {
  const source = readFileSync(0, "utf8");
  process.env.CLAUDE_PROJECT_DIR = process.cwd();
  runAdapter(runner, source, { scope: "project", folder: resolve(hooksFolder, "../.."), hooksFolder });
}
