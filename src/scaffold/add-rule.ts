import { parse } from "valibot";
import type { Plan } from "../core/plan.ts";
import { assertSafeName } from "../core/safe-name.ts";
import { planAgents } from "./add-agents.ts";
import { RULE_ANSWERS, type RuleAnswers } from "./house-rules/answers.ts";
import type { Install } from "./install.ts";
import { installContext } from "./items/context.ts";
import type { Rendered } from "./items/item.ts";
import { answersOf } from "./items/renderers.ts";
import { renderRule, rulePath } from "./items/rule.ts";
import { agentNamed, presentAgents } from "./present-agents.ts";

export interface RuleRequest extends Omit<RuleAnswers, "agents"> {
  rule: string;
  /** The whole session, if absent. */
  agent?: string[];
}

/** The item for a rule, with what to tell the user. */
export async function ruleItem(install: Install, name: string, answers: RuleAnswers): Promise<Rendered> {
  const context = installContext(install);
  const { item } = await renderRule(name, answers, context);
  const held = answers.agents?.map((agent) => agent.name).join(", ") ?? "the whole session";
  const exact = answers.command?.find((pattern) => !pattern.endsWith(" *"));
  const test = `create-agent test${context.target.scope === "user" ? " --scope user" : ""}`;
  return {
    item,
    notes: [
      `${name} holds ${held}. It is in ${install.shown(rulePath(name))}, and ${test} runs its examples.`,
      ...(exact ? [`"${exact}" matches only with no further arguments. End it in " *" to match any.`] : []),
    ],
  };
}

export async function planRule(install: Install, request: RuleRequest): Promise<Plan> {
  const { rule: name, agent, ...flags } = request;
  assertSafeName(name, "rule");
  const present = agent ? await presentAgents(install) : [];
  const found = agent && [...new Set(agent.map((typed) => agentNamed(install, typed, present)))];
  const agents = found?.map((each) => ({ name: each.name, file: install.relative(each.file ?? "") }));
  const given = parse(RULE_ANSWERS, JSON.parse(JSON.stringify({ ...flags, agents })));
  const earlier = install.find("rule", name);
  // Flags change what they name, and leave the rest as it was.
  const answers = { ...(earlier && answersOf(install, earlier, RULE_ANSWERS)), ...given };
  const rendered = await ruleItem(install, name, answers);
  if (given.stops ?? given.passes) {
    const { assertExamplesHold } = await import("./house-rules/examples.ts");
    await assertExamplesHold(JSON.parse(rendered.item.files[0]?.text ?? ""), given, installContext(install));
  }
  return planAgents(install, [], { also: [rendered] });
}
