import { join } from "node:path";
import type { Setup } from "../client/load.ts";
import { UserError } from "../core/errors.ts";
import { shownPath } from "../core/paths.ts";
import type { FileChange } from "../core/plan.ts";
import type { Scope } from "../core/scope.ts";
import type { EarlierExport } from "./earlier-exports.ts";
import { type Chosen, convertAgents } from "./export.ts";
import { exportPlan, isUsersWork, refuseOverwrites } from "./plan.ts";
import { hasFlag, statedHash } from "./stamp.ts";
import { TARGETS } from "./target-list.ts";

export interface RefreshRequest {
  scope: Scope;
  /** The agents that are being removed. */
  removed: string[];
  /** The whole export goes, with its wiring. */
  drops: boolean;
  /** Which of the files that the user edited may be lost. */
  loses: "none" | "deleted" | "all";
  /** The tool runs the project's hooks already. */
  isWired: boolean;
}

export interface Refresh {
  changes: FileChange[];
  /** As in an export. */
  scripts?: string[];
  notes: string[];
  /** Something stays out of date that the user did not make so by an edit. */
  isBehind: boolean;
}

/** What becomes of each agent's file: made again from its agent, deleted, or left as it is. */
function sorted(setup: Setup, { to, agents }: EarlierExport, { scope, removed, drops }: RefreshRequest) {
  const fileOf = (name: string) => TARGETS[to].agentFile?.(name);
  const sorts = {
    chosen: [] as Chosen[],
    gone: [] as string[],
    left: [] as string[],
    orphans: [] as string[],
  };
  for (const [file, text] of agents) {
    const namesakes = setup.agents.filter(({ name }) => fileOf(name) === file);
    const agent = namesakes.find(({ source }) => source === scope);
    if (drops || removed.some((name) => fileOf(name) === file)) sorts.gone.push(file);
    else if (agent) sorts.chosen.push({ agent, sessionGuards: !hasFlag(text, "--no-session-guards") });
    else (namesakes.length > 0 ? sorts.left : sorts.orphans).push(file);
  }
  return sorts;
}

function refreshed(setup: Setup, earlier: EarlierExport, request: RefreshRequest): Refresh {
  const { to, out, agents } = earlier;
  const { scope, drops, loses, isWired } = request;
  const { chosen, gone, left, orphans } = sorted(setup, earlier, request);
  const shown = (path: string) => shownPath(setup.dir, path);
  // A plugin's agents share their wiring, so it is made whole or not at all.
  const [stranger] = to === "plugin" ? [...left, ...orphans] : [];
  if (stranger)
    throw new UserError("unknown-agent", `${stranger} is of no ${scope} agent.`, "Export it again.");

  const sessionGuards = !drops && (isWired || chosen.some((one) => one.sessionGuards));
  const convert = (some: Chosen[]) => convertAgents(setup, { to, out, scope }, some, { gone, sessionGuards });
  const all = convert(chosen);
  const wider = all.agents.filter(
    ({ original, gains }) =>
      gains.length > 0 &&
      !hasFlag(agents.get(TARGETS[to].agentFile?.(original.agent.name) ?? "") ?? "", "--force"),
  );
  const held = chosen.filter(({ agent }) => !wider.some(({ original }) => original.agent === agent));
  const result = wider.length > 0 ? convert(held) : all;
  const { changes } = exportPlan(result, out, true);
  const mayGo = ({ after }: FileChange) => loses === "all" || (loses === "deleted" && after === null);
  const edited = changes.filter((change) => isUsersWork(result, change) && !mayGo(change));
  if (drops || to === "plugin") refuseOverwrites(edited);
  const differs = ({ before, after }: FileChange) => statedHash(before ?? "") !== statedHash(after ?? "");
  return {
    changes: changes.filter((change) => !edited.includes(change)),
    scripts: result.scripts,
    isBehind: wider.length > 0,
    notes: [
      ...edited.filter(differs).map(({ path }) => `${shown(path)} was edited, and is kept as it is.`),
      ...orphans.map(
        (file) =>
          `${shown(join(out, file))} is the export of an agent that is gone. Delete it, then run create-agent update.`,
      ),
      ...wider.map(
        ({ original, gains }) =>
          `The export of ${original.agent.name} to ${to} is kept as it is, since it would gain ${gains.join("; ")}. Export it again with --force, or delete it.`,
      ),
      ...(result.scripts?.length && !isWired ? result.notes : []),
    ],
  };
}

/** Brings an earlier export in line with the agents. One that cannot be made again is left, with a note. */
export function refreshExport(setup: Setup, earlier: EarlierExport, request: RefreshRequest): Refresh {
  try {
    return refreshed(setup, earlier, request);
  } catch (error) {
    if (!(error instanceof UserError) || request.drops) throw error;
    const [place, cause] = [shownPath(setup.dir, earlier.out), error.message.replace(/\s*\n\s*/g, " ")];
    // A plugin that the user edited, or filled from elsewhere, is theirs to keep up.
    const isBehind = !["edited", "unknown-agent"].includes(error.code);
    return { changes: [], isBehind, notes: [`The export in ${place} was not brought up to date. ${cause}`] };
  }
}
