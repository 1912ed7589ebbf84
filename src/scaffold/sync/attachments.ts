import { isDeepStrictEqual } from "node:util";
import {
  type Attachment,
  attachedAgents,
  attachmentData,
  attachmentPath,
  readAttachments,
} from "../../client/attachments.ts";
import { parseJsonDocument } from "../../client/json-file.ts";
import { hookOfScript } from "../../client/wiring.ts";
import { removeJson, setJson } from "../../core/json-edit.ts";
import { jsonText } from "../../core/json-text.ts";
import { isRecord } from "../../core/record.ts";
import type { Install } from "../install.ts";
import { type HookUse, type Item, type Policy, usesOf } from "../items/item.ts";
import { extendPolicy, mergePolicy } from "../merge/policy.ts";
import { editableJson, mergeEntry } from "./policies.ts";
import { type Attached, deleteOwnFile, isForced, type Sync } from "./sync.ts";

export const attachmentFile = (script: string, agent?: string) =>
  `hooks/${attachmentPath(hookOfScript(script), agent)}`;

export function attachmentsIn(hooksFolder: string): Attachment[] {
  return [undefined, ...attachedAgents(hooksFolder)].flatMap((agent) => readAttachments(hooksFolder, agent));
}

/** By attachment file. Two items may put one hook on one caller, and then their policies add up. */
export function usesByFile(items: Item[]): Map<string, HookUse> {
  const uses = new Map<string, HookUse>();
  for (const use of usesOf(items)) {
    const path = attachmentFile(use.script, use.agent?.name);
    uses.set(path, { ...use, policy: use.policy && extendPolicy(uses.get(path)?.policy ?? {}, use.policy) });
  }
  return uses;
}

/** Key by key, so that the user's layout stays. What they changed, such as the matcher, stays too. */
function merged(
  install: Install,
  path: string,
  text: string,
  base: HookUse | undefined,
  use: HookUse,
): string {
  const yours = editableJson(install, path, text);
  const [before, ours] = [
    attachmentData(base ?? { ...use, policy: use.policy && {} }),
    attachmentData(use),
  ] as [Policy, Policy];
  const next = mergePolicy(before, yours, { ...ours, policy: before.policy });
  if (isRecord(ours.policy))
    next.policy = mergePolicy(base?.policy ?? {}, isRecord(yours.policy) ? yours.policy : {}, ours.policy);
  return Object.keys({ ...yours, ...next })
    .filter((key) => !isDeepStrictEqual(next[key], yours[key]))
    .reduce(
      (result, key) => (key in next ? setJson(result, [key], next[key]) : removeJson(result, [key])),
      text,
    );
}

function putAttachment(
  sync: Sync,
  path: string,
  base: HookUse | undefined,
  use: HookUse,
  isPut: boolean,
): void {
  const { install } = sync;
  if (!isPut && !sync.repairs && isDeepStrictEqual(base, use)) return;
  const current = install.read(path);
  const isReset = isPut && sync.mode === "add" && isForced(sync, use.agent?.file ?? path);
  // A blank file holds nothing to keep.
  if (!current?.trim() || isReset) install.write(path, jsonText(attachmentData(use)));
  else install.write(path, merged(install, path, current, base, use));
  if (use.agent && use.policy)
    mergeEntry(install, use.script, use.agent.name, base?.policy ?? {}, use.policy);
}

/** What is on disk, as the drafts change it. It takes in those that no item records, which hold all the same. */
export function attachedNow(install: Install): Attached[] {
  const drafts = new Map(install.changes());
  const found = attachmentsIn(install.absolute("hooks"))
    .filter(({ hook, agent }) => !drafts.has(`hooks/${attachmentPath(hook, agent)}`))
    .map((attachment) => ({ ...attachment, isKit: !attachment.custom }));
  const drafted = [...drafts].flatMap(([path, { after }]) => {
    const [, folder, hook] = /^hooks\/(?:session|agents\/([^/]+))\/([^/]+)\.json$/.exec(path) ?? [];
    if (!hook || after === null) return [];
    const { event, matcher, script } = parseJsonDocument(after).data as Partial<Attached>;
    const agent = folder && decodeURIComponent(folder);
    return { event: event ?? "PreToolUse", matcher, script: script ?? `${hook}.cjs`, agent, isKit: !script };
  });
  return [...found, ...drafted];
}

/** The file for each hook on each caller. It is wiring, so one that is missing comes back. */
export function syncAttachments(sync: Sync): void {
  const [before, after, put] = [usesByFile(sync.before), usesByFile(sync.after), usesByFile(sync.put)];
  for (const [path, use] of after) putAttachment(sync, path, before.get(path), use, put.has(path));
  for (const [path, use] of before) {
    if (after.has(path)) continue;
    const written = JSON.parse(JSON.stringify(attachmentData(use)));
    deleteOwnFile(sync, path, (text) => !isDeepStrictEqual(parseJsonDocument(text).data, written));
  }
  sync.attached = attachedNow(sync.install);
}
