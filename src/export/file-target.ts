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
import type { Export, ExportTarget, HookSite, Loss, Place } from "./target.ts";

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

/** One export to such a tool. */
interface Batch {
  format: FileFormat;
  originals: Original[];
  names: Writing["names"];
  /** The names in the target of an earlier export's agents that go. */
  removed: string[];
  pathOf(name: string): string;
}

function writeAgents(
  { format, originals, names }: Batch,
  hooking?: { carrier: Carrier; project: string; all: HeldAgent[] },
) {
  return originals.map((original) => {
    const name = names.get(original.agent.name) as string;
    if (!hooking) return writeAgent(format, original, { name, names });
    const { carrier, project, all } = hooking;
    const hooked = { original: underHooks(original, carrier, project), project, all, blank: blankName(name) };
    return writeAgent(format, original, { name, names, hooked });
  });
}

/** The agents where the tool runs our hooks, with the wiring, records, prompts and blanks that go with them. */
function writeHooked(batch: Batch, carrier: Carrier, site: HookSite) {
  const { names, removed, pathOf } = batch;
  const { project } = site;
  const heldPath = (name: string, extension?: string) => recordPath(project, carrier.name, name, extension);
  const recorded = otherHeldAgents(project, carrier.name, [...names.values(), ...removed]);
  // An agent whose file was deleted by hand takes its record and its blank along.
  const deleted = recorded.filter(({ name }) => name === portableName(name) && !existsSync(pathOf(name)));
  const others = recorded.filter((record) => !deleted.includes(record));
  // What one agent needs switched off, another may lose.
  const held = writeAgents(batch, { carrier, project, all: others }).flatMap(({ record }) => record ?? []);
  const written = writeAgents(batch, { carrier, project, all: [...others, ...held] });
  const records = written.flatMap(({ record }) => record ?? []);
  const carried = carriedFiles(carrier, site, records, others);

  const blanks = written.flatMap(({ name, blank }) =>
    blank ? { path: pathOf(blankName(name)), text: blank } : [],
  );
  const prompts = written.flatMap(({ name, heldPrompt }) =>
    heldPrompt ? { path: heldPath(name, ".md"), text: `<!-- ${STAMP} -->\n\n${heldPrompt}\n` } : [],
  );
  const touched = [...names.values(), ...removed, ...deleted.map(({ name }) => name)];
  const unheld = touched.filter((name) => !records.some((record) => record.name === name));
  const stale = [
    ...unheld.flatMap((name) => [pathOf(blankName(name)), heldPath(name)]),
    ...touched
      .map((name) => heldPath(name, ".md"))
      .filter((path) => !prompts.some((one) => one.path === path)),
    ...carried.stale,
  ];
  return { ...carried, written, files: [...carried.files, ...prompts, ...blanks], stale };
}

function convert(format: FileFormat, originals: Original[], out: string, { site, gone = [] }: Place): Export {
  const { extension, carrier } = format;
  const pathOf = (name: string) => join(out, name + extension);
  const removed = gone.map((file) => file.slice(0, -extension.length));
  const batch = { format, originals, names: portableNames(originals, format), removed, pathOf };
  const isHooked = site && carrier && !carrier.isOff?.(site.project);
  const hooked = isHooked ? writeHooked(batch, carrier, site) : undefined;
  const agents = (hooked?.written ?? writeAgents(batch)).map((agent) => ({
    ...agent,
    file: { path: pathOf(agent.name), text: agent.text },
  }));
  const stale = [...removed.map(pathOf), ...(hooked?.stale ?? [])].filter((path) => existsSync(path));
  const isUsualMarkdown = extension.endsWith(".md") && out.endsWith(join(format.location("project")));
  const staying = existsSync(out) ? readdirSync(out).filter((file) => !stale.includes(join(out, file))) : [];
  // The one file that is left may be our config for Biome.
  const isEmptied = agents.length === 0 && staying.length === 1;
  return {
    agents,
    files: [
      ...(hooked?.files ?? []),
      ...agents.map(({ file }) => file),
      ...(isUsualMarkdown && agents.length > 0 ? biomeFiles(out, ["*.md"]) : []),
    ],
    stale,
    shared: [...(hooked?.shared ?? []), ...(isEmptied ? spareBiomeFiles(out, ["*.md"]) : [])],
    scripts: hooked?.scripts,
    notes: [...(format.notes ?? []), ...(hooked?.notes ?? format.unhookedNotes ?? [])],
  };
}

/** Another tool that keeps one file for each agent. */
export function fileTarget(format: FileFormat): ExportTarget {
  return {
    title: format.title,
    location: format.location,
    wiresHooks: format.carrier?.wiring !== undefined,
    agentFile: (name) => portableName(name, format) + format.extension,
    convert: (originals, out, place) => convert(format, originals, out, place),
  };
}
