import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { IGNORED_IN_PLUGINS } from "../../client/fields.ts";
import { readJsonDocument } from "../../client/json-file.ts";
import { START_CHECK } from "../../client/start-check.ts";
import { parseToolRule } from "../../client/tools.ts";
import { filesUnder } from "../../client/walk.ts";
import { readExactText } from "../../core/exact-text.ts";
import { jsonText } from "../../core/json-text.ts";
import { biomeFiles, spareBiomeFiles } from "../biome-files.ts";
import { canMoveToPlugin, pluginHookFiles } from "../claude/plugin-hooks.ts";
import { travel } from "../claude/travel.ts";
import { stampedMarkdown } from "../file-target.ts";
import { LOCATIONS } from "../locations.ts";
import { portableName, portableNames } from "../names.ts";
import { STAMP, statedHash } from "../stamp.ts";
import type { Export, ExportedFile, ExportTarget } from "../target.ts";
import { unusable } from "../unusable.ts";

const LAID_OUT = [".claude-plugin/plugin.json", "agents/*.md", "hooks/**", START_CHECK.path];

const manifestPath = (out: string) => join(out, ".claude-plugin", "plugin.json");

function firstManifest(out: string) {
  const name = portableName(basename(out).replaceAll("_", "-"), { lowerCase: true });
  return { name, version: "0.1.0", description: "Agents, with the hooks that guard them." };
}

/** The manifest is written once, and is the user's from then on. */
function manifestOf(out: string): { plugin: string; files: ExportedFile[] } {
  const path = manifestPath(out);
  const { data, fault } = readJsonDocument(path);
  if (fault?.code === "missing") {
    const manifest = firstManifest(out);
    return { plugin: manifest.name, files: [{ path, text: jsonText(manifest) }] };
  }
  if (typeof data.name === "string" && /^[\w.-]+$/.test(data.name)) return { plugin: data.name, files: [] };
  const cause = fault?.message ?? "its name must be letters, digits, - and _";
  throw unusable("invalid-plugin", `${path}: ${cause}`);
}

/** An agent left over from an earlier export would lose its guard when hooks.json is replaced. */
function staleFiles(out: string, files: ExportedFile[]): string[] {
  const current = new Set(files.map(({ path }) => path));
  return ["agents", "hooks", "skills"]
    .flatMap((folder) => [...filesUnder(join(out, folder))])
    .filter(
      (path) =>
        !current.has(path) && /\.(md|json|sh|py|[cm]?[jt]s|gitattributes|(git)?ignore|toml)$/.test(path),
    )
    .filter((path) => statedHash(readExactText(path) ?? "") !== undefined);
}

/** With the last agent goes the manifest, unless the user has changed it or has files of their own there. */
function emptied(out: string): Export {
  const [stale, manifest] = [staleFiles(out, []), manifestPath(out)];
  const shared = spareBiomeFiles(out, LAID_OUT);
  const ours = [manifest, ...stale, ...shared.map(({ path }) => path)];
  const isSpare =
    isDeepStrictEqual(readJsonDocument(manifest).data, firstManifest(out)) &&
    [...filesUnder(out)].every((path) => ours.includes(path));
  if (isSpare) shared.push({ path: manifest, text: null });
  return { agents: [], files: [], stale, shared, notes: [] };
}

export const plugin: ExportTarget = {
  title: "Claude Code",
  location: LOCATIONS.plugin,
  usage: (place) => `claude --plugin-dir ${place}`,
  agentFile: (name) => `${portableName(name)}.md`,
  convert(originals, out) {
    if (originals.length === 0) return emptied(out);
    const manifest = manifestOf(out);
    const names = portableNames(originals);
    const rename = (name: string) => (names.has(name) ? `${manifest.plugin}:${names.get(name)}` : name);
    const format = { canCarry: canMoveToPlugin, ignores: IGNORED_IN_PLUGINS, exported: names };

    const travelled = originals.map((original) => ({ original, ...travel(original, format) }));
    const wiring = pluginHookFiles(
      new Map(travelled.map(({ original, hooks }) => [original.agent.name, hooks])),
      { folder: join(out, "hooks"), plugin: manifest.plugin, rename },
    );

    const agents = travelled.map(({ original, fields, hooks, lost }) => {
      const { agent, prompt, delegates } = original;
      const tools = fields.tools?.map((entry) =>
        delegates && parseToolRule(entry).tool === "Agent"
          ? `Agent(${delegates.map(rename).join(", ")})`
          : entry,
      );
      for (const { label } of hooks.filter(({ wiring }) => !wiring)) {
        lost.push({ field: "hooks", reason: `${label} moved, without any file that it runs` });
      }
      if (fields.skills?.length) lost.push({ field: "skills", reason: "named, but not copied" });
      const name = names.get(agent.name);
      // No initial prompt goes with the check: the client does not run a plugin agent's.
      const skills = wiring.dispatched.has(rename(agent.name))
        ? [`${manifest.plugin}:${START_CHECK.name}`, ...(fields.skills ?? [])]
        : fields.skills;
      const text = stampedMarkdown(
        { name, description: agent.description, ...fields, tools, skills },
        prompt,
      );
      const file = { path: join(out, "agents", `${name}.md`), text };
      return { original, name: rename(agent.name), lost, gains: [], file };
    });
    const check = {
      path: join(out, START_CHECK.path),
      text: START_CHECK.text.replace("\n", `\n# ${STAMP}\n`),
    };
    const files = [
      ...manifest.files,
      ...biomeFiles(out, LAID_OUT),
      ...wiring.files,
      ...(wiring.dispatched.size > 0 ? [check] : []),
      ...agents.map(({ file }) => file),
    ];
    const notes = [`In the plugin, each agent is named ${manifest.plugin}:<name>.`];
    return { agents, files, stale: staleFiles(out, files), notes };
  },
};
