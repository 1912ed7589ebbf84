import { UserError } from "../../core/errors.ts";
import { yamlText } from "../../core/frontmatter-text.ts";
import { kitHook, policyFault } from "../../hooks/kit.ts";
import type { Case } from "../../hooks/shared/kit-hook.ts";
import { extendPolicy } from "../merge/policy.ts";
import type { Stack } from "../stack/detect.ts";
import { fileSafe, type HookUse, type Item, type Policy } from "./item.ts";

export const CASES_HEADING =
  "# Run with create-agent test. No command here is ever executed. Add your own cases at the end.\n";

export function casePath(hook: string, agent: string | undefined): string {
  const owner = agent === undefined ? "" : `.${fileSafe(agent)}`;
  return `hooks/${hook}${owner}.test.yaml`;
}

/** The case file of a hook on one agent, or on the session. */
export function caseFile(
  hook: string,
  { agent, event }: Pick<HookUse, "agent" | "event">,
  cases: Case[],
): Item["files"][number] {
  const content = {
    version: 1,
    // Other hooks of the repo may answer otherwise, or do real work such as running its tests.
    hook,
    agent: agent?.name,
    event: event === "PreToolUse" ? undefined : event,
    cases,
  };
  return { path: casePath(hook, agent?.name), text: CASES_HEADING + yamlText(content) };
}

/** A hook of the kit with its policy and cases, for an item to hold. */
export function kitUse(
  name: string,
  extra: Policy,
  stack: Stack,
  agent?: HookUse["agent"],
  moreCases: Case[] = [],
) {
  const { event, matcher, timeout, guard, ...hook } = kitHook(name);
  const policy = extendPolicy(hook.policy(stack), extra);
  const fault = policyFault(name, JSON.stringify({ default: policy }));
  if (fault) {
    const message = `That is no policy for ${name}: ${fault.replace(/^default\b\.?/, "").trim()}.`;
    throw new UserError("invalid-policy", message, `docs/hooks/${name}.md gives its keys.`);
  }
  const use: HookUse = {
    script: `${name}.cjs`,
    runner: "node",
    guard,
    event,
    matcher: hook.matcherFor?.(policy) ?? matcher,
    timeout,
    agent,
    policy,
  };
  return { use, cases: () => caseFile(name, use, [...moreCases, ...hook.cases(policy, agent?.name)]) };
}
