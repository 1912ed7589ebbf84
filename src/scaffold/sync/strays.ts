import { readField } from "../../client/frontmatter/edit.ts";
import { parseJsonDocument } from "../../client/json-file.ts";
import { MIB, textIfReadable } from "../../core/read-text.ts";
import { draftedAgentTexts } from "../present-agents.ts";
import { LOCAL_SETTINGS_FILE, SETTINGS_FILE } from "./settings.ts";
import type { Sync } from "./sync.ts";

/** A file with a hook, wired by hand, that will still run `script` after this run. */
export function fileRunning({ install }: Sync, script: string): string | undefined {
  const drafted = new Map(install.changes().map(([path, { after }]) => [path, after ?? ""]));
  const runsIt = (hooks: unknown) => JSON.stringify(hooks ?? null).includes(`hooks/${script}`);
  for (const path of [SETTINGS_FILE, LOCAL_SETTINGS_FILE]) {
    const text = drafted.get(path) ?? textIfReadable(install.absolute(path), 16 * MIB) ?? "";
    if (runsIt(parseJsonDocument(text).data.hooks)) return path;
  }
  for (const [path, text] of draftedAgentTexts(install)) {
    if (text.includes(script) && runsIt(readField(text, "hooks"))) return path;
  }
  return undefined;
}
