import { homedir } from "node:os";
import { join } from "node:path";
import { homeOf } from "../core/platform.ts";
import { userClaudeDir } from "../core/scope.ts";
import { type Agent, isSkipped, type SkippedAgent } from "./agent.ts";
import { readAgentFolder } from "./agent-folder.ts";
import { builtInAgents, NO_BUILT_INS } from "./built-in.ts";
import { parseCliAgents } from "./cli-agents.ts";
import { expandWiring, sitesFrom } from "./expand-wiring.ts";
import { localSettingsDirs, managedDir, projectAgentDirs } from "./folders.ts";
import type { WiredHook } from "./hook-config.ts";
import { type Plugin, readEnabledPlugins, readPlugin } from "./plugins.ts";
import { settlePrecedence } from "./precedence.ts";
import { isInForce, mergedMap, readSettings, type Settings, type SettingsOrigin } from "./settings.ts";
import { filesUnder } from "./walk.ts";

export interface LoadOptions {
  /** The absolute folder in which the client starts. */
  dir: string;
  /** False leaves out what is not the project's: user, managed and installed plugins. Default true. */
  personal?: boolean;
  /** As for `claude --agents`. */
  agentsJson?: string;
  /** As for `claude --plugin-dir`, absolute. */
  pluginDirs?: string[];
  env?: NodeJS.ProcessEnv;
}

/** Everything that a session would load. */
export interface Setup {
  dir: string;
  /** From the lowest precedence to the highest, with overridden and switched-off agents. */
  agents: Agent[];
  skipped: SkippedAgent[];
  /** Each settings file that exists, dropped or not, from the lowest precedence to the highest. */
  settings: Settings[];
  plugins: Plugin[];
  /** The hooks of the settings files in force and of plugins. An agent's own are on the agent. */
  hooks: WiredHook[];
  /** The file whose `disableAllHooks` is in force. See `isHookOn`. */
  hooksDisabledBy?: Settings;
  /** The `env` of the settings files in force. */
  settingsEnv: Record<string, string>;
}

function settingsOrigins(dir: string, roots: string[], userDir?: string, managed?: string): SettingsOrigin[] {
  const origins: SettingsOrigin[] = [];
  const add = (source: SettingsOrigin["source"], file: string) => {
    if (!origins.some((origin) => origin.file === file)) origins.push({ source, file });
  };
  if (userDir) add("user", join(userDir, "settings.json"));
  add("project", join(dir, ".claude", "settings.json"));
  for (const root of roots) add("local", join(root, ".claude", "settings.local.json"));
  if (managed) {
    add("managed", join(managed, "managed-settings.json"));
    for (const file of filesUnder(join(managed, "managed-settings.d"))) {
      if (file.endsWith(".json")) add("managed", file);
    }
  }
  return origins;
}

function envOf(files: Settings[]): Record<string, string> {
  const variables = Object.entries(mergedMap(files, "env"));
  return Object.fromEntries(
    variables.map(([name, value]) => [name, typeof value === "object" ? "" : `${value}`]),
  );
}

/** The last file to set the key wins, but a project's shared settings cannot turn hooks back on. */
function whoDisablesHooks(settings: Settings[]): Settings | undefined {
  const last = settings.findLast(
    ({ data, source }) =>
      data.disableAllHooks === true || (data.disableAllHooks === false && source !== "project"),
  );
  return last?.data.disableAllHooks ? last : undefined;
}

/** Reads files and executes nothing. */
export async function loadSetup(options: LoadOptions): Promise<Setup> {
  const { dir, personal = true, agentsJson, pluginDirs = [], env = process.env } = options;
  const [userDir, managed] = personal ? [userClaudeDir(env), managedDir(env)] : [];
  const roots = localSettingsDirs(dir);

  const settings = settingsOrigins(dir, roots, userDir, managed).flatMap(
    (origin) => readSettings(origin) ?? [],
  );
  const inForce = settings.filter(isInForce);
  const settingsEnv = envOf(inForce);
  const plugins = [
    ...(userDir ? await readEnabledPlugins(userDir, mergedMap(inForce, "enabledPlugins"), roots) : []),
    ...(await Promise.all(pluginDirs.map((folder) => readPlugin(folder)))),
  ];

  const projectDirs = projectAgentDirs(dir, homeOf(env) || homedir());
  const found = [
    builtInAgents(),
    plugins.flatMap((plugin) => plugin.agents),
    userDir ? await readAgentFolder(join(userDir, "agents"), "user") : [],
    ...(await Promise.all(projectDirs.map((folder) => readAgentFolder(folder, "project")))),
    agentsJson === undefined ? [] : parseCliAgents(agentsJson),
    managed ? await readAgentFolder(join(managed, ".claude", "agents"), "managed") : [],
  ].flat();
  const agents = found.filter((result): result is Agent => !isSkipped(result));
  // The client mostly lists its built-in agents before it has read a project's `env`, so that cannot remove them.
  const own = { ...env, ...envOf(inForce.filter(({ source }) => source === "user" || source === "managed")) };
  settlePrecedence(agents, inForce, { ...env, ...settingsEnv, [NO_BUILT_INS]: own[NO_BUILT_INS] });

  const hookFiles = hookFilesOf({ settings, plugins });
  expandWiring(hookFiles, agents, sitesFrom(dir, homeOf(env) || homedir(), userDir));
  return {
    dir,
    agents,
    skipped: found.filter(isSkipped),
    settings,
    plugins,
    hooks: hookFiles.filter(isInForce).flatMap((file) => file.hooks),
    hooksDisabledBy: whoDisablesHooks(inForce),
    settingsEnv,
  };
}

/** `disableAllHooks` spares managed hooks, unless managed settings set it. So does `allowManagedHooksOnly`. */
export function isHookOn({ hooksDisabledBy, settings }: Setup, hook: WiredHook): boolean {
  if (hook.origin.source === "managed") return hooksDisabledBy?.source !== "managed";
  const managedOnly = (file: Settings) =>
    file.source === "managed" && isInForce(file) && file.data.allowManagedHooksOnly;
  return !hooksDisabledBy && !settings.some(managedOnly);
}

/** The agent that wins this name, even if it is switched off. */
export function findAgent(setup: Setup, name: string): Agent | undefined {
  return setup.agents.findLast((agent) => agent.name === name);
}

/** Every settings file and plugin's hooks file, dropped or not. */
export function hookFilesOf({ settings, plugins }: Pick<Setup, "settings" | "plugins">): Settings[] {
  return [...settings, ...plugins.flatMap(({ hookFiles }) => hookFiles)];
}
