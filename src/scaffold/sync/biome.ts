import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseJsonDocument } from "../../client/json-file.ts";
import { START_CHECK } from "../../client/start-check.ts";
import { BIOME_CONFIG, BIOME_CONFIG_NAMES, biomeConfig } from "../../core/biome-config.ts";
import { jsonText } from "../../core/json-text.ts";
import { textIfReadable } from "../../core/read-text.ts";
import { RULES_FOLDER } from "../../hooks/shared/rules-folder.ts";
import { MODULE_FOLDER } from "../../hooks/shipped/layout.ts";
import { LOCK_FILE, RECORD_FOLDER } from "../../inspect/lock/layout.ts";
import { LOCAL_SETTINGS_FILE, SETTINGS_FILE } from "./settings.ts";
import type { Sync } from "./sync.ts";

/** The same whatever is added, so that branches write the same bytes. */
function ourFiles(hasSettings: boolean): string[] {
  return [
    BIOME_CONFIG,
    LOCK_FILE,
    `${RECORD_FOLDER}/*.json`,
    // Biome would break the user's own agents and commands too, so none is left out.
    "agents/**/*.md",
    "commands/*.md",
    "skills/create-agent/SKILL.md",
    START_CHECK.path,
    LOCAL_SETTINGS_FILE,
    "hooks/*.cjs",
    "hooks/*.mjs",
    "hooks/*.d.cts",
    "hooks/*.policy.json",
    "hooks/agents/**",
    "hooks/session/**",
    "hooks/exported/**",
    `hooks/${RULES_FOLDER}/*.json`,
    `hooks/${MODULE_FOLDER}/**`,
    ...(hasSettings ? [SETTINGS_FILE] : []),
  ];
}

/** A nested config would hide one of the user's beside it, and any rule of their root config for this folder. */
function isConfigured({ install }: Sync): boolean {
  const atRoot = (name: string) => textIfReadable(join(install.target.projectDir, name));
  return BIOME_CONFIG_NAMES.some(
    (name) => (name !== BIOME_CONFIG && install.exists(name)) || atRoot(name)?.includes(".claude"),
  );
}

/** Our config for Biome, from the first item to the last. Once the user changes it, it is theirs. */
export function syncBiomeConfig(sync: Sync): void {
  const { install, before, after } = sync;
  if (install.target.scope === "user") return;
  const current = install.read(BIOME_CONFIG);
  const isWanted = after.length > 0 && !isConfigured(sync);
  if (current === null) {
    // One that the user deleted stays so.
    if (!isWanted || (before.length > 0 && !install.lock.format1)) return;
    // The wiring of format 1 is in a settings.json that we made, unless it was found.
    const isOurs = !install.exists(SETTINGS_FILE) || (install.lock.format1 && !sync.found.has(SETTINGS_FILE));
    install.write(BIOME_CONFIG, jsonText(biomeConfig(ourFiles(Boolean(isOurs)))), { generated: true });
    return;
  }
  const written = biomeConfig(ourFiles(current.includes(`"${SETTINGS_FILE}"`)));
  if (!isWanted && isDeepStrictEqual(parseJsonDocument(current).data, written))
    install.write(BIOME_CONFIG, null, { generated: true });
}
