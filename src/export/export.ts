import { basename, resolve } from "node:path";
import type { Agent } from "../client/agent.ts";
import { readAttachments } from "../client/attachments.ts";
import type { Setup } from "../client/load.ts";
import type { Scope } from "../core/scope.ts";
import { hooksFolderOf } from "./carry/carrier.ts";
import { readOriginal, refuseBrokenSettings } from "./original.ts";
import { refuseGains } from "./plan.ts";
import { refuseSecrets } from "./secrets.ts";
import { selectAgents } from "./select.ts";
import { withFlag } from "./stamp.ts";
import type { Export, HookSite } from "./target.ts";
import { TARGETS, type TargetName } from "./target-list.ts";

interface Destination {
  to: TargetName;
  /** Absolute, or empty for an export that is printed. */
  out: string;
  scope: Scope;
}

export interface ExportRequest extends Destination {
  names: string[];
  /** False leaves the guards and deny rules of the whole session out of account. */
  sessionGuards?: boolean;
  force?: boolean;
}

export interface Chosen {
  agent: Agent;
  sessionGuards?: boolean;
}

/** Another tool finds the project's hooks only from its own folder in that project. */
function hookSiteOf(
  { dir }: Setup,
  { to, out, scope }: Destination,
  sessionGuards: boolean,
): HookSite | undefined {
  if (scope !== "project" || out !== resolve(dir, TARGETS[to].location?.(scope) ?? "")) return undefined;
  const guards = readAttachments(hooksFolderOf(dir)).filter((one) => one.event === "PreToolUse");
  return { project: dir, hasSessionGuards: sessionGuards && guards.length > 0 };
}

/** Each agent's file says which flags it was exported with, so that `update` can do the same. */
export function convertAgents(
  setup: Setup,
  destination: Destination,
  chosen: Chosen[],
  { gone = [] as string[], sessionGuards = true } = {},
): Export {
  refuseBrokenSettings(
    setup,
    chosen.map(({ agent }) => agent),
  );
  const originals = chosen.map(({ agent, sessionGuards }) => readOriginal(setup, agent, { sessionGuards }));
  const site = hookSiteOf(setup, destination, sessionGuards);
  const result = TARGETS[destination.to].convert(originals, destination.out, { site, gone });
  refuseSecrets(result);
  for (const [index, { file, gains }] of result.agents.entries()) {
    if (file && gains.length > 0) file.text = withFlag(file.text, "--force");
    if (file && chosen[index]?.sessionGuards === false)
      file.text = withFlag(file.text, "--no-session-guards");
  }
  return result;
}

/** Reads the agents and converts them. Writes nothing. */
export function exportAgents(setup: Setup, request: ExportRequest): Export {
  const { to, names, scope, force, sessionGuards = true } = request;
  // The session's guards are worth exporting by themselves.
  const mayBeNone = Boolean(
    TARGETS[to].wiresHooks && hookSiteOf(setup, request, sessionGuards)?.hasSessionGuards,
  );
  const chosen = selectAgents(setup, names, scope, mayBeNone).map((agent) => ({ agent, sessionGuards }));
  const result = convertAgents(setup, request, chosen, { sessionGuards });
  if (!force) refuseGains(result.agents, TARGETS[to].title);
  const skipped = names.length > 0 ? [] : setup.skipped.filter(({ source }) => source === scope);
  const unloaded = skipped.map(
    ({ file, reason }) => `${basename(file)} does not load, so it was not exported: ${reason.message}.`,
  );
  return { ...result, notes: [...unloaded, ...result.notes] };
}
