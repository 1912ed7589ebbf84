import { isDeepStrictEqual } from "node:util";
import { listIn, pathToRemove } from "../../client/hook-groups.ts";
import type { Row } from "../../client/wiring-rows.ts";
import { normalizedText } from "../../core/exact-text.ts";
import { groupBy } from "../../core/group-by.ts";
import { appendJson, countJson, extendJson, removeJson, replaceJson } from "../../core/json-edit.ts";
import { isRecord } from "../../core/record.ts";
import { isCurrent, ownHandlers } from "./own-handlers.ts";

// `found` remembers what was there but empty before us, so that it is left when our last group goes.
const FILE = "settings.json";
const BLANK = `${FILE}#`;
const idOf = (path: unknown[]) => `${FILE}#${path.join(".")}`;

const isBare = (text: string) => /^\s*\{\s*\}\s*$/.test(text);
const hooksIn = (text: string): unknown => JSON.parse(normalizedText(text)).hooks;

export const settingsHandlers = (text: string) => ownHandlers(hooksIn(text));

/** A settings file's text, with the braces that a missing or blank one lacks. */
export function editable(current: string | null): string {
  return current?.trim() ? current : (current ?? "\n").replace(/^\uFEFF?/, "$&{}");
}

function without(text: string, place: Parameters<typeof pathToRemove>[0], found: Set<string>): string {
  const gone = pathToRemove(
    place,
    (list) => countJson(text, list),
    (path) => found.delete(idOf(path)),
  );
  return removeJson(text, gone);
}

function noteIfEmpty(text: string, path: string[], found: Set<string>): void {
  if (countJson(text, path) === 0) found.add(idOf(path));
}

function appendGroups(text: string, event: string, groups: object[], found: Set<string>): string {
  if (groups.length > 0) noteIfEmpty(text, ["hooks", event], found);
  return groups.reduce<string>((result, group) => appendJson(result, ["hooks", event], group), text);
}

const isWritten = (row: Row, keepsEmpty: boolean) => keepsEmpty || row.hooks.length > 0;
const groupOf = ({ matcher, hooks }: Row) => ({ matcher, hooks });

/** All in one edit, since each edit parses the file. */
function addEvents(text: string, rows: Row[], found: Set<string>): string {
  if (rows.length === 0) return text;
  noteIfEmpty(text, ["hooks"], found);
  const events = [...groupBy(rows, ({ event }) => event)].map(([event, own]) => [event, own.map(groupOf)]);
  return extendJson(text, ["hooks"], Object.fromEntries(events));
}

/** A handler of the user's that they put in our group stays. */
function fillGroup(text: string, { event, hooks }: Row, group: number, present: unknown[]): string {
  const list = ["hooks", event, group, "hooks"];
  if (isDeepStrictEqual(present.filter(isCurrent), hooks)) return text;
  if (present.every(isCurrent)) return replaceJson(text, list, hooks);
  const theirs = present.reduceRight<string>(
    (result, handler, at) => (isCurrent(handler) ? removeJson(result, [...list, at]) : result),
    text,
  );
  return hooks.reduce((result, handler) => appendJson(result, list, handler), theirs);
}

function syncEvent(text: string, event: string, { rows, keepsEmpty, found }: SettingsChange): string {
  const groups = listIn(hooksIn(text), event);
  const handlersOf = (at: number) => listIn(groups[at], "hooks");
  const places = new Map<number, Row>();
  const missing: object[] = [];
  const isWanted = (row?: Row): row is Row => row !== undefined && isWritten(row, keepsEmpty);
  for (const row of rows.filter((one) => one.event === event)) {
    const at = groups.findIndex(
      (group, index) =>
        !places.has(index) &&
        isRecord(group) &&
        group.matcher === row.matcher &&
        (isDeepStrictEqual(group.hooks, []) || handlersOf(index).some(isCurrent)),
    );
    if (at >= 0) places.set(at, row);
    else if (isWanted(row)) missing.push(groupOf(row));
  }
  let result = appendGroups(text, event, missing, found);
  for (const at of [...groups.keys()].reverse()) {
    const [row, present] = [places.get(at), handlersOf(at)];
    if (isWanted(row)) result = fillGroup(result, row, at, present);
    else if (!present.every(isCurrent))
      result = fillGroup(result, { event, hooks: [] } as never, at, present);
    else if (row || present.length > 0) result = without(result, [event, at], found);
  }
  return result;
}

export interface SettingsChange {
  rows: Row[];
  /** Whether a row with no handler is written too, which keeps two branches' changes apart. */
  keepsEmpty: boolean;
  /** Whether the handlers of format 1 go. */
  dropsFormat1?: boolean;
  found: Set<string>;
}

/** The settings with our groups as `rows` has them, and every other byte as it was. Null is no file. */
export function withRows(current: string | null, change: SettingsChange): string | null {
  const { rows, found } = change;
  const start = editable(current);
  const format1 = change.dropsFormat1 ? settingsHandlers(start).filter((handler) => handler.format1) : [];
  const hooks = hooksIn(start);
  const isThere = ({ event }: Row) => isRecord(hooks) && Array.isArray(hooks[event]);
  const added = addEvents(
    start,
    rows.filter((row) => !isThere(row) && isWritten(row, change.keepsEmpty)),
    found,
  );
  const events = [...new Set(rows.filter(isThere).map(({ event }) => event))];
  const synced = events.reduce((result, event) => syncEvent(result, event, change), added);
  // Last, so that a key which we made is never empty in between, and taken for one of the user's.
  const text = (format1.length > 0 ? settingsHandlers(synced) : [])
    .filter((handler) => handler.format1)
    .reduceRight((result, { path }) => without(result, path, found), synced);
  if (text === start) return current;
  if (current !== null && isBare(start)) found.add(current.trim() ? FILE : BLANK);
  if (!isBare(text) || found.delete(FILE)) return text;
  return found.delete(BLANK) ? text.replace("{}", "") : null;
}
