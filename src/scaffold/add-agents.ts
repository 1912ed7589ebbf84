import type { Agent } from "../client/agent.ts";
import { UserError } from "../core/errors.ts";
import { fileNamed, forceable } from "../core/force.ts";
import type { Plan } from "../core/plan.ts";
import { Catalog } from "./catalog.ts";
import type { Install } from "./install.ts";
import { type AgentAnswers, renderAgent } from "./items/agent.ts";
import { installContext } from "./items/context.ts";
import { agentPath, isAgentFile, type Rendered } from "./items/item.ts";
import { type ItemRequest, planItems } from "./plan-items.ts";
import { presentAgents } from "./present-agents.ts";

export interface AgentRequest {
  name: string;
  answers: AgentAnswers;
}

interface AddOptions extends Omit<ItemRequest, "put"> {
  /** More items for the same plan. */
  also?: Rendered[];
  /** The caller goes on to run the cases. */
  runsCases?: boolean;
}

/** Requests for catalog agents. One that is here already keeps the answers that it was added with. */
export function catalogRequests(install: Install, names: string[], given: AgentAnswers = {}): AgentRequest[] {
  const catalog = new Catalog(install.target, given.templates);
  return [...new Set(names.map((typed) => catalog.nameOf(typed)))].map((name) => {
    const known = install.find("agent", name)?.answers;
    const answers = { ...(known?.template === name && known), implied: undefined, ...given, template: name };
    return { name, answers };
  });
}

function refuseNamesakes(install: Install, requests: AgentRequest[], present: Agent[]): void {
  const taken = requests
    .filter(({ name, answers }) => {
      const owner = install.lock.items.find(({ files }) =>
        files.some(({ path }) => path === agentPath(name)),
      );
      const isAnother = owner && (owner.kind !== "agent" || owner.answers.template !== answers.template);
      return isAnother && install.exists(agentPath(name)) && !install.force.has(fileNamed(agentPath(name)));
    })
    .map(({ name }) => name);
  if (taken.length > 0) {
    const message = taken.map((name) => `Another agent is already named ${name}.`).join("\n");
    const hint = "Nothing was written. Remove that one first, or pass --force to replace it.";
    throw forceable(new UserError("refused", message, hint), ...taken.map(agentPath).map(fileNamed));
  }
  const twins = present.flatMap(({ name, file = "" }) =>
    requests.some((request) => request.name === name) && file !== install.absolute(agentPath(name))
      ? `${install.shown(install.relative(file))} is already named ${name}, and Claude Code would load only one of the two.`
      : [],
  );
  if (twins.length === 0 || install.force.has("twin")) return;
  const hint = "Nothing was written. Rename that agent, or pass --force to add this one beside it.";
  throw forceable(new UserError("refused", twins.join("\n"), hint), "twin");
}

function howToCall(put: Rendered[]): string[] {
  const names = put.flatMap(({ item, isSubagent }) => (isSubagent ? [item.name] : []));
  const others = names.length > 1 ? " The others work alike." : "";
  return names
    .slice(0, 1)
    .map((name) => `In Claude Code, say "use the ${name} agent", or type @agent-${name}.${others}`);
}

const NO_STACK =
  "No known stack was found, so the prompts name no test, build or lint command. Set them with " +
  "create-agent stack, or run create-agent update once the repo has a manifest.";

function nextSteps(install: Install, put: Rendered[], runsCases?: boolean): string[] {
  const { stack } = installContext(install);
  const isProject = install.target.scope === "project";
  const test = `create-agent test${isProject ? "" : " --scope user"}`;
  const isFolderNew = !install.exists("agents") && install.changes().some(([path]) => isAgentFile(path));
  const isGuarded = install.changes().some(([path]) => path.endsWith(".test.yaml"));
  return [
    ...stack.problems,
    ...(isProject && stack.names.length === 0 && put.some(({ item }) => item.answers.template)
      ? [NO_STACK]
      : []),
    ...(isFolderNew ? ["Restart Claude Code if it is running: the agents folder is new."] : []),
    ...(isProject ? ["Commit .claude/, so that teammates and worktrees get the same."] : []),
    ...(isGuarded && !runsCases ? [`Run ${test} to see the hooks hold.`] : []),
  ];
}

/** Adds agents, with those of the catalog that they require and that are not here yet. */
export async function planAgents(
  install: Install,
  requests: AgentRequest[],
  { also = [], runsCases, ...options }: AddOptions = {},
): Promise<Plan> {
  const present = await presentAgents(install);
  refuseNamesakes(install, requests, present);
  const queue = [...requests];
  const put: Rendered[] = [];
  for (const { name, answers } of queue) {
    const rendered = await renderAgent(name, answers, installContext(install));
    put.push(rendered);
    const missing = (rendered.item.requires ?? []).filter(
      (needed) => ![...queue, ...present].some((agent) => agent.name === needed),
    );
    queue.push(...catalogRequests(install, missing, { templates: answers.templates, implied: true }));
  }
  put.push(...also);
  const plan = await planItems(install, { ...options, put });
  plan.notes.unshift(...howToCall(put));
  if (plan.changes.length > 0) plan.notes.push(...nextSteps(install, put, runsCases));
  return plan;
}
