import { isDeepStrictEqual } from "node:util";
import type { Agent } from "../../client/agent.ts";
import type { AgentFields } from "../../client/fields.ts";
import { grantedTools } from "../../client/granted-tools.ts";
import { unheldTools } from "../../client/write-access.ts";
import { listOf } from "../../hooks/shared/kit-hook.ts";
import { claimOf } from "../../inspect/read-only-claim.ts";
import { bothShells, matchersIn } from "../both-shells.ts";
import type { AgentAnswers } from "../items/agent.ts";
import type { Policy } from "../items/item.ts";
import { adviceOn } from "./advice.ts";
import type { Change, FieldChanges, Guards } from "./change.ts";
import { FAMILIES, has } from "./families.ts";
import { hold } from "./hold.ts";
import { assertOnePolicyEach, type Rule, readRule } from "./patterns.ts";
import { badFlag } from "./text.ts";

/** What a change is made to. */
export interface Subject extends Pick<Agent, "name" | "description" | "fields" | "prompt"> {
  hooks?: Agent["hooks"];
  /** Those of the guards that are attached to it. */
  attachedMatchers?: (string | undefined)[];
  guards: Guards;
  isFromCatalog: boolean;
}

/** A change as it is written: bare tools, and the guards that it alters. Null drops one. */
export interface Resolved {
  fields: FieldChanges;
  prompt?: string;
  guards: Record<string, Policy | null>;
  notes: string[];
}

const readRules = (entries: string[] | null | undefined, isDenial: boolean) =>
  Promise.all((entries ?? []).map((entry) => readRule(entry, isDenial)));
const namesOf = (rules: Rule[]) => [...new Set(rules.map(({ tool }) => tool))];

function guardsNote(name: string, fields: AgentFields, guards: Guards): string {
  const [hooks, unheld] = [Object.keys(guards).join(", "), unheldTools(fields, guards).join(", ")];
  return unheld
    ? `${name} has ${hooks}, but may still write through ${unheld}.`
    : `${name} is held by ${hooks}.`;
}

function fieldsAfter(
  { fields: before, hooks = [], attachedMatchers = [] }: Subject,
  change: Change,
  allowed: Rule[],
  denied: Rule[],
): AgentFields {
  const after = { ...before };
  if (change.tools !== undefined) after.tools = change.tools ? namesOf(allowed) : undefined;
  if ("memory" in change.fields) after.memory = (change.fields.memory ?? undefined) as AgentFields["memory"];
  if (change.disallowedTools) {
    // With its pattern an entry takes the whole tool away, which is right only for one that the agent lacks.
    const lacks = (tool: string) =>
      FAMILIES.some((one) => one.tools.includes(tool) && !has({ ...after, disallowedTools: [] }, one));
    const banned = namesOf(denied.filter(({ tool, patterns }) => !patterns || lacks(tool)));
    after.disallowedTools = banned.length > 0 ? banned : undefined;
  }
  const own =
    "hooks" in change.fields ? matchersIn(change.fields.hooks) : hooks.map(({ matcher }) => matcher);
  const both = bothShells(after, [...own, ...attachedMatchers]);
  if (change.tools) after.tools = both.tools;
  if (change.disallowedTools) after.disallowedTools = both.disallowedTools;
  if (change.cacheTtl !== undefined) {
    const { cacheTtl: _, ...rest } = before.experimental ?? {};
    const experimental = change.cacheTtl ? { ...rest, cacheTtl: change.cacheTtl } : rest;
    after.experimental = Object.keys(experimental).length > 0 ? experimental : undefined;
  }
  return after;
}

function writtenFields(change: Change, { tools, disallowedTools, experimental }: AgentFields): FieldChanges {
  const asField = (names?: string[]) => (names ? names.join(", ") || [] : null);
  const { hooks, ...fields } = change.fields;
  return {
    ...(change.tools !== undefined && { tools: asField(tools) }),
    ...(change.disallowedTools && { disallowedTools: asField(disallowedTools) }),
    ...fields,
    ...(change.cacheTtl !== undefined && { experimental: experimental ?? null }),
    ...(hooks !== undefined && { hooks }),
  };
}

function assertUsable(after: AgentFields, before: AgentFields, isHeld: boolean): void {
  if (grantedTools(after).refusesToStart) {
    const message = `A subagent gets none of ${after.tools?.join(", ")}, so it would refuse to start.`;
    throw badFlag(message, "Add a tool such as Read.");
  }
  if (isHeld && after.tools?.includes("REPL") && !before.tools?.includes("REPL"))
    throw badFlag("REPL runs code that no guard sees.", "Leave it out of --tools.");
}

function alteredGuards(before: Guards, after: Guards): Resolved["guards"] {
  const hooks = Object.keys({ ...before, ...after });
  const altered = hooks.filter((hook) => !isDeepStrictEqual(before[hook], after[hook]));
  return Object.fromEntries(altered.map((hook) => [hook, after[hook] ?? null]));
}

/** `others` are the agents beside it, which it may be allowed to start. */
export async function resolveChange(subject: Subject, change: Change, others: string[]): Promise<Resolved> {
  const [allowed, denied] = [
    await readRules(change.tools, false),
    await readRules(change.disallowedTools, true),
  ];
  assertOnePolicyEach(allowed);
  const [before, guards] = [subject.fields, { ...subject.guards }];
  const after = fieldsAfter(subject, change, allowed, denied);
  const given = change.fields.description as string | undefined;
  const notes = adviceOn(change, after);
  const { addGuards, dropGuards, prompt } = change;
  const touchesAccess =
    change.tools !== undefined || change.disallowedTools || "memory" in change.fields || addGuards.length > 0;
  if (touchesAccess) {
    const description = given ?? subject.description;
    const saysReadOnly = claimOf({
      ...subject,
      description,
      fields: after,
      prompt: () => prompt ?? subject.prompt(),
    });
    const isHeld = subject.isFromCatalog || Object.keys(guards).length > 0 || Boolean(saysReadOnly);
    assertUsable(after, before, isHeld);
    const siblings = others.filter((name) => name !== subject.name && name !== "fork").sort();
    hold({ before, after, guards, allowed, denied, addGuards, dropGuards, isHeld, others: siblings, notes });
    const { mcpServers = after.mcpServers } = change.fields as AgentFields;
    if (Object.keys(guards).length > 0)
      notes.unshift(guardsNote(subject.name, { ...after, mcpServers }, guards));
  } else for (const hook of dropGuards) delete guards[hook];
  return {
    fields: writtenFields(change, after),
    prompt,
    guards: alteredGuards(subject.guards, guards),
    notes,
  };
}

/** The answers from which `update` renders the changed agent. Of `requires`, those that it may still start are kept. */
export function answersAfter(answers: AgentAnswers, change: Resolved, requires: string[] = []): AgentAnswers {
  const table = <T>(entries: Record<string, T>) => {
    const kept = Object.entries(entries).filter(([, value]) => answers.template || value !== null);
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  const replaces = [...new Set([...(answers.replaces ?? []), ...Object.keys(change.guards)])];
  const delegation = change.guards["limit-delegation"];
  return {
    ...answers,
    fields: table({ ...answers.fields, ...change.fields }),
    prompt: change.prompt ?? answers.prompt,
    guards: table({ ...answers.guards, ...change.guards }),
    replaces: answers.template && replaces.length > 0 ? replaces : undefined,
    requires:
      delegation === undefined || requires.length === 0
        ? answers.requires
        : requires.filter((name) => listOf(delegation ?? {}, "allow").includes(name)),
  };
}
