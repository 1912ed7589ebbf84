import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorMessage, UserError } from "../../core/errors.ts";
import { jsonText } from "../../core/json-text.ts";
import { type HeldAgent, heldFolder, readHeldAgents } from "../../hooks/adapters/held-agents.ts";
import { biomeFiles, spareBiomeFiles } from "../biome-files.ts";
import { STAMP } from "../stamp.ts";
import type { Export, HookSite } from "../target.ts";
import { type Carrier, hooksFolderOf } from "./carrier.ts";

export const recordPath = (project: string, tool: string, name: string, extension = ".json") =>
  join(hooksFolderOf(project), heldFolder(tool), name + extension);

/** The records of earlier exports that this one neither writes anew nor takes out. */
export function otherHeldAgents(project: string, tool: string, replaced: string[]): HeldAgent[] {
  try {
    return readHeldAgents(hooksFolderOf(project), tool, replaced);
  } catch (error) {
    throw new UserError("invalid-export", `${errorMessage(error)}.`, "Delete it, then export again.");
  }
}

/** All that the tool needs beside its agents. `held` are this export's agents, and `others` the earlier ones. */
export function carriedFiles(
  carrier: Carrier,
  { project, hasSessionGuards }: HookSite,
  held: HeldAgent[],
  others: HeldAgent[],
): Required<Omit<Export, "agents">> {
  const all = [...others, ...held];
  const isOn = all.length > 0 || hasSessionGuards;
  const { shared = [], own = [] } = carrier.wiring?.(project, isOn ? all : undefined) ?? {};
  const records = held.map((record) => ({
    path: recordPath(project, carrier.name, record.name),
    text: jsonText({ $comment: STAMP, version: 1, ...record }),
  }));
  const laidOut = [...shared, ...own].map(({ path }) => path).filter((path) => !path.endsWith(".toml"));
  const configOf = (path: string) => [dirname(path), [basename(path)]] as [string, string[]];
  const configs = laidOut.flatMap((path) => (isOn && !existsSync(path) ? biomeFiles(...configOf(path)) : []));
  const spare = laidOut.flatMap((path) => (isOn ? [] : spareBiomeFiles(...configOf(path))));
  return {
    files: [...configs, ...records, ...(isOn ? own : [])],
    shared: [...shared, ...spare],
    stale: isOn ? [] : own.map(({ path }) => path),
    scripts: isOn ? carrier.scripts : [],
    notes: isOn ? carrier.notes(all) : [],
  };
}
