import { existsSync } from "node:fs";
import { join } from "node:path";
import { BIOME_CONFIG, BIOME_CONFIG_NAMES, biomeConfig } from "../core/biome-config.ts";
import { normalizedText, readExactText } from "../core/exact-text.ts";
import { jsonText } from "../core/json-text.ts";
import { gitRoot } from "../core/paths.ts";
import type { ExportedFile, SharedFile } from "./target.ts";

const configText = (includes: string[]) => jsonText(biomeConfig([BIOME_CONFIG, ...includes]));

/** For a folder inside a repo that has no config for Biome. It is written once, and is the user's from then on. */
export function biomeFiles(out: string, includes: string[]): ExportedFile[] {
  const isNested = (gitRoot(out) ?? out) !== out;
  if (!isNested || BIOME_CONFIG_NAMES.some((name) => existsSync(join(out, name)))) return [];
  return [{ path: join(out, BIOME_CONFIG), text: configText(includes) }];
}

/** The config that `biomeFiles` wrote, to be deleted, unless the user has changed it. */
export function spareBiomeFiles(out: string, includes: string[]): SharedFile[] {
  const path = join(out, BIOME_CONFIG);
  return normalizedText(readExactText(path) ?? "") === configText(includes) ? [{ path, text: null }] : [];
}
