import { homedir } from "node:os";
import { basename } from "node:path";
import type { Agent } from "../client/agent.ts";
import type { Attachment } from "../client/attachments.ts";
import { EVENTS, type HookEvent, isToolEvent } from "../client/events.ts";
import { limitedTo, skipsPayload } from "../client/guards.ts";
import type { WiredHook } from "../client/hook-config.ts";
import { ruleFires } from "../client/if-rule.ts";
import { isHookOn, type Setup } from "../client/load.ts";
import { matching, payloadSeenBy } from "../client/matcher.ts";
import { TEXT } from "../client/shapes.ts";
import { doubleQuoted } from "../core/fault.ts";
import { shownPath } from "../core/paths.ts";
import { isRecord } from "../core/record.ts";
import { standIn } from "../hooks/runtime/stand-in.ts";

type Payload = Record<string, unknown>;

export interface Occasion {
  event: HookEvent;
  payload: Payload;
  agent?: Agent;
  trusted: boolean;
  projectDir: string;
  cwd: string;
}

export interface Selection {
  hook: WiredHook;
  /** What this hook is sent. */
  payload: Payload;
  /** Why it does not fire. */
  why?: string;
  /** The identical handlers that it runs in place of. */
  twins: WiredHook[];
  /** The attachment that only keeps this call off the guards' files, if any does. */
  watcher?: Attachment;
}

export function needsTrust({ origin }: WiredHook): boolean {
  return origin.agent !== undefined && origin.source === "project";
}

function matcherMiss({ matcher = "" }: WiredHook, event: HookEvent, payload: Payload): string | undefined {
  const field = EVENTS[event].matches;
  const given = field && payload[field];
  if (!given || !TEXT.fits(given)) return undefined;
  const value = event === "FileChanged" ? basename(given) : given;
  const matched = matching(matcher, [value]);
  if (matched === "slow") return `its matcher ${doubleQuoted(matcher)} is a regex that takes too long to run`;
  return matched.length > 0
    ? undefined
    : `its matcher ${doubleQuoted(matcher)} does not match ${doubleQuoted(value)}`;
}

async function ruleMiss(
  { handler }: WiredHook,
  payload: Payload,
  occasion: Occasion,
): Promise<string | undefined> {
  if (!handler.if) return undefined;
  if (!isToolEvent(occasion.event)) return `a hook with "if" never runs on ${occasion.event}`;
  const input = isRecord(payload.tool_input) ? payload.tool_input : {};
  const fires = await ruleFires(handler.if, {
    ...occasion,
    tool: String(payload.tool_name),
    input,
    home: homedir(),
  });
  return fires ? undefined : `its "if" rule ${doubleQuoted(handler.if)} does not match this call`;
}

/** Our own wiring makes this very test and exits, so it need not be started to find out. */
function callerMiss(hook: WiredHook, payload: Payload): string | undefined {
  const isShellCommand = hook.handler.type === "command" && !hook.handler.args;
  if (!isShellCommand || !skipsPayload(hook, payload)) return undefined;
  return `it applies only to ${limitedTo(hook)?.join(", ")}`;
}

function switchedOff(setup: Setup, hook: WiredHook, { agent, trusted }: Occasion): string | undefined {
  if (setup.hooksDisabledBy && !isHookOn(setup, hook)) {
    return `disableAllHooks is set in ${shownPath(setup.dir, setup.hooksDisabledBy.file)}`;
  }
  if (hook.origin.agent && hook.origin.agent !== agent?.name)
    return `it applies only to ${hook.origin.agent}`;
  return needsTrust(hook) && !trusted ? "frontmatter hooks are off in an untrusted folder" : undefined;
}

/** An agent's own Stop hook arrives as SubagentStop when it runs as a subagent. */
function isFor(hook: WiredHook, event: HookEvent): boolean {
  return (
    hook.event === event || (event === "SubagentStop" && hook.event === "Stop" && Boolean(hook.origin.agent))
  );
}

function identity({ hook: { handler, origin, attachment }, payload }: Selection): string {
  const action =
    handler.type === "command" ? [handler.command, handler.args, handler.shell ?? "bash"] : handler;
  return JSON.stringify([
    action,
    handler.if ?? "",
    origin.pluginRoot ?? origin.skillRoot,
    payload.tool_name,
    attachment?.hook,
  ]);
}

/** Each of `hooks` that is wired to this event, with why it does not fire where it does not. */
export async function selectHooks(
  setup: Setup,
  hooks: WiredHook[],
  occasion: Occasion,
): Promise<Selection[]> {
  const selections: Selection[] = [];
  const firing = new Map<string, Selection>();
  const own = hooks.flatMap(({ attachment }) =>
    attachment?.agent && attachment.agent === occasion.agent?.name ? attachment : [],
  );
  const watcher = standIn(own, occasion.payload);
  for (const hook of hooks.filter((each) => isFor(each, occasion.event))) {
    const payload = payloadSeenBy(hook.matcher, occasion.payload) ?? occasion.payload;
    const why =
      switchedOff(setup, hook, occasion) ??
      (watcher && hook.attachment?.file === watcher.file
        ? undefined
        : matcherMiss(hook, occasion.event, payload)) ??
      (await ruleMiss(hook, payload, occasion)) ??
      callerMiss(hook, payload);
    const selection: Selection = { hook, payload, why, twins: [], watcher };
    selections.push(selection);
    if (why) continue;
    // Identical handlers run once, with the options of the last.
    const earlier = firing.get(identity(selection));
    if (earlier) {
      selection.twins = [...earlier.twins, earlier.hook];
      selections.splice(selections.indexOf(earlier), 1);
    }
    firing.set(identity(selection), selection);
  }
  return selections;
}
