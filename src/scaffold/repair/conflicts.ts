// Format 1 made two branches conflict in files that they shared only through us. Markers there switch the
// guards off, so where the two sides differ in nothing but our part, they are settled.
import { isDeepStrictEqual } from "node:util";
import { parseJsonDocument } from "../../client/json-file.ts";
import { settingsRows } from "../../client/wiring-rows.ts";
import { hasConflictMarkers, sidesOf } from "../../core/conflict-sides.ts";
import { setJson } from "../../core/json-edit.ts";
import { isRecord } from "../../core/record.ts";
import { KIT } from "../../hooks/kit.ts";
import { unwired } from "../edit/frontmatter-hooks.ts";
import type { OwnHandler } from "../edit/own-handlers.ts";
import { settingsHandlers, withRows } from "../edit/settings-hooks.ts";
import type { Install } from "../install.ts";
import { draftedAgentTexts } from "../present-agents.ts";
import { policyPath } from "../sync/policies.ts";
import { SETTINGS_FILE } from "../sync/settings.ts";

type Settle = (ours: string, theirs: string) => string | undefined;

const isJson = (text: string) => !parseJsonDocument(text).fault;

const settleAgent: Settle = (ours, theirs) => (unwired(ours) === unwired(theirs) ? ours : undefined);

const settleLines: Settle = (ours, theirs) =>
  [...new Set([ours, theirs].flatMap((side) => side.split(/(?<=\n)/)))].join("");

const settleSettings: Settle = (ours, theirs) => {
  const change = { rows: settingsRows("project", []), keepsEmpty: false, dropsFormat1: true };
  const rest = (side: string) =>
    parseJsonDocument(withRows(side, { ...change, found: new Set() }) ?? "").data;
  return [ours, theirs].every(isJson) && isDeepStrictEqual(rest(ours), rest(theirs)) ? ours : undefined;
};

/** Each policy that only one side has. Two for the same caller are the user's to settle. */
const settlePolicies: Settle = (ours, theirs) => {
  const slotsOf = (side: string) => {
    const { default: session, agents } = parseJsonDocument(side).data;
    const entries = Object.entries(isRecord(agents) ? agents : {});
    const hasSession = isRecord(session) && Object.keys(session).length > 0;
    return [
      ...(hasSession ? [{ key: ["default"], policy: session as unknown }] : []),
      ...entries.map(([agent, policy]) => ({ key: ["agents", agent], policy })),
    ];
  };
  const own = slotsOf(ours);
  const others = slotsOf(theirs).filter((slot) => !own.some((one) => isDeepStrictEqual(one, slot)));
  const clash = others.some(({ key }) => own.some((one) => isDeepStrictEqual(one.key, key)));
  if (clash || ![ours, theirs].every(isJson)) return undefined;
  return others.reduce((text, { key, policy }) => setJson(text, key, policy), ours);
};

/** Drafts the settled files. Gives our handlers on every side of settings.json. */
export function settleConflicts(install: Install): OwnHandler[] {
  const handlers = sidesOf(install.read(SETTINGS_FILE) ?? "")
    .filter((side) => side.trim() && isJson(side))
    .flatMap(settingsHandlers);
  const agents = draftedAgentTexts(install).filter(([, text]) => hasConflictMarkers(text));
  const files: [string, Settle][] = [
    [SETTINGS_FILE, settleSettings],
    ["hooks/.gitattributes", settleLines],
    ["hooks/.gitignore", settleLines],
    ...[...KIT.keys()].map((hook): [string, Settle] => [policyPath(hook), settlePolicies]),
    ...agents.map(([path]): [string, Settle] => [path, settleAgent]),
  ];
  for (const [path, settle] of files) {
    const [ours = "", theirs] = sidesOf(install.read(path) ?? "");
    const text = theirs === undefined ? undefined : settle(ours, theirs);
    if (text !== undefined) install.write(path, text);
  }
  return handlers;
}
