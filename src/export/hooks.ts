import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Agent } from "../client/agent.ts";
import { projectAgentDirs } from "../client/folders.ts";
import { callersOf, hooksOf, mayStopCall } from "../client/guards.ts";
import type { WiredHook } from "../client/hook-config.ts";
import { hookLabel } from "../client/hook-name.ts";
import type { Setup } from "../client/load.ts";
import { type ReadWiring, wiringOf } from "../client/wiring.ts";
import { errorMessage } from "../core/errors.ts";
import { readExactText } from "../core/exact-text.ts";
import { userClaudeDir } from "../core/scope.ts";
import { unusable } from "./unusable.ts";

/** A hook that runs for an agent's calls. */
export interface AgentHook extends WiredHook {
  /** How a report names it. */
  label: string;
  /** Whether it can stop a tool call. */
  isGuard: boolean;
  /** Whether it binds the whole session, as far as can be seen, and not this agent alone. */
  isSessionWide: boolean;
  /** It is one person's: it limits the agent, but nothing of it may be written into an export. */
  isPersonal?: boolean;
  wiring: ReadWiring | undefined;
  /** For a handler of ours: the file that it runs, if that exists. */
  script?: string;
}

function scriptOf({ origin, attachment }: WiredHook, { scope, script }: ReadWiring, dir: string) {
  if (attachment) return [join(attachment.folder, script)].find(existsSync);
  const homes = {
    project: () => projectAgentDirs(dir, homedir()).map(dirname).reverse(),
    user: () => [userClaudeDir()],
    plugin: () => (origin.pluginRoot ? [origin.pluginRoot] : []),
  };
  return homes[scope]()
    .map((home) => join(home, "hooks", script))
    .find(existsSync);
}

function describeHook(hook: WiredHook, agent: Agent, dir: string): AgentHook {
  const wiring = wiringOf(hook.handler);
  const command = !wiring && hook.handler.type === "command" ? hook.handler.command : "";
  const singlesOut = command.includes("agent_type") && command.includes(agent.name);
  return {
    ...hook,
    label: hookLabel(hook),
    isGuard: mayStopCall(hook),
    isSessionWide: !callersOf(hook) && !singlesOut,
    wiring,
    script: wiring && scriptOf(hook, wiring, dir),
  };
}

/**
 * The hooks that run for the agent, or would if hooks were not switched off here. One that is wired twice
 * is listed once, with the options that win.
 */
export function agentHooks(setup: Setup, agent: Agent): AgentHook[] {
  const hooks = new Map<string, WiredHook>();
  // A renamed agent's own guards pass it over, but still say what it was meant to be held to.
  for (const hook of [...hooksOf({ ...setup, hooksDisabledBy: undefined }, agent), ...agent.hooks]) {
    const { event, matcher, handler } = hook;
    const action =
      handler.type === "command" ? [handler.command, handler.args, hook.attachment?.file] : handler;
    const key = JSON.stringify([event === "SubagentStop" ? "Stop" : event, matcher, handler.if, action]);
    // A personal copy must not hide that the team has the hook too.
    if (hook.origin.source !== "local" || !hooks.has(key)) hooks.set(key, hook);
  }
  return [...hooks.values()].map((hook) => describeHook(hook, agent, setup.dir));
}

/** The policy file beside a hook's script, as `parse` reads it. */
export function readPolicy<T>(script: string, parse: (text: string) => T): T | undefined {
  const file = script.replace(/\.\w+$/, ".policy.json");
  const text = readExactText(file);
  try {
    return text === null ? undefined : parse(text);
  } catch (error) {
    throw unusable("invalid-policy", `${file}: ${errorMessage(error)}`);
  }
}
