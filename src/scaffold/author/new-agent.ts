import { isDeepStrictEqual } from "node:util";
import { ownFields } from "../../client/start-check.ts";
import { parseToolRule } from "../../client/tools.ts";
import { UsageError, UserError } from "../../core/errors.ts";
import { fileNamed, forceable } from "../../core/force.ts";
import type { Plan } from "../../core/plan.ts";
import { assertSafeName } from "../../core/safe-name.ts";
import { planAgents } from "../add-agents.ts";
import { shareRules } from "../house-rules/after-copy.ts";
import { RULE_ANSWERS } from "../house-rules/answers.ts";
import type { Install } from "../install.ts";
import { type AgentAnswers, renderAgent } from "../items/agent.ts";
import { installContext } from "../items/context.ts";
import { findHookItem, HOOK_ANSWERS, renderHook } from "../items/hook.ts";
import { agentPath } from "../items/item.ts";
import { answersOf } from "../items/renderers.ts";
import { renderRule } from "../items/rule.ts";
import { presentNames } from "../present-agents.ts";
import type { Change } from "./change.ts";
import { FAMILIES } from "./families.ts";
import { answersAfter, resolveChange, type Subject } from "./resolve.ts";
import { refuseSecrets } from "./secrets.ts";
import { findSource, type Source } from "./source.ts";
import { renderedSubject } from "./subject.ts";
import { skeleton } from "./text.ts";
import { isToolName } from "./tool-list.ts";

export interface NewAgent {
  name: string;
  change: Change;
  from?: string;
}

/** What a new agent is before its flags are applied. */
interface Start {
  answers: AgentAnswers;
  subject: Subject;
  change: Change;
  requires?: string[];
  source?: Source;
}

const DEFAULT_TOOLS = ["Read", "Grep", "Glob"];

function fromNothing({ name, change }: NewAgent): Start {
  const { description } = change.fields;
  if (typeof description !== "string")
    throw new UsageError(
      "usage",
      "--description is missing.",
      "Say what the agent does, and when to use it.",
    );
  const prompt = skeleton(description);
  return {
    answers: { prompt },
    subject: {
      name,
      description,
      fields: { tools: [] },
      prompt: () => prompt,
      guards: {},
      isFromCatalog: false,
    },
    change: { ...change, tools: change.tools === undefined ? DEFAULT_TOOLS : change.tools },
  };
}

/** The source's tools, if some entry does not do what it says: a pattern gets its guard, and a dead name goes. */
function repairedTools({ agent, guards }: Source): string[] | undefined {
  const isEnforced = (tool: string) =>
    FAMILIES.some((one) => one.tools.includes(tool) && guards[one.guards[0]]);
  const { tools = [] } = agent.fields;
  const rules = tools.map((entry) => ({ entry, ...parseToolRule(entry) }));
  const isSound = rules.every(
    ({ tool, pattern }) => isToolName(tool) && (!pattern || (tool === "Agent" && isEnforced(tool))),
  );
  if (agent.grant.all || isSound) return undefined;
  return rules
    .filter(({ tool }) => isToolName(tool))
    .map(({ entry, tool }) => (isEnforced(tool) ? tool : entry));
}

function fromAgent(install: Install, { name, change }: NewAgent, source: Source): Start {
  const { agent, fields, guards, losses } = source;
  if (losses.length > 0 && !install.force.has("copy")) {
    const refusal = new UserError(
      "refused",
      `A copy would not be held as ${agent.name} is: ${[...new Set(losses)].join("; ")}.`,
      "Nothing was written. Pass --force to copy it all the same, then wire that hook for the copy.",
    );
    throw forceable(refusal, "copy");
  }
  const isFromCatalog = Boolean(install.find("agent", agent.name)?.answers.template);
  return {
    answers: { fields, guards, prompt: agent.prompt() },
    subject: { ...agent, fields: ownFields(agent.fields), name, guards, isFromCatalog },
    change: { ...change, tools: change.tools === undefined ? repairedTools(source) : change.tools },
    source,
  };
}

async function startOf(install: Install, request: NewAgent): Promise<Start> {
  const { name, from, change } = request;
  if (from === undefined) return fromNothing(request);
  const source = await findSource(install, from, name);
  if ("agent" in source) return fromAgent(install, request, source);
  const answers = { template: source.name };
  const { item } = await renderAgent(name, answers, installContext(install));
  return { answers, subject: await renderedSubject(item), change, requires: item.requires };
}

/** The same command again changes nothing, and another one must not replace the agent unasked. */
function refuseToReplace(install: Install, name: string, answers: AgentAnswers): void {
  const known = install.find("agent", name)?.answers;
  const withoutBranch = (value: object) => JSON.parse(JSON.stringify({ ...value, branch: undefined }));
  if (
    !known ||
    !install.exists(agentPath(name)) ||
    isDeepStrictEqual(withoutBranch(known), withoutBranch(answers))
  )
    return;
  const refusal = new UserError(
    "refused",
    `There is already an agent named ${name}.`,
    `Nothing was written. Change it with create-agent edit ${name}, or pass --force to replace it.`,
  );
  throw forceable(refusal, fileNamed(agentPath(name)));
}

function copiedHooks(install: Install, name: string, source: Source | undefined) {
  const items = [...new Set(source?.customHooks)].flatMap(
    (hook) => findHookItem(install, hook, source?.agent.name) ?? [],
  );
  const agent = { name, file: agentPath(name) };
  return items.map((item) =>
    renderHook({ ...answersOf(install, item, HOOK_ANSWERS), agent }, installContext(install), install),
  );
}

function sharedRules(install: Install, name: string, source: Source | undefined) {
  const items = source ? shareRules(install, source.agent.name, { name, file: agentPath(name) }) : [];
  return Promise.all(
    items.map((item) =>
      renderRule(item.name, answersOf(install, item, RULE_ANSWERS), installContext(install)),
    ),
  );
}

export async function planNewAgent(install: Install, request: NewAgent): Promise<Plan> {
  const { name } = request;
  assertSafeName(name, "agent");
  const start = await startOf(install, request);
  const others = await presentNames(install);
  const resolved = await resolveChange(start.subject, start.change, others);
  const answers = answersAfter(start.answers, resolved, start.requires);
  refuseSecrets(install, answers, start.source?.agent.file);
  if (!install.force.has(fileNamed(agentPath(name)))) refuseToReplace(install, name, answers);
  const plan = await planAgents(install, [{ name, answers }], {
    // Left from an agent of this name, such a hook would widen the new policy with its own.
    drop: Object.keys(answers.guards ?? {}).flatMap((hook) => findHookItem(install, hook, name) ?? []),
    also: [...copiedHooks(install, name, start.source), ...(await sharedRules(install, name, start.source))],
  });
  if (request.from === undefined && request.change.prompt === undefined)
    resolved.notes.push(`Its prompt is a skeleton: fill it in at ${install.shown(agentPath(name))}.`);
  return { ...plan, notes: [...resolved.notes, ...plan.notes] };
}
