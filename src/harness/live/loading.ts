import type { Agent, SkippedAgent } from "../../client/agent.ts";
import { builtInAgents } from "../../client/built-in.ts";
import { CLIENT_VERSION } from "../../client/version.ts";
import { pathFrom } from "../../core/paths.ts";
import { intendedName, type Original } from "./original.ts";
import { type Rig, startAgents } from "./send.ts";

/** What the client made of one agent file. */
export interface Loading {
  name: string;
  /** Relative to the project, or to the user's configuration folder. */
  file: string;
  loads: boolean;
  /** Those of a background subagent, without MCP tools. Null when it did not start. */
  tools: string[] | null;
  /** Why it cannot be used. */
  problem?: string;
  /** Why it was not started, where that is no fault. */
  note?: string;
}

export async function observeLoading(rig: Rig, { dir, agents, skipped }: Original): Promise<Loading[]> {
  const names = agents
    .filter(({ active, fields }) => active && fields.isolation !== "remote")
    .map(({ name }) => name);
  const { loaded, started } = await startAgents(rig, names);
  const ofAgent = ({ name, file = "", disabledBy, grant, fields }: Agent): Loading => {
    const { tools = null, said = "" } = started.get(name) ?? {};
    const found = {
      name,
      file: pathFrom(dir, file),
      loads: loaded.has(name),
      tools,
    };
    if (tools) return found;
    if (disabledBy) return { ...found, note: `switched off by ${disabledBy}` };
    if (!found.loads) return { ...found, problem: "the client skips the file" };
    if (fields.isolation === "remote") return { ...found, note: "it runs on a remote machine" };
    if (grant.tools.length === 0 && grant.mcp.length > 0)
      return { ...found, note: "it needs an MCP server, and none was started" };
    return { ...found, problem: said.split("\n")[0] || "the client gave no reason" };
  };
  const ofSkipped = (agent: SkippedAgent): Loading => {
    const name = intendedName(agent) ?? "";
    const found = { name, file: pathFrom(dir, agent.file), tools: null };
    return loaded.has(name) &&
      !names.includes(name) &&
      !builtInAgents().some((builtIn) => builtIn.name === name)
      ? {
          ...found,
          loads: true,
          note: `this client loads it, but ${CLIENT_VERSION} does not: ${agent.reason.message}`,
        }
      : { ...found, loads: false, problem: agent.reason.message };
  };
  return [...agents.map(ofAgent), ...skipped.map(ofSkipped)];
}
