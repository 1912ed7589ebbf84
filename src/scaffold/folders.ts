import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { attachedAgents, attachmentPath } from "../client/attachments.ts";
import { START_CHECK } from "../client/start-check.ts";
import { kindOf } from "../core/paths.ts";
import { MODULE_FOLDER } from "../hooks/shipped/layout.ts";
import { LOCK_FILE, RECORD_FOLDER } from "../inspect/lock/layout.ts";
import type { Install } from "./install.ts";
import { foldersAbove } from "./items/item.ts";

const SHARED_FOLDERS = ["./", "agents/", "chains/", "commands/", "hooks/", "skills/"];
const OWN_FILES = [
  "agents/*",
  "hooks/agents/*",
  "hooks/session/*",
  `hooks/${MODULE_FOLDER}/vendor/*`,
  `${RECORD_FOLDER}/*`,
  START_CHECK.path,
];

function foldersOf(install: Install, isWritten: boolean): string[] {
  const changes = install
    .changes()
    .filter(([, { after, local }]) => !local && (after !== null) === isWritten);
  const oneInEach = new Map(changes.map(([path]) => [path.slice(0, path.lastIndexOf("/") + 1), path]));
  return [...new Set([...oneInEach.values()].flatMap(foldersAbove))];
}

const isEmpty = (path: string) => kindOf(path) === "folder" && readdirSync(path).length === 0;

/** The user's empty folders that this run is the first to need. Any that lies deeper is ours. */
export function emptyFoldersUsed(install: Install): string[] {
  const isFirst = install.lock.items.length === 0 && foldersOf(install, true).length > 0;
  return [...foldersOf(install, true), ...(isFirst ? SHARED_FOLDERS : [])].filter(
    (folder) => SHARED_FOLDERS.includes(folder) && isEmpty(install.absolute(folder)),
  );
}

/** The folders that this run, or one that was killed, may leave empty, and that were not so before us. */
export function foldersToPrune(install: Install, found: Set<string>): string[] {
  const deleted = foldersOf(install, false);
  const leftOver =
    deleted.includes(`${RECORD_FOLDER}/`) ||
    install.changes().some(([path, { after }]) => path === LOCK_FILE && after === null);
  const attachments = leftOver
    ? attachedAgents(install.absolute("hooks")).map((agent) => attachmentPath("", agent))
    : [];
  const ours = leftOver
    ? [...OWN_FILES, ...attachments.map((path) => `hooks/${path}`)].flatMap(foldersAbove)
    : [];
  const own = [...new Set([...deleted, ...ours])]
    .filter((folder) => !found.has(folder))
    .map((folder) => install.absolute(folder.slice(0, -1)));
  // An install in a package may have made the git root's `.claude` for its local settings.
  const elsewhere = install.changes().filter(([path, { after }]) => path.startsWith("../") && after === null);
  return [...own, ...elsewhere.map(([, { path }]) => dirname(path))];
}
