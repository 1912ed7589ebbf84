import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { parseJsonDocument } from "../../client/json-file.ts";
import { jsonText } from "../../core/json-text.ts";
import { LOCK_FILE, RECORD_FOLDER } from "../../inspect/lock/layout.ts";
import type { Install } from "../install.ts";
import type { Item } from "../items/item.ts";
import { IMPLIED_SUFFIX, recordName } from "./read.ts";
import { LOCK_VERSION, RECORD } from "./schema.ts";
import { withoutSecrets } from "./secrets.ts";

const TRAITS = { generated: true };

function saysTheSame(text: string, value: object): boolean {
  const [{ data }, compact] = [parseJsonDocument(text), JSON.stringify(value)];
  return JSON.stringify(data) === compact || isDeepStrictEqual(data, JSON.parse(compact));
}

/** A formatter's layout, like a checkout's line ends, is no reason to write a file again. */
function writeJson(install: Install, path: string, value: object | undefined, known?: string): void {
  const current = known ?? install.read(path);
  if (current !== null && value && saysTheSame(current, value)) return;
  install.write(path, value ? jsonText(value) : null, TRAITS);
}

/** Keys are in the schema's order, so that the same item is the same bytes on every branch. */
function recordsOf(item: Item): [string, object][] {
  const { implied, ...answers } = item.answers;
  const record: [string, object] = [recordName(item), v.parse(RECORD, { ...item, answers })];
  return implied ? [record, [recordName(item, IMPLIED_SUFFIX), { implied }]] : [record];
}

export function writeLock(install: Install, items: Item[], found: Set<string>): void {
  const records = new Map(items.map(withoutSecrets).flatMap(recordsOf));
  for (const name of new Set([...Object.keys(install.lock.records), ...records.keys()]))
    writeJson(install, `${RECORD_FOLDER}/${name}`, records.get(name), install.lock.records[name]);
  // Many a .gitignore leaves out `*secret*`, which would take the record of protect-secrets with it.
  const ignore = `${RECORD_FOLDER}/.gitignore`;
  if (items.length === 0) install.write(ignore, null, TRAITS);
  else if (install.read(ignore) === null) install.write(ignore, "!*.json\n", TRAITS);
  const marker = { version: LOCK_VERSION, found: found.size > 0 ? [...found].sort() : undefined };
  writeJson(install, LOCK_FILE, items.length > 0 ? marker : undefined);
}
