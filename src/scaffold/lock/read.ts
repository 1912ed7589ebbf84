import * as v from "valibot";
import { hasConflictMarkers, sidesOf } from "../../core/conflict-sides.ts";
import { errorMessage, UserError } from "../../core/errors.ts";
import { normalizedText } from "../../core/exact-text.ts";
import { groupBy } from "../../core/group-by.ts";
import { jsonFilesIn } from "../../core/json-files.ts";
import { LOCK_FILE, RECORD_FOLDER } from "../../inspect/lock/layout.ts";
import { fileSafe, type Item, idOf } from "../items/item.ts";
import { type Format1, fromFormat1 } from "./format-1.ts";
import { damagedLock, LOCK_VERSION, MARKER, RECORD } from "./schema.ts";

/** What we added to a `.claude` folder. */
export interface Lock {
  items: Item[];
  /** The empty folders, files and settings keys, and the lines, that were there before we needed them. */
  found: string[];
  /** The files of the record folder, as they were read. */
  records: Record<string, string>;
  /** Present until a lock of format 1 has been written anew. */
  format1?: Format1;
}

interface Folder {
  read(path: string): string | null;
  absolute(path: string): string;
  shown(path: string): string;
}

/** The record of an agent must not differ by whether it was asked for, so a file beside it says that it was not. */
export const IMPLIED_SUFFIX = ".implied.json";

export function recordName({ kind, name }: Pick<Item, "kind" | "name">, suffix = ".json"): string {
  return `${kind}.${name.replace(/^\//, "").split("@").map(fileSafe).join("@")}${suffix}`;
}

function parseSide<Schema extends v.GenericSchema>(schema: Schema, text: string, file: string) {
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(normalizedText(text));
  } catch (error) {
    throw damagedLock(
      file,
      hasConflictMarkers(text) ? "it holds merge conflict markers" : errorMessage(error),
    );
  }
  if (typeof json?.version === "number" && json.version > LOCK_VERSION) {
    throw new UserError(
      "newer-lock",
      `The lock file ${file} is from a newer version of create-agent (format ${json.version}; this one reads ${LOCK_VERSION}).`,
      "Nothing was written. Upgrade the create-claude-agent package.",
    );
  }
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw damagedLock(file, `${v.getDotPath(issue) ?? "top level"}: ${issue.message}`);
}

/** Of a file with conflict markers both sides count, and of two records of one item the first. */
export function readLock(install: Folder): Lock {
  const parse = <Schema extends v.GenericSchema>(schema: Schema, path: string, text: string | null) =>
    text === null ? [] : sidesOf(text).map((side) => parseSide(schema, side, install.shown(path)));
  const markers = parse(MARKER, LOCK_FILE, install.read(LOCK_FILE));
  const records = jsonFilesIn(install.absolute(RECORD_FOLDER));
  const recorded: Item[] = Object.entries(records)
    .filter(([name]) => !name.endsWith(IMPLIED_SUFFIX))
    .flatMap(([name, text]) => parse(RECORD, `${RECORD_FOLDER}/${name}`, text));
  for (const item of recorded) if (recordName(item, IMPLIED_SUFFIX) in records) item.answers.implied = true;

  const old = markers.filter((marker) => marker.version === 1);
  const earlier = old.length > 0 ? fromFormat1(old) : undefined;
  const items = [...recorded, ...(earlier?.items ?? [])];
  return {
    items: [...groupBy(items, idOf).values()].flatMap((same) => same.slice(0, 1)),
    found: [
      ...markers.flatMap((marker) => ("found" in marker ? marker.found : [])),
      ...(earlier?.found ?? []),
    ],
    records,
    format1: earlier?.format1,
  };
}
