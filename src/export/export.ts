import { loadSetup } from "../client/load.ts";
import type { Scope } from "../scaffold/target.ts";
import { readOriginal, refuseBrokenSettings } from "./original.ts";
import { refuseGains } from "./plan.ts";
import { selectAgents } from "./select.ts";
import type { Export } from "./target.ts";
import { TARGETS, type TargetName } from "./target-list.ts";

export interface ExportRequest {
  dir: string;
  to: TargetName;
  /** Absolute, or empty for an export that is printed. */
  out: string;
  names: string[];
  scope: Scope;
  /** As for `claude --agents`. */
  agentsJson?: string;
  /** False leaves the guards and deny rules of the whole session out of account. */
  sessionGuards?: boolean;
  force?: boolean;
}

/** Reads the agents and converts them. Writes nothing. */
export async function exportAgents(request: ExportRequest): Promise<Export> {
  const { dir, to, out, names, scope, agentsJson, force } = request;
  const setup = await loadSetup({ dir, agentsJson });
  const agents = selectAgents(setup, names, scope);
  refuseBrokenSettings(setup, agents);
  const originals = agents.map((agent) => readOriginal(setup, agent, request));
  const result = TARGETS[to].convert(originals, out);
  if (!force) refuseGains(result.agents, TARGETS[to].title);
  return result;
}
