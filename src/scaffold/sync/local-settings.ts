// From a subfolder or a worktree the client reads no settings.json, but it does read the git root's
// settings.local.json. That file belongs to one clone, so whatever is in the way only earns a note.

import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type RowUse, settingsRows } from "../../client/wiring-rows.ts";
import { runGit } from "../../core/ask-git.ts";
import { errorCode, errorMessage, UserError } from "../../core/errors.ts";
import { mayTrack } from "../../core/git-files.ts";
import { mainCheckout, sharedGitFolder } from "../../core/git-folder.ts";
import { gitRoot } from "../../core/paths.ts";
import { MIB, textIfReadable } from "../../core/read-text.ts";
import { ancestors, realPath } from "../../core/real-paths.ts";
import { scopeIn } from "../../core/scope.ts";
import { withRows } from "../edit/settings-hooks.ts";
import { usesOf } from "../items/item.ts";
import { attachmentsIn } from "./attachments.ts";
import { withLine, withoutLine } from "./lines.ts";
import { LOCAL_SETTINGS_FILE, settingsFault } from "./settings.ts";
import type { Sync } from "./sync.ts";

const LOCAL = `.claude/${LOCAL_SETTINGS_FILE}`;
const DISPATCHERS = ":(glob)**/.claude/hooks/dispatch.cjs";
const EITHER_NAME = /settings\.local\.json|dispatch\.cjs/i;
/** The lock is committed, so what this clone had before us is noted in its exclude file. */
const FOUND = "# create-agent found ";
const TRAITS = { local: true, generated: true };

function git(root: string, ...args: string[]): string {
  const { status, stdout } = runGit(root, args);
  if (status !== 0 && status !== 1) throw obstacle("git cannot read this repo");
  return stdout;
}

const obstacle = (why: string) => new UserError("local-settings", why, "");

function assertWritable(path: string): void {
  accessSync(ancestors(path).find(existsSync) ?? path, constants.W_OK);
}

/** The file serves every `.claude` folder in the repo. */
function usesElsewhere({ install }: Sync, root: string, tracked: string[]): RowUse[] {
  const folders = [join(root, ".claude/hooks"), ...tracked.map((path) => dirname(join(root, path)))];
  const own = realPath(install.absolute("hooks"));
  return [...new Set(folders)].filter((folder) => folder !== own).flatMap(attachmentsIn);
}

/** A pattern in a .gitignore outranks the exclude file. Git is asked only if one of them takes anything back. */
function isShownByGit(root: string, excluded: string): boolean {
  const lists = [".gitignore", ".claude/.gitignore"].map((list) =>
    textIfReadable(join(root, list), 16 * MIB),
  );
  if (![excluded, ...lists].some((text) => text?.includes("!"))) return false;
  return /^[^\t]*:\d+:!/.test(git(root, "check-ignore", "-v", "--no-index", LOCAL));
}

function draft(sync: Sync, root: string): void {
  const { install } = sync;
  const file = join(root, LOCAL);
  const listed = mayTrack(root, EITHER_NAME)
    ? git(root, "ls-files", "-z", "--", `:(icase)${LOCAL}`, DISPATCHERS)
    : "";
  const tracked = listed.split("\0").filter(Boolean);
  if (tracked.some((path) => path.toLowerCase() === LOCAL)) throw obstacle("git tracks it");
  if (realPath(file) !== file) throw obstacle("it is behind a link");
  const uses = [...sync.attached, ...usesElsewhere(sync, root, tracked)];
  const rows = settingsRows("project", uses);
  const [path, exclude] = [
    install.relative(file),
    install.relative(join(sharedGitFolder(root), "info/exclude")),
  ];
  const fault = settingsFault(install, path, uses.length > 0 ? rows.map(({ event }) => event) : []);
  if (fault) throw fault;

  const excluded = install.read(exclude) ?? "";
  const noted = excluded.split(/\r?\n/).filter((line) => line.startsWith(FOUND));
  const found = new Set(noted.map((line) => line.slice(FOUND.length)));
  const text = withRows(install.read(path), { rows, keepsEmpty: false, found });
  if (text === install.read(path)) return;
  if (text !== null && isShownByGit(root, excluded))
    throw obstacle("a .gitignore would show it in git status");
  for (const written of [file, dirname(file), install.absolute(exclude)]) assertWritable(written);
  // The line stays for good: by the time that we go, the client may keep personal settings in the file.
  const lines = [...(uses.length > 0 ? [`/${LOCAL}`] : []), ...[...found].map((id) => FOUND + id)];
  const stale = noted.filter((line) => !lines.includes(line));
  const next = lines.reduce(withLine, stale.reduce(withoutLine, excluded));
  if (next !== excluded) install.write(exclude, next, TRAITS);
  install.write(path, text, TRAITS);
}

export function syncLocalSettings(sync: Sync): void {
  const { scope, projectDir } = sync.install.target;
  const checkout = scope === "project" && gitRoot(projectDir);
  if (!checkout || (sync.attached.length === 0 && usesOf(sync.before).length === 0)) return;
  const root = realPath(mainCheckout(checkout) ?? checkout);
  if (scopeIn(root, "project") === "user") return;
  try {
    draft(sync, root);
  } catch (error) {
    if (!(error instanceof UserError) && !errorCode(error)) throw error;
    if (sync.attached.length === 0) return;
    sync.notes.push(
      `The git root's ${LOCAL} is left as it is: ${errorMessage(error).replace(/\.$/, "")}. Start Claude Code in the folder that holds .claude/, or the session's hooks are off.`,
    );
  }
}
