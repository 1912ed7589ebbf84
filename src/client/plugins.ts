import { basename, join, resolve, sep } from "node:path";
import type { Fault } from "../core/fault.ts";
import { isRecord, recordsIn } from "../core/record.ts";
import type { Agent, SkippedAgent } from "./agent.ts";
import { readAgent } from "./agent-file.ts";
import { readAgentFolder } from "./agent-folder.ts";
import { type JsonDocument, readJsonDocument } from "./json-file.ts";
import { readSettings, type Settings, toSettings } from "./settings.ts";
import { FILLED_TEXT, mismatch, TEXT } from "./shapes.ts";

export interface Plugin {
  name: string;
  root: string;
  agents: (Agent | SkippedAgent)[];
  hookFiles: Settings[];
}

const paths = (root: string, value: unknown) =>
  [value]
    .flat()
    .filter(TEXT.fits)
    .map((path) => resolve(root, path))
    .filter((path) => `${path}${sep}`.startsWith(resolve(root) + sep));

const isListedAgent = (path: unknown) => TEXT.fits(path) && /^\.\/.*\.md$/.test(path);

/** Why the client refuses the whole plugin, if it does. A plugin needs no manifest. */
function manifestFault({ data, fault, lineOf }: JsonDocument): Fault | undefined {
  if (fault) return fault.code === "missing" ? undefined : fault;
  const invalid = (key: string, expected: string) => ({
    code: "invalid-manifest",
    message: mismatch([key], expected, data[key]),
    line: lineOf([key]),
  });
  if (!FILLED_TEXT.fits(data.name)) return invalid("name", "text");
  return [data.agents ?? []].flat().every(isListedAgent)
    ? undefined
    : invalid("agents", "paths like ./agents/x.md");
}

export async function readPlugin(root: string, fallbackName = basename(root)): Promise<Plugin> {
  const manifestFile = join(root, ".claude-plugin", "plugin.json");
  const manifest = readJsonDocument(manifestFile);
  const { name: given, agents: listed, hooks } = manifest.data;
  const name = TEXT.fits(given) ? given : fallbackName;
  const reason = manifestFault(manifest);
  if (reason)
    return { name, root, agents: [{ source: "plugin", file: manifestFile, reason }], hookFiles: [] };
  const agents = listed
    ? await Promise.all(
        paths(root, listed).map((file) => readAgent({ file, source: "plugin", namespace: [name] })),
      )
    : await readAgentFolder(join(root, "agents"), "plugin", name);
  const origin = (file: string) => ({ source: "plugin" as const, file, pluginRoot: root });
  const files = new Set([join(root, "hooks", "hooks.json"), ...paths(root, hooks)]);
  const hookFiles = [...files].flatMap((file) => readSettings(origin(file)) ?? []);
  if (isRecord(hooks)) hookFiles.push(toSettings(manifest, origin(manifestFile)));
  return { name, root, agents, hookFiles };
}

/** A marketplace that is a local folder serves its plugins in place, not from the installed copy. */
function inLocalMarketplace(marketplace: unknown, plugin: string): string | undefined {
  if (!isRecord(marketplace) || !isRecord(marketplace.source) || marketplace.source.source !== "directory")
    return;
  const folder = marketplace.installLocation;
  if (!TEXT.fits(folder)) return;
  const { plugins } = readJsonDocument(join(folder, ".claude-plugin", "marketplace.json")).data;
  return paths(folder, recordsIn(plugins).find((entry) => entry.name === plugin)?.source)[0];
}

/** The installed plugins that `enabled` (from settings) switches on for a session in one of `projects`. */
export function readEnabledPlugins(
  userDir: string,
  enabled: Record<string, unknown>,
  projects: string[],
): Promise<Plugin[]> {
  const record = (file: string) => readJsonDocument(join(userDir, "plugins", file)).data;
  const { plugins: installed } = record("installed_plugins.json");
  const marketplaces = record("known_marketplaces.json");
  return Promise.all(
    Object.keys(enabled).flatMap((id) => {
      const [name = "", marketplace = ""] = id.split("@");
      if (!enabled[id] || !isRecord(marketplaces[marketplace])) return [];
      const install = recordsIn(isRecord(installed) && installed[id]).find(
        ({ projectPath }) => !TEXT.fits(projectPath) || projects.includes(projectPath),
      );
      const root = inLocalMarketplace(marketplaces[marketplace], name) ?? install?.installPath;
      return TEXT.fits(root) ? [readPlugin(root, name)] : [];
    }),
  );
}
