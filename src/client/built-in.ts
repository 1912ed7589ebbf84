import type { Agent } from "./agent.ts";
import type { AgentFields } from "./fields.ts";
import { grantedTools } from "./granted-tools.ts";

const NO_EDITS = { disallowedTools: ["Agent", "Edit", "Write", "NotebookEdit"] };

const BUILT_IN: [name: string, description: string, fields: AgentFields][] = [
  ["claude", "Takes any task that no other agent fits.", {}],
  ["Explore", "Searches the code and reports what it found.", NO_EDITS],
  ["general-purpose", "Researches and carries out tasks of several steps.", {}],
  ["Plan", "Studies the code and returns a plan.", NO_EDITS],
  ["statusline-setup", "Sets up the status line.", { tools: ["Read", "Edit"], model: "sonnet" }],
];

/** An agent that has no file. */
export function filelessAgent(
  known: Pick<Agent, "name" | "description" | "source" | "fields"> & Partial<Agent>,
): Agent {
  return {
    grant: grantedTools(known.fields),
    hooks: [],
    ignored: [],
    lineOf: () => 1,
    prompt: () => "",
    active: true,
    ...known,
  };
}

export function builtInAgents(): Agent[] {
  return BUILT_IN.map(([name, description, fields]) =>
    filelessAgent({ name, description, fields, source: "built-in" }),
  );
}

export const NO_BUILT_INS = "CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS";

const isOn = (value: string | undefined) => /^(1|true|yes|on)$/i.test(value?.trim() ?? "");

/** The environment variable that switches this built-in agent off, if one does. */
export function builtInSwitch(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const switches = [NO_BUILT_INS];
  if (name === "Explore" || name === "Plan") switches.push("CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS");
  return switches.find((variable) => isOn(env[variable]));
}
