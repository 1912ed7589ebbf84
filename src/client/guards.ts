// Which hooks run for which caller, and which of them can stop a call. Every feature asks here.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../core/group-by.ts";
import { ancestors } from "../core/real-paths.ts";
import { remembered } from "../core/remembered.ts";
import type { Agent } from "./agent.ts";
import type { WiredHook } from "./hook-config.ts";
import { isHookOn, type Setup } from "./load.ts";
import { matching } from "./matcher.ts";
import { isInForce } from "./settings.ts";
import { isStartCheck, START_CHECK } from "./start-check.ts";
import { splitToolList } from "./tools.ts";
import { callerText, wiringOf } from "./wiring.ts";

/** The only callers that a hook of ours runs for. Undefined if it runs for all, or is not ours. */
export function limitedTo({ handler }: WiredHook): string[] | undefined {
  const agents = wiringOf(handler)?.agents;
  return agents === "session" ? undefined : agents;
}

/** The agents that a hook is meant for, by where it is wired or whom it names. Undefined for the whole session. */
export function callersOf(hook: WiredHook): string[] | undefined {
  return hook.origin.agent ? [hook.origin.agent] : limitedTo(hook);
}

/** Whether it is one of ours that tests for other callers, as in an agent that was renamed or copied. */
export function skipsAgent(hook: WiredHook, { name }: Pick<Agent, "name">): boolean {
  return limitedTo(hook)?.includes(name) === false;
}

/** The same test as the handler itself makes, which is on the text of the payload. */
export function skipsPayload(hook: WiredHook, payload: object): boolean {
  return limitedTo(hook)?.some((name) => JSON.stringify(payload).includes(callerText(name))) === false;
}

/** The places of hooks in a list, by whom they run for. The settings' handler stands for every agent's hooks. */
const placesByCaller = remembered((hooks: WiredHook[]) => {
  const places = hooks.flatMap((hook, at) => (limitedTo(hook) ?? [undefined]).map((name) => ({ name, at })));
  return groupBy(places, ({ name }) => name);
});

/** The hooks that are on while `agent` runs: the session's that do not pass it over, then its own. */
export function hooksOf(setup: Setup, agent: Agent): WiredHook[] {
  const places = [undefined, agent.name].flatMap((name) => placesByCaller(setup.hooks).get(name) ?? []);
  const shared = [...new Set(places.map(({ at }) => at))]
    .sort((a, b) => a - b)
    .flatMap((at) => setup.hooks[at] ?? []);
  return [...shared, ...agent.hooks].filter((hook) => isHookOn(setup, hook) && !skipsAgent(hook, agent));
}

/** Errs towards yes, for a caller that must not lose a limit. */
export function mayStopCall({ event, handler }: WiredHook): boolean {
  const isAwaited = handler.type !== "command" || !handler.async;
  return isAwaited && (event === "PreToolUse" || event === "PermissionRequest");
}

/** Errs towards no, for a caller that must not promise one. */
function canBlock(hook: WiredHook): boolean {
  const { event, handler } = hook;
  const isIdle = handler.type === "command" && (handler.command.trim() === "" || handler.asyncRewake);
  return event === "PreToolUse" && mayStopCall(hook) && !isIdle;
}

/** The names under which hooks see a tool: the client shows a Monitor command to a Bash hook as a Bash call. */
export function namesSeen(tool: string): string[] {
  return tool === "Monitor" ? [tool, "Bash"] : [tool];
}

/** Those of `hooks` that can block a call to `tool`. */
export function guardsOf(hooks: WiredHook[], tool: string): WiredHook[] {
  return hooks.filter((hook) => {
    const matched = canBlock(hook) ? matching(hook.matcher, namesSeen(tool)) : [];
    return matched !== "slow" && matched.length > 0;
  });
}

/** Whether the agent lists the start-up check, and the client would run it. */
export function hasStartCheck({ settings }: Setup, { file, frontmatter }: Agent): boolean {
  const isSkipped = settings.some((each) => isInForce(each) && each.data.disableSkillShellExecution === true);
  if (!file || isSkipped || !splitToolList(frontmatter?.data.skills).some(isStartCheck)) return false;
  return ancestors(file).some((folder) => existsSync(join(folder, START_CHECK.path)));
}
