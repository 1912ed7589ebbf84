// Two guards can be said in OpenCode's own permission rules.

import { dirname, parse } from "node:path";
import { errorMessage } from "../../core/errors.ts";
import { gitRoot } from "../../core/paths.ts";
import { DELEGATION_POLICY } from "../../hooks/limit-delegation/policy.ts";
import type { PolicyFields } from "../../hooks/runtime/fields.ts";
import { loadPolicies } from "../../hooks/runtime/policy.ts";
import { OTHER_TOOLS_PATHS } from "../../hooks/shared/other-tools.ts";
import { WRITE_SCOPE_POLICY } from "../../hooks/write-scope/policy.ts";
import type { AgentHook } from "../hooks.ts";
import { childrenEscape, type Limit, type Original } from "../original.ts";
import type { Loss } from "../target.ts";
import { unusable } from "../unusable.ts";
import { coveringRules, grantingRules, type Rule, ruleMap } from "./wildcards.ts";

interface CarriedGuard {
  key: string;
  rules: Map<string, string>;
  lost: Loss[];
}

/** What defines the agents and their limits, in any tool, is never an agent's to change. */
const RESERVED = [".claude", ".git", ...OTHER_TOOLS_PATHS];

/** The kit's hook of this name, if it is the one limit among `limits`. */
function soleGuard(limits: Limit[], name: string): AgentHook | undefined {
  const [by, ...others] = new Set(limits.map((limit) => limit.by));
  return others.length === 0 && typeof by === "object" && by.wiring?.hook === name ? by : undefined;
}

/** Undefined unless exactly one policy holds the agent. */
function policyOf<P>(
  { script, attachment }: AgentHook,
  policy: PolicyFields<P>,
  { agent }: Original,
): P | undefined {
  if (!script) return undefined;
  const hook = { name: parse(script).name, folder: dirname(script), policy };
  const own = attachment?.agent === undefined ? undefined : attachment;
  try {
    const [only, ...others] = loadPolicies(hook, agent.name, { own, session: Boolean(attachment) && !own });
    return others.length === 0 ? only?.policy : undefined;
  } catch (error) {
    throw unusable("invalid-policy", errorMessage(error));
  }
}

/** OpenCode's paths start at the top of the repo, and a policy's at the folder that holds `.claude`. */
function startsAtTop({ script = "", wiring }: AgentHook): boolean {
  const project = dirname(dirname(dirname(script)));
  return wiring?.scope !== "project" || (gitRoot(project) ?? project) === project;
}

export function editRules(original: Original): CarriedGuard | undefined {
  const editors = ["Write", "Edit"];
  const guard = soleGuard(
    // block-destructive only keeps the file tools off what RESERVED names.
    editors
      .flatMap((tool) => original.tools.get(tool) ?? [])
      .filter(({ by }) => typeof by === "string" || by.wiring?.hook !== "block-destructive"),
    "write-scope",
  );
  if (!guard || !startsAtTop(guard) || editors.some((tool) => original.denied.includes(tool)))
    return undefined;
  const { allow = [], deny = [] } = policyOf(guard, WRITE_SCOPE_POLICY, original) ?? {};
  const granted = allow.map(grantingRules).filter((rules) => rules !== undefined);
  const refused = [...deny, ...RESERVED].map(coveringRules);
  if (granted.length === 0 || refused.includes(undefined)) return undefined;
  // What one glob takes back must not undo another that grants it outright.
  const takesBack = (rules: Rule[]) => Number(rules.some(([, action]) => action === "deny"));
  granted.sort((a, b) => takesBack(b) - takesBack(a));
  return {
    key: "edit",
    rules: ruleMap([
      ["*", "deny"],
      ...granted.flat(),
      ...refused.flatMap((rules) => rules ?? []),
      ["../*", "deny"],
    ]),
    lost: [
      {
        field: "write-scope",
        reason: "became edit rules, which do not see through links, so each edit asks first",
      },
      ...allow.flatMap((glob) =>
        grantingRules(glob) ? [] : { field: glob, reason: "left out of the edit rules" },
      ),
    ],
  };
}

export function taskRules(original: Original, names: Map<string, string>): CarriedGuard | undefined {
  const limits = original.tools.get("Agent");
  const guard = limits && soleGuard(limits, "limit-delegation");
  if (!limits || (limits.length > 0 && !guard) || childrenEscape(original, names)) return undefined;
  const named = guard ? (policyOf(guard, DELEGATION_POLICY, original)?.allow ?? []) : original.delegates;
  const allowed = named?.filter((name) => original.delegates?.includes(name) ?? true);
  if (!allowed) return undefined;
  return {
    key: "task",
    rules: ruleMap([
      ["*", "deny"],
      ...allowed.flatMap((name) => names.get(name) ?? []).map((name): Rule => [name, "allow"]),
    ]),
    lost: allowed.flatMap((name) =>
      names.has(name) ? [] : { field: `Agent(${name})`, reason: "not in this export" },
    ),
  };
}
