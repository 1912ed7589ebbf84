import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { withFrontmatter } from "../core/frontmatter-text.ts";
import type { Scope } from "../core/scope.ts";
import type { HeldAgent } from "../hooks/adapters/held-agents.ts";
import { biomeFiles, spareBiomeFiles } from "./biome-files.ts";
import { carriedFiles, otherHeldAgents, recordPath } from "./carry/carried-files.ts";
import { blankName, type Carrier, underHooks } from "./carry/carrier.ts";
import { labelsOf, lostFields, lostPatterns, toolless } from "./losses.ts";
import { type NameRules, portableName, portableNames } from "./names.ts";
import type { Original } from "./original.ts";
import { STAMP } from "./stamp.ts";
import type { ExportTarget, HookSite, Loss } from "./target.ts";

interface AgentText {
  text: string;
  /** The fields, besides the tool lists, that the text carries. */
  kept?: string[];
  lost: Loss[];
  gains?: string[];
  /** What the hooks give the agent beyond its file. */
  held?: Partial<HeldAgent>;
  /** The prompt that they give it, if not the one in its file. */
  heldPrompt?: string;
  /** The file of the blank agent that the hooks start in its place. */
  blank?: string;
}

export interface Writing {
  name: string;
  /** Every exported agent's name in the target, by its name here. */
  names: Map<string, string>;
  /** Present where the tool will run our hooks. `all` are the agents that they hold. */
  hooked?: { original: Original; project: string; blank: string; all: HeldAgent[] };
}

interface FileFormat extends NameRules {
  title: string;
  location(scope: Scope): string;
  extension: string;
  notes?: string[];
  /** Said where no hook is wired. */
  unhookedNotes?: string[];
  carrier?: Carrier;
  write(original: Original, writing: Writing): AgentText;
}

export function stampedMarkdown(fields: Record<string, unknown>, body: string, comment?: string): string {
  return withFrontmatter(fields, body).replace("\n", `\n# ${STAMP}\n${comment ? `# ${comment}\n` : ""}`);
}

function writeAgent(format: FileFormat, original: Original, writing: Writing) {
  const { name, hooked } = writing;
  const { kept = [], lost, gains = [], held, ...texts } = format.write(original, writing);
  const labels = labelsOf((hooked?.original ?? original).hooks);
  const record: HeldAgent | undefined = held && {
    agent: original.agent.name,
    name,
    blank: texts.blank && hooked?.blank,
    guarded: original.hooks.some(({ attachment, isGuard }) => isGuard && attachment?.agent !== undefined),
    delegates: original.delegates,
    ...held,
  };
  const losses = [
    ...(labels ? [{ field: "hooks", reason: `${labels} will not run` }] : []),
    ...lost,
    ...toolless(original, lost),
    ...lostPatterns(original),
    ...lostFields(original, (field) => ["tools", "disallowedTools", ...kept].includes(field)),
  ];
  return { original, name, lost: losses, gains, record, ...texts };
}

/** Another tool that keeps one file for each agent. */
export function fileTarget(format: FileFormat): ExportTarget {
  const { extension } = format;
  return {
    title: format.title,
    location: format.location,
    wiresHooks: format.carrier?.wiring !== undefined,
    agentFile: (name) => portableName(name, format) + extension,
    convert(originals, out, { site, gone = [] }) {
      const names = portableNames(originals, format);
      const pathOf = (name: string) => join(out, name + extension);
      const carrier = site && !format.carrier?.isOff?.(site.project) ? format.carrier : undefined;
      const { project = "" }: Partial<HookSite> = site ?? {};
      const removed = gone.map((file) => file.slice(0, -extension.length));
      const recorded = carrier ? otherHeldAgents(project, carrier.name, [...names.values(), ...removed]) : [];
      // An agent whose file was deleted by hand takes its record and its blank along.
      const deleted = recorded.filter(({ name }) => name === portableName(name) && !existsSync(pathOf(name)));
      const others = recorded.filter((record) => !deleted.includes(record));
      const taken = [...removed, ...deleted.map(({ name }) => name)];
      const touched = [...names.values(), ...taken];
      const writeAll = (all: HeldAgent[]) =>
        originals.map((original) => {
          const name = names.get(original.agent.name) as string;
          const hooked = carrier && { original: underHooks(original, carrier, project), project, all };
          return writeAgent(format, original, {
            name,
            names,
            hooked: hooked && { ...hooked, blank: blankName(name) },
          });
        });
      // What one agent needs switched off, another may lose.
      const held = carrier ? writeAll(others).flatMap(({ record }) => record ?? []) : [];
      const written = writeAll([...others, ...held]);
      const records = written.flatMap(({ record }) => record ?? []);
      const carried = carrier && site && carriedFiles(carrier, site, records, others);

      const agents = written.map((agent) => ({
        ...agent,
        file: { path: pathOf(agent.name), text: agent.text },
      }));
      const blanks = written.flatMap(({ name, blank }) =>
        blank ? { path: pathOf(blankName(name)), text: blank } : [],
      );
      const promptPath = (name: string) => (carrier ? [recordPath(project, carrier.name, name, ".md")] : []);
      const prompts = written.flatMap(({ name, heldPrompt }) =>
        heldPrompt
          ? promptPath(name).map((path) => ({ path, text: `<!-- ${STAMP} -->\n\n${heldPrompt}\n` }))
          : [],
      );
      const unheld = touched.filter((name) => !records.some((record) => record.name === name));
      const stale = [
        ...taken.map(pathOf),
        ...(carrier
          ? unheld.flatMap((name) => [pathOf(blankName(name)), recordPath(project, carrier.name, name)])
          : []),
        ...touched.flatMap(promptPath).filter((path) => !prompts.some((prompt) => prompt.path === path)),
        ...(carried?.stale ?? []),
      ].filter((path) => existsSync(path));
      const isUsualMarkdown = extension.endsWith(".md") && out.endsWith(join(format.location("project")));
      const staying = existsSync(out)
        ? readdirSync(out).filter((file) => !stale.includes(join(out, file)))
        : [];
      const isEmptied = agents.length === 0 && staying.length === 1;
      return {
        agents,
        files: [
          ...(carried?.files ?? []),
          ...prompts,
          ...blanks,
          ...agents.map(({ file }) => file),
          ...(isUsualMarkdown && agents.length > 0 ? biomeFiles(out, ["*.md"]) : []),
        ],
        stale,
        shared: [...(carried?.shared ?? []), ...(isEmptied ? spareBiomeFiles(out, ["*.md"]) : [])],
        scripts: carried?.scripts,
        notes: [...(format.notes ?? []), ...(carried?.notes ?? format.unhookedNotes ?? [])],
      };
    },
  };
}
