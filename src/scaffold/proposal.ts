import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "../core/plan.ts";
import { catalogRequests, planAgents } from "./add-agents.ts";
import { hookItem } from "./add-hook.ts";
import { ruleItem } from "./add-rule.ts";
import { READY_MADE } from "./house-rules/ready-made/index.ts";
import type { Install } from "./install.ts";
import { type Context, installContext } from "./items/context.ts";
import { agentPath } from "./items/item.ts";
import { rulePath } from "./items/rule.ts";
import { presentNames } from "./present-agents.ts";

export interface Suggestion {
  name: string;
  reason: string;
}

export interface Proposal {
  context: Context;
  agents: Suggestion[];
  /** Agents that suit the repo, but that few want from the start. */
  offered: Suggestion[];
  /** They affect the whole session, so they are only offered. */
  hooks: Suggestion[];
  rules: Suggestion[];
  /** The agents that are here already. */
  present: string[];
}

/** Why the repo would want it; nothing if it would not. */
type Reason = (context: Context) => string | false | undefined;

const inProject = ({ target }: Context, ...paths: string[]) =>
  target.scope === "project" && paths.some((path) => existsSync(join(target.projectDir, path)));

const AGENTS: Record<string, Reason> = {
  "code-reviewer": () => "every change gains from a second reader",
  "test-writer": ({ stack }) => stack.commands.test[0] && `tests run with ${stack.commands.test[0]}`,
  verification({ stack: { commands } }) {
    const check = commands.lint[0] ?? commands.build[0];
    return check && `there is a check to pass: ${check}`;
  },
  "docs-writer": (context) => inProject(context, "docs", "doc") && "there is a docs folder to keep true",
};

const OFFERED: Record<string, Reason> = {
  refuter: () => "tests a claim before you rely on it",
  "db-reader": ({ stack }) => stack.databases.length > 0 && `the repo uses ${stack.databases.join(" and ")}`,
  "dep-auditor": ({ stack }) =>
    stack.commands.audit[0] && `dependencies can be audited with ${stack.commands.audit[0]}`,
};

const HOOKS: Record<string, Reason> = {
  "protect-secrets": (context) =>
    inProject(context, ".env", ".env.local") ? "there is a .env file" : "keeps tools off keys and .env files",
  "block-destructive": () => "stops force pushes, hard resets and the like",
  "format-on-edit": ({ stack }) =>
    stack.formatters[0] &&
    `formats with ${stack.formatters[0].command.filter((word) => !word.startsWith("-")).join(" ")}`,
  "verify-before-stop": ({ stack }) =>
    stack.testsForHooks[0] && `no stopping while ${stack.testsForHooks[0]} fails`,
};

const RULES = Object.fromEntries([...READY_MADE].map(([name, { suits }]) => [name, suits]));

export async function propose(install: Install): Promise<Proposal> {
  const context = installContext(install);
  const present = await presentNames(install);
  const suggest = (table: Record<string, Reason>, isHere: (name: string) => unknown) =>
    Object.entries(table).flatMap(([name, why]) => {
      const reason = !isHere(name) && why(context);
      return reason ? [{ name, reason }] : [];
    });
  const isPresent = (name: string) => present.includes(name) || install.exists(agentPath(name));
  return {
    context,
    agents: suggest(AGENTS, isPresent),
    offered: suggest(OFFERED, isPresent),
    hooks: suggest(HOOKS, (name) => install.find("hook", name)),
    rules: suggest(RULES, (name) => install.exists(rulePath(name))),
    present,
  };
}

/** Catalog agents, and kit hooks and ready-made rules for the whole session, in one plan. */
export async function planChoice(
  install: Install,
  agents: string[],
  hooks: string[],
  rules: string[] = [],
): Promise<Plan> {
  const requests = catalogRequests(install, agents);
  const missing = hooks.filter((hook) => !install.find("hook", hook));
  const also = missing.map((hook) => hookItem(install, { hook }));
  for (const name of rules) if (!install.find("rule", name)) also.push(await ruleItem(install, name, {}));
  return planAgents(install, requests, { also, runsCases: true });
}

export const SESSION_HOOKS = Object.keys(HOOKS);
