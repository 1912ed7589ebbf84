// A run may be killed between any two steps. So a guard is whole before its wiring, and wired before
// its agent; it goes in the opposite order.
import { parseJsonDocument } from "../client/json-file.ts";
import type { FileChange } from "../core/plan.ts";
import { MODULE_FOLDER } from "../hooks/shipped/layout.ts";
import { LOCK_FILE, RECORD_FOLDER } from "../inspect/lock/layout.ts";
import { ownHandlers } from "./edit/own-handlers.ts";
import { isAgentFile } from "./items/item.ts";

const STEPS = [
  "delete agent",
  "write module",
  "write other",
  "write attachment",
  "widen settings",
  "write agent",
  "narrow settings",
  "change policy file",
  "delete attachment",
  "delete other",
  "delete module",
  "record",
  "lock",
] as const;

const handlersIn = (settings: string | null) => ownHandlers(parseJsonDocument(settings ?? "").data.hooks);

function guardedTools(settings: string | null): (string | undefined)[] {
  return handlersIn(settings)
    .filter(({ event, format1 }) => event === "PreToolUse" && !format1)
    .map(({ matcher }) => matcher);
}

function stepOf(path: string, { before, after }: FileChange, dropsHooks: boolean): (typeof STEPS)[number] {
  const action = after === null ? "delete" : "write";
  if (path === LOCK_FILE) return "lock";
  if (path.startsWith(`${RECORD_FOLDER}/`)) return "record";
  if (/(^|\/)settings(\.local)?\.json$/.test(path)) {
    const kept = guardedTools(after);
    // A hook of format 1 that is dropped gets no attachment, so its old handler must outlast the agent's tool.
    const losesFormat1 = dropsHooks && handlersIn(before).some(({ format1 }) => format1);
    const narrows =
      losesFormat1 || kept.length === 0 || guardedTools(before).some((tools) => !kept.includes(tools));
    return narrows ? "narrow settings" : "widen settings";
  }
  if (isAgentFile(path)) return `${action} agent`;
  if (path.startsWith(`hooks/${MODULE_FOLDER}/`)) return `${action} module`;
  if (/^hooks\/(agents|session)\//.test(path)) return `${action} attachment`;
  // The wiring of format 1 reads an agent's policy from here for as long as it stands.
  return path.endsWith(".policy.json") && before !== null && after !== null
    ? "change policy file"
    : `${action} other`;
}

export function inSafeOrder(changes: [string, FileChange][], dropsHooks: boolean): FileChange[] {
  return changes
    .map(([path, change]) => ({ change, step: STEPS.indexOf(stepOf(path, change, dropsHooks)) }))
    .sort((a, b) => a.step - b.step)
    .map(({ change }) => change);
}
