import { hookOfScript } from "../client/wiring.ts";
import { ALIASES } from "../core/aliases.ts";
import { UserError } from "../core/errors.ts";
import { forceable } from "../core/force.ts";
import { didYouMean } from "../core/nearest.ts";
import type { Plan } from "../core/plan.ts";
import { coordinatorName } from "../inspect/chain/chain.ts";
import { RECORD_FOLDER } from "../inspect/lock/layout.ts";
import { rulesAfterRemoval } from "./house-rules/after-removal.ts";
import type { Install } from "./install.ts";
import { ITEM_KINDS, type Item } from "./items/item.ts";
import { planItems } from "./plan-items.ts";

export interface RemoveOptions {
  /** Take a hook off this agent only. */
  agent?: string;
  /** The targets that have an export, to name when a name is not known. */
  exported?: string[];
}

function hasHook({ hooks }: Item, name: string, agent: string | undefined): boolean {
  return hooks.some((use) => hookOfScript(use.script) === name && (!agent || use.agent?.name === agent));
}

function notOurs(install: Install, name: string, { agent, exported = [] }: RemoveOptions): UserError {
  const { items } = install.lock;
  const held = items.filter((item) => hasHook(item, name, agent));
  if (held.length > 0) {
    const names = held.map((item) => item.name).join(", ");
    return new UserError(
      "in-use",
      `${name} is part of ${names}.`,
      "It goes when the last agent that it holds is removed.",
    );
  }
  const chain = items.find((item) => item.kind === "chain" && coordinatorName(item.name) === name);
  if (chain)
    return new UserError(
      "in-use",
      `${name} is part of the chain ${chain.name}.`,
      `Run create-agent remove ${chain.name}.`,
    );
  const known = items
    .flatMap((item) =>
      item.kind === "hook" ? item.hooks.map(({ script }) => hookOfScript(script)) : item.name,
    )
    .concat(exported);
  return new UserError(
    "not-installed",
    `create-agent did not add "${name}"${agent ? ` to ${agent}` : " here"}.${didYouMean(
      name,
      known.filter((other) => other !== name),
    )}`,
    known.length > 0
      ? `It added: ${[...new Set(known)].join(", ")}.`
      : `It only takes out what ${install.shown(RECORD_FOLDER)} records. --scope and --dir say where to look.`,
  );
}

/** The name that the lock file has for what was typed, which may be an alias or in another case. */
function nameInLock({ lock }: Install, typed: string): string {
  const names = lock.items.flatMap(({ name, hooks }) => [
    name,
    ...hooks.flatMap(({ agent }) => agent?.name ?? []),
  ]);
  const lower = typed.toLowerCase();
  if (names.includes(typed)) return typed;
  return names.find((name) => name.toLowerCase() === lower || name === ALIASES.get(lower)) ?? typed;
}

function itemsNamed(install: Install, name: string, options: RemoveOptions): Item[] {
  const { agent } = options;
  const hooks = install.lock.items.filter((item) => item.kind === "hook" && hasHook(item, name, agent));
  const named = ITEM_KINDS.flatMap((kind) =>
    kind === "hook" || agent ? [] : (install.find(kind, name) ?? []),
  );
  const found = named.length > 0 ? named.slice(0, 1) : hooks;
  if (found.length === 0) throw notOurs(install, name, options);
  return found;
}

/** With an item go the hooks and slash commands of its agent, and agents that were added only for its sake. */
function withDependants(items: Item[], asked: Item[]): Item[] {
  const kept = items.filter((item) => !asked.includes(item));
  const goneFiles = asked.flatMap(({ files }) => files.map(({ path }) => path));
  const more = kept.filter((item) => {
    if (item.kind === "hook") return item.hooks.some(({ agent }) => agent && goneFiles.includes(agent.file));
    if (item.kind === "rule") return item.hooks.every(({ agent }) => agent && goneFiles.includes(agent.file));
    if (item.kind === "dock")
      return asked.some(({ kind, name }) => kind !== "dock" && name === item.answers.agent);
    return (
      item.answers.implied === true &&
      asked.some(({ requires }) => requires?.includes(item.name)) &&
      !kept.some(({ requires }) => requires?.includes(item.name))
    );
  });
  return more.length > 0 ? withDependants(items, [...asked, ...more]) : asked;
}

export async function planRemoval(
  install: Install,
  names: string[],
  { agent, exported }: RemoveOptions,
): Promise<Plan> {
  const { items } = install.lock;
  const drop = withDependants(
    items,
    names.flatMap((name) =>
      itemsNamed(install, nameInLock(install, name), {
        agent: agent && nameInLock(install, agent),
        exported,
      }),
    ),
  );
  const needs = drop.flatMap(({ kind, name }) => {
    const user =
      kind === "agent" && items.find((item) => !drop.includes(item) && item.requires?.includes(name));
    return user ? `${user.name} delegates to ${name}.` : [];
  });
  if (needs.length > 0 && !install.force.has("in-use"))
    throw forceable(new UserError("in-use", needs.join("\n"), "Remove both, or pass --force."), "in-use");
  return planItems(install, { drop, put: await rulesAfterRemoval(install, drop) });
}
