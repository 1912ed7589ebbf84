// Gives each hook that format 1 wired its attachment. The handlers count as well as the lock, since a
// merge may have kept only one side of either.
import { attachmentData } from "../../client/attachments.ts";
import { parseJsonDocument } from "../../client/json-file.ts";
import { hookOfScript } from "../../client/wiring.ts";
import { removeJson } from "../../core/json-edit.ts";
import { jsonText } from "../../core/json-text.ts";
import { isRecord } from "../../core/record.ts";
import { KIT } from "../../hooks/kit.ts";
import type { LiveAgent } from "../agent-files.ts";
import { frontmatterHandlers } from "../edit/frontmatter-hooks.ts";
import type { OwnHandler } from "../edit/own-handlers.ts";
import type { Install } from "../install.ts";
import { type HookUse, type Policy, usesOf } from "../items/item.ts";
import { CASES_HEADING, kitUse } from "../items/kit-use.ts";
import { anyStack } from "../stack/detect.ts";
import { attachmentFile, usesByFile } from "../sync/attachments.ts";
import { entryFor, policyPath, writePolicyFile } from "../sync/policies.ts";
import { originalOf } from "./copies.ts";

/** A handler of format 1, for one of the callers that it held. */
type Wired = Omit<HookUse, "policy">;

function wiredBy({ format1, event, matcher, timeout }: OwnHandler, only?: string): Wired[] {
  if (!format1) return [];
  const { script, runner, guard, agents } = format1;
  const callers = only !== undefined ? [only] : agents === "session" ? [undefined] : agents;
  return callers.map((name) => ({
    ...{ script, runner, guard, matcher, event: event === "SubagentStop" ? "Stop" : event },
    timeout: typeof timeout === "number" ? timeout : 10,
    agent: name === undefined ? undefined : { name, file: "" },
  }));
}

/** When one side of both the lock and settings.json was taken, only its cases tell of a hook on the session. */
function sessionHooksByCases(install: Install): Wired[] {
  return [...KIT.keys()]
    .filter((hook) => install.exists(`hooks/${hook}.cjs`) && install.exists(`hooks/${hook}.test.yaml`))
    .filter((hook) => install.read(`hooks/${hook}.test.yaml`)?.includes(CASES_HEADING.trim()))
    .map((hook) => kitUse(hook, {}, anyStack()).use);
}

/** A call was judged if either copy of the handler matched it, and the user may have changed one. */
function widestMatcher(copies: Wired[]): string | undefined {
  const matchers = [...new Set(copies.map(({ matcher }) => matcher))];
  if (matchers.length === 1) return matchers[0];
  if (matchers.some((matcher) => !matcher || matcher === "*")) return "*";
  return [...new Set(matchers.flatMap((matcher) => matcher?.split("|")))].join("|");
}

/** The policy that held the agent: its entry, that of the agent it was copied from, or a `default` that was filled in. */
function policyOf(install: Install, script: string, names: string[]): Policy | undefined {
  const { default: fallback } = parseJsonDocument(install.read(policyPath(script)) ?? "").data;
  const isSessions = usesOf(install.lock.items).some((use) => use.script === script && !use.agent);
  const isFilled = isRecord(fallback) && Object.keys(fallback).length > 0 && !isSessions;
  return (
    names.map((name) => entryFor(install, script, name)).find(Boolean) ?? (isFilled ? fallback : undefined)
  );
}

export function attachFormat1Wiring(install: Install, inSettings: OwnHandler[], agents: LiveAgent[]): void {
  const { format1, items } = install.lock;
  const handlers = [
    ...inSettings.flatMap((handler) => wiredBy(handler)),
    ...agents.flatMap(({ name, text }) => frontmatterHandlers(text).flatMap((one) => wiredBy(one, name))),
  ];
  const recorded = usesByFile(items);
  const fileOf = ({ script, agent }: Wired) => attachmentFile(script, agent?.name);
  const known = [...(format1 ? [...sessionHooksByCases(install), ...recorded.values()] : []), ...handlers];
  const moved: [script: string, agent: string][] = [];
  for (const [path, use] of new Map(known.map((one) => [fileOf(one), one]))) {
    const { script, agent } = use;
    const kit = KIT.has(hookOfScript(script)) ? kitUse(hookOfScript(script), {}, anyStack()).use : undefined;
    const hasEntry = Boolean(kit && agent && entryFor(install, script, agent.name));
    // Only a run that was killed leaves both.
    if (install.read(path) !== null && !(format1 && hasEntry)) continue;
    const live = agents.find(({ name }) => name === agent?.name);
    const names = [agent?.name, live && originalOf(install, live, agents)].flatMap((name) => name ?? []);
    const written = names.map((name) => recorded.get(attachmentFile(script, name))?.policy).find(Boolean);
    const policy = kit && agent ? (policyOf(install, script, names) ?? written ?? kit.policy) : kit?.policy;
    const copies = handlers.filter((handler) => fileOf(handler) === path);
    const matcher = copies.length > 0 ? widestMatcher(copies) : use.matcher;
    const timeout = Math.max(use.timeout, ...copies.map((copy) => copy.timeout));
    install.write(path, jsonText(attachmentData({ ...use, matcher, timeout, policy })));
    if (agent && hasEntry) moved.push([script, agent.name]);
  }
  for (const [script, agent] of moved) {
    const path = policyPath(script);
    writePolicyFile(install, path, removeJson(install.read(path) ?? "", ["agents", agent]));
  }
}
