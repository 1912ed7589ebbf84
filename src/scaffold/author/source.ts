import { dirname, join, resolve } from "node:path";
import type { Agent } from "../../client/agent.ts";
import { callersOf, skipsAgent } from "../../client/guards.ts";
import { hookConfig, type WiredHook } from "../../client/hook-config.ts";
import { commandWords } from "../../client/hook-handler.ts";
import { hookLabel } from "../../client/hook-name.ts";
import { findAgent, loadSetup, type Setup } from "../../client/load.ts";
import { ownFields } from "../../client/start-check.ts";
import { toolNames } from "../../client/tools.ts";
import { agentTyped } from "../../client/typed-agent.ts";
import { wiringOf } from "../../client/wiring.ts";
import { ALIASES } from "../../core/aliases.ts";
import { UsageError } from "../../core/errors.ts";
import { didYouMean } from "../../core/nearest.ts";
import { textIfReadable } from "../../core/read-text.ts";
import { userClaudeDir } from "../../core/scope.ts";
import { KIT } from "../../hooks/kit.ts";
import { Catalog } from "../catalog.ts";
import type { Install } from "../install.ts";
import { findHookItem } from "../items/hook.ts";
import type { Template } from "../templates/template.ts";
import type { FieldChanges, Guards } from "./change.ts";
import { livePolicy, refuseSkipped } from "./subject.ts";

/** An agent to copy, with all that holds it. */
export interface Source {
  agent: Agent;
  /** Those that take effect, and its hooks that are not ours. */
  fields: FieldChanges;
  guards: Guards;
  /** Its hooks from `hook --new`. */
  customHooks: string[];
  /** Why a copy would be less held. */
  losses: string[];
}

function hooksFolder(hook: WiredHook, agent: Agent, install: Install): string {
  const { pluginRoot, file = agent.file ?? "" } = hook.origin;
  if (hook.attachment) return dirname(hook.attachment.folder);
  if (pluginRoot) return pluginRoot;
  if (wiringOf(hook.handler)?.scope === "user") return userClaudeDir();
  return file.match(/^.*[/\\]\.claude(?=[/\\])/)?.[0] ?? join(install.target.projectDir, ".claude");
}

/** Whether a hook that is not ours picks its callers by this name, in its matcher, its command or its script. */
function singlesOut(hook: WiredHook, { name }: Agent, { dir }: Setup): boolean {
  const { handler, matcher = "", origin } = hook;
  const line = commandWords(handler).join(" ");
  const folders = [dir, origin.pluginRoot ?? dirname(userClaudeDir())];
  const scripts = (line.slice(0, 2000).match(/[\w./-]*\/[\w.-]+/g) ?? [])
    .flatMap((path) => [resolve(dir, path), ...folders.map((folder) => join(folder, path))])
    .flatMap((file) => textIfReadable(file) ?? []);
  const texts = [JSON.stringify(handler), ...scripts];
  const names = (text: string) => text.split(/[^\w:-]+/).includes(name);
  return (
    (hook.event.startsWith("Subagent") && names(matcher)) ||
    (texts.some((text) => text.includes("agent_type")) && texts.some(names))
  );
}

function readSource(agent: Agent, setup: Setup, install: Install): Source {
  const source: Source = { agent, fields: {}, guards: {}, customHooks: [], losses: [] };
  for (const hook of [...setup.hooks, ...agent.hooks]) {
    const wiring = wiringOf(hook.handler);
    const isOwn = agent.hooks.includes(hook);
    if (!wiring) {
      if (singlesOut(hook, agent, setup))
        source.losses.push(`${hookLabel(hook)} goes by the name ${agent.name}`);
      else if (isOwn && agent.source === "project" && install.target.scope === "user")
        source.losses.push(`${hookLabel(hook)} belongs to this project`);
      continue;
    }
    if (!callersOf(hook) || skipsAgent(hook, agent)) continue;
    const folder = hooksFolder(hook, agent, install);
    if (KIT.has(wiring.hook)) source.guards[wiring.hook] = livePolicy(wiring.hook, folder, agent.name);
    else if (findHookItem(install, wiring.hook, agent.name) && folder === install.target.claudeDir)
      source.customHooks.push(wiring.hook);
    else source.losses.push(`${wiring.script} is in ${join(folder, "hooks")}`);
  }
  const { tools, disallowedTools, ...rest } = ownFields(agent.fields);
  const hooks = agent.hooks.filter((hook) => !wiringOf(hook.handler));
  // In the source, a pattern here takes the whole tool away.
  const banned = [...new Set(toolNames(disallowedTools))];
  source.fields = {
    description: agent.description,
    ...(tools && { tools: tools.join(", ") || [] }),
    ...(banned.length > 0 && { disallowedTools: banned.join(", ") }),
    ...rest,
    ...(hooks.length > 0 && { hooks: hookConfig(hooks) }),
  };
  return source;
}

/** The agent that Claude Code loads under this name, or else the catalog's. */
export async function findSource(install: Install, typed: string, copy?: string): Promise<Source | Template> {
  const setup = await loadSetup({ dir: install.target.projectDir });
  // A second run must not take the copy for its own source.
  const agents = setup.agents.filter(({ file }) => file && file !== install.absolute(`agents/${copy}.md`));
  const agent = agentTyped(agents, typed);
  if (agent) return readSource(agent, setup, install);
  refuseSkipped(install, setup.skipped, typed);
  const catalog = new Catalog(install.target);
  const template = catalog.findName(typed) === undefined ? undefined : catalog.get(typed);
  if (template) return template;
  const names = [...agents.map(({ name }) => name), ...catalog.names(), ...ALIASES.keys()];
  throw new UsageError(
    "unknown-agent",
    findAgent(setup, typed)?.source === "built-in"
      ? `--from: ${typed} is built in, so it has no prompt to copy.`
      : `--from: there is no agent named "${typed}".${didYouMean(typed, names)}`,
    "create-agent list and create-agent catalog show those that there are.",
  );
}
