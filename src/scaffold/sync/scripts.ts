import { DISPATCHER } from "../../client/attachments.ts";
import { normalizedText } from "../../core/exact-text.ts";
import { shippedText } from "../../hooks/shipped/files.ts";
import { isSameCode, isUnedited, statedFingerprint } from "../../hooks/shipped/stamp.ts";
import { type Item, kitScripts, usesOf } from "../items/item.ts";
import { syncModules } from "./modules.ts";
import { fileRunning } from "./strays.ts";
import { deleteOwnFile, hasOpenConflict, isForced, leaveConflict, refuse, type Sync } from "./sync.ts";

const TRAITS = { executable: true, generated: true };

/** The entries that come from this package: the dispatcher, the kit's hooks, and libraries for the user's own. */
function shippedScripts(items: Item[]): string[] {
  const dispatcher = usesOf(items).length > 0 ? [DISPATCHER] : [];
  return [...dispatcher, ...kitScripts(items), ...new Set(items.flatMap(({ libraries = [] }) => libraries))];
}

/** Format 1 wrote bundles with no stamp. A merge may have lost the hash, and then the heading must do. */
async function isEdited({ install }: Sync, script: string, text: string): Promise<boolean> {
  if (statedFingerprint(text)) return !(await isUnedited(text));
  const written = install.lock.format1?.scripts[script];
  if (written === undefined) return !text.slice(0, 1000).includes("create-claude-agent (MIT). Do not edit");
  const { createHash } = await import("node:crypto");
  return createHash("sha256").update(normalizedText(text)).digest("hex") !== written;
}

async function putScript(sync: Sync, script: string, text: string): Promise<void> {
  const { install } = sync;
  const path = `hooks/${script}`;
  const current = install.read(path);
  if (current === null) return install.write(path, text, TRAITS);
  if (hasOpenConflict(sync, path)) return;
  if (await isSameCode(current, text)) return install.write(path, current, TRAITS);
  if (isForced(sync, path) || !(await isEdited(sync, script, current)))
    return install.write(path, text, TRAITS);
  const stamp = statedFingerprint(current);
  const isOurs = stamp !== undefined || shippedScripts(sync.before).includes(script);
  // The dispatcher cannot load a bundle, so an edited one cannot stay live.
  if (!isOurs || sync.mode === "add" || (!stamp && install.lock.format1))
    refuse(sync, path, isOurs ? "was edited" : "is there already, and is not ours");
  else if (stamp && stamp !== statedFingerprint(text)) leaveConflict(sync, path, text, true);
  else sync.notes.push(`${install.shown(path)} was edited, and is kept. --force restores it.`);
}

/** Entries share their modules, so when one is written, any that another version wrote goes with it. */
function scriptsToRenew({ install, put, repairs }: Sync, needed: string[]): string[] {
  const asked = repairs ? needed : shippedScripts(put);
  if (asked.length === 0) return [];
  const isOfAnotherVersion = (script: string) => {
    const stated = statedFingerprint(install.read(`hooks/${script}`) ?? "");
    return stated !== undefined && stated !== statedFingerprint(shippedText(script) ?? "");
  };
  return needed.filter((script) => asked.includes(script) || isOfAnotherVersion(script));
}

/** The kit's entries and their modules. They are replaced whole, and never merged. */
export async function syncScripts(sync: Sync): Promise<void> {
  const attached = sync.attached.flatMap(({ script, isKit }) => [DISPATCHER, ...(isKit ? [script] : [])]);
  const needed = [...new Set([...shippedScripts(sync.after), ...attached])];
  const renewed = scriptsToRenew(sync, needed);
  for (const script of renewed) {
    const text = shippedText(script);
    if (text !== undefined) await putScript(sync, script, text);
  }
  for (const script of shippedScripts(sync.before).filter((name) => !needed.includes(name))) {
    const [path, user] = [`hooks/${script}`, fileRunning(sync, script)];
    if (user) {
      sync.kept.push(script);
      sync.notes.push(`${sync.install.shown(path)} stays, since ${sync.install.shown(user)} runs it.`);
    } else {
      const wasEdited = await isEdited(sync, script, sync.install.read(path) ?? "");
      deleteOwnFile(sync, path, () => wasEdited, true);
    }
  }
  await syncModules(sync, renewed);
}
