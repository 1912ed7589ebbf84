import type { Agent } from "../client/agent.ts";
import { parseToolRule, splitToolList } from "../client/tools.ts";
import { UsageError, UserError } from "../core/errors.ts";
import type { Plan } from "../core/plan.ts";
import { KIT } from "../hooks/kit.ts";
import { shippedPaths } from "../hooks/shipped/files.ts";
import { planAgents } from "./add-agents.ts";
import { SQL_GUARD, withServersOf } from "./author/hold-sql.ts";
import type { Install } from "./install.ts";
import { AGENT_ANSWERS } from "./items/agent.ts";
import { installContext } from "./items/context.ts";
import type { CustomHook } from "./items/custom-hook.ts";
import { anyItemOf, findHookItem, HOOK_ANSWERS, type HookAnswers, renderHook } from "./items/hook.ts";
import type { Policy, Rendered } from "./items/item.ts";
import { answersOf } from "./items/renderers.ts";
import { extendPolicy } from "./merge/policy.ts";
import { agentNamed, presentAgents } from "./present-agents.ts";
import { attachmentFile } from "./sync/attachments.ts";
import { policyPath } from "./sync/policies.ts";

export interface HookRequest {
  hook: string;
  /** The whole session, if absent. */
  agent?: string;
  policy?: Policy;
  /** Starts a hook of the user's own. */
  custom?: CustomHook;
}

/** With nothing to allow, these two would stop all work. So they start wide. */
function startingPolicy(hook: string, agent: Agent | undefined, present: Agent[]): Policy | undefined {
  if (hook === "write-scope") return { allow: ["**"] };
  if (hook !== "limit-delegation") return undefined;
  const rules = (agent?.fields.tools ?? []).map(parseToolRule).filter(({ tool }) => tool === "Agent");
  const listed = rules.flatMap(({ pattern }) => splitToolList(pattern));
  return {
    allow:
      listed.length > 0
        ? listed
        : present
            .filter((other) => other !== agent)
            .map(({ name }) => name)
            .sort(),
  };
}

function customOf(install: Install, { hook, custom }: HookRequest): CustomHook | undefined {
  const sibling = anyItemOf(install, hook);
  const known = sibling && answersOf(install, sibling, HOOK_ANSWERS).custom;
  // An export would write its adapter, such as codex.cjs, over a script of that name.
  const clashes = !known && custom?.language === "node" && shippedPaths().has(`${hook}.cjs`);
  if (clashes || (custom && (KIT.has(hook) || ["zx", "dispatch", "hook-api"].includes(hook)))) {
    throw new UsageError(
      "name-taken",
      `The kit has a script named ${hook}.`,
      "Choose another name, or leave out --new.",
    );
  }
  if (custom && known && JSON.stringify(custom) !== JSON.stringify(known)) {
    const message = `${hook} is already a ${known.language} hook on ${known.event}.`;
    throw new UserError(
      "name-taken",
      message,
      `Choose another name, or first run create-agent remove ${hook}.`,
    );
  }
  return custom ?? known;
}

function hookNotes(install: Install, { item }: Rendered, { hook, agent }: HookAnswers): string[] {
  const [{ script = "", policy } = {}] = item.hooks;
  const holds = `${hook} is on ${agent?.name ?? "the whole session"}.`;
  if (!policy) return [`${holds} Write your rule in ${install.shown(`hooks/${script}`)}.`];
  const empty = ["formatters", "commands"].find(
    (key) => Array.isArray(policy[key]) && policy[key].length === 0,
  );
  const file = install.shown(agent ? attachmentFile(script, agent.name) : policyPath(script));
  return [
    empty
      ? `${holds} It does nothing yet: fill in "${empty}" in ${file}.`
      : `${holds} Its policy is in ${file}.`,
  ];
}

/** The item for a hook, with what to tell the user. */
export function hookItem(install: Install, answers: HookAnswers): Rendered {
  const rendered = renderHook(answers, installContext(install), install);
  return { ...rendered, notes: hookNotes(install, rendered, answers) };
}

export async function planHook(install: Install, request: HookRequest): Promise<Plan> {
  const { hook } = request;
  const present = await presentAgents(install);
  const found = request.agent === undefined ? undefined : agentNamed(install, request.agent, present);
  const agent = found && { name: found.name, file: install.relative(found.file ?? "") };

  const fitted = (policy: Policy) =>
    found && hook === SQL_GUARD ? withServersOf(found.fields, policy) : policy;

  const owner = agent && install.find("agent", agent.name);
  if (owner?.hooks.some(({ script }) => script === `${hook}.cjs`) && !request.custom) {
    const answers = answersOf(install, owner, AGENT_ANSWERS);
    const policy = fitted(extendPolicy(answers.guards?.[hook] ?? {}, request.policy ?? {}));
    const guards = Object.keys(policy).length > 0 && { ...answers.guards, [hook]: policy };
    return planAgents(install, [{ name: owner.name, answers: { ...answers, ...(guards && { guards }) } }], {
      mode: "update",
    });
  }

  const custom = customOf(install, request);
  if (agent && (custom?.event === "UserPromptSubmit" || custom?.event === "SessionStart")) {
    throw new UsageError("usage", `${custom.event} never fires for a subagent.`, "Leave out --agent.");
  }
  if (agent && custom?.event === "SubagentStop") {
    const message = "On an agent, Stop is the event that fires both as a subagent and under claude --agent.";
    throw new UsageError("usage", message, "Pass --event Stop.");
  }
  const earlier = findHookItem(install, hook, agent?.name);
  const kept = earlier && answersOf(install, earlier, HOOK_ANSWERS).policy;
  const policy = fitted(
    kept
      ? extendPolicy(kept, request.policy ?? {})
      : { ...startingPolicy(hook, found, present), ...request.policy },
  );
  const answers = { hook, agent, custom, policy: Object.keys(policy).length > 0 ? policy : undefined };
  return planAgents(install, [], { also: [hookItem(install, answers)] });
}
