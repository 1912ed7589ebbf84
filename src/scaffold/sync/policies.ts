// `<hook>.policy.json` holds the session's policy, and any entry that the user wrote there for an agent.
import { isDeepStrictEqual } from "node:util";
import { parseJsonDocument } from "../../client/json-file.ts";
import { hookOfScript } from "../../client/wiring.ts";
import { UserError } from "../../core/errors.ts";
import { setJson } from "../../core/json-edit.ts";
import { jsonText } from "../../core/json-text.ts";
import { isRecord, rowOf } from "../../core/record.ts";
import type { Install } from "../install.ts";
import { type Item, kitScripts, type Policy, usesOf } from "../items/item.ts";
import { mergePolicy } from "../merge/policy.ts";
import { isForced, refuse, type Sync } from "./sync.ts";

const EMPTY = { version: 1, default: {}, agents: {} };

export const policyPath = (script: string) => `hooks/${hookOfScript(script)}.policy.json`;

/** The content of a policy or attachment file that we are to change. */
export function editableJson(install: Install, path: string, text: string): Policy {
  const { data, fault } = parseJsonDocument(text);
  const { version = 1, agents = {} } = data;
  if (!fault && version === 1 && isRecord(agents)) return data;
  const cause = fault?.message ?? (version === 1 ? '"agents" is not an object' : "its version is not 1");
  const hint = "Nothing was written. Correct the file, then run this again.";
  throw new UserError("invalid-policy", `Cannot change ${install.shown(path)}: ${cause}.`, hint);
}

/** The agent's entry in the hook's policy file, which counts in place of the policy in its attachment. */
export function entryFor(install: Install, script: string, agent: string): Policy | undefined {
  const path = policyPath(script);
  const { agents } = editableJson(install, path, install.read(path) ?? "");
  const entry = isRecord(agents) && rowOf(agents, agent);
  return isRecord(entry) ? entry : undefined;
}

export function mergeEntry(
  install: Install,
  script: string,
  agent: string,
  base: Policy,
  ours: Policy,
): void {
  const [path, yours] = [policyPath(script), entryFor(install, script, agent)];
  const next = yours && mergePolicy(base, yours, ours);
  if (!isDeepStrictEqual(next, yours))
    install.write(path, setJson(install.read(path) ?? "", ["agents", agent], next));
}

/** Writes the file, or deletes it if it says nothing. */
export function writePolicyFile(install: Install, path: string, text: string): void {
  const saysNothing = isDeepStrictEqual({ ...EMPTY, ...parseJsonDocument(text).data }, EMPTY);
  install.write(path, saysNothing ? null : text);
}

function sessionPolicy(items: Item[], script: string): Policy | undefined {
  return usesOf(items).find((use) => use.script === script && !use.agent)?.policy;
}

function syncSessionPolicy(sync: Sync, script: string): void {
  const { install } = sync;
  const path = policyPath(script);
  const [base, ours, put] = [sync.before, sync.after, sync.put].map((items) => sessionPolicy(items, script));
  if (!put && isDeepStrictEqual(base, ours)) return;
  // A blank file holds nothing to keep, and the hook blocks on it.
  const current = install.read(path)?.trim() ? install.read(path) : null;
  if (current === null) {
    if (ours && (!base || sync.mode === "add"))
      writePolicyFile(install, path, jsonText({ ...EMPTY, default: ours }));
    return;
  }
  const { default: yours = {} } = editableJson(install, path, current);
  if (!ours) {
    if (isDeepStrictEqual(yours, base) || refuse(sync, path, "holds your edits for the session"))
      writePolicyFile(install, path, setJson(current, ["default"], {}));
    return;
  }
  const isReset = sync.mode === "add" && isForced(sync, path);
  const next = isReset ? ours : isRecord(yours) ? mergePolicy(base ?? {}, yours, ours) : yours;
  if (!isDeepStrictEqual(next, yours)) install.write(path, setJson(current, ["default"], next));
}

export function syncPolicies(sync: Sync): void {
  for (const script of kitScripts([...sync.before, ...sync.after])) syncSessionPolicy(sync, script);
}
