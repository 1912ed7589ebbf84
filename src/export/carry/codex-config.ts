// Two things in Codex pass no hook, and only the project's config.toml can switch them off.
import { join } from "node:path";
import { parse } from "smol-toml";
import { errorMessage, UserError } from "../../core/errors.ts";
import { lineEnd, normalizedText, readExactText } from "../../core/exact-text.ts";
import type { SharedFile } from "../target.ts";

const MARK = "# create-agent: no hook sees";
const OUR_LINE = new RegExp(`^(\uFEFF?).*${MARK}.*\r?\n?`, "gm");
const FEATURES = /^[ \t]*\[[ \t]*features[ \t]*\].*\r?\n/m;

const NO_TERMINAL = `unified_exec_tty = false ${MARK} input to a running command`;
const NO_SEARCH = `web_search = "disabled" ${MARK} a web search`;

function settingsIn(path: string, text: string) {
  try {
    const { web_search, features } = parse(normalizedText(text));
    return {
      search: web_search,
      terminal: (features as Record<string, unknown> | undefined)?.unified_exec_tty,
    };
  } catch (error) {
    const [cause] = errorMessage(error).split("\n");
    const hint = "Repair it, with any features in a [features] table, then export again.";
    throw new UserError("invalid-settings", `${path}: ${cause}.`, hint);
  }
}

function usersPart(project: string) {
  const path = join(project, ".codex", "config.toml");
  const before = readExactText(path);
  return { path, before, text: (before ?? "").replace(OUR_LINE, "$1") };
}

/** What the user has set for these two. That always stands. */
export function usersSettings(project: string) {
  const { path, text } = usersPart(project);
  return settingsIn(path, text);
}

/** The file with our lines for what is to be `off`, and no others of ours. */
export function codexConfig(project: string, off: { terminal: boolean; search: boolean }): SharedFile {
  const { path, before, text: theirs } = usersPart(project);
  const set = off.terminal ? settingsIn(path, theirs) : undefined;
  const end = lineEnd(theirs);
  const atTop = (text: string, line: string) => text.replace(/^\uFEFF?/, `$&${line}${end}`);
  let text = theirs;
  if (set && set.terminal === undefined)
    text = FEATURES.test(text)
      ? text.replace(FEATURES, `$&${NO_TERMINAL}${end}`)
      : atTop(text, `features.${NO_TERMINAL}`);
  if (set && off.search && set.search === undefined) text = atTop(text, NO_SEARCH);
  if (set) settingsIn(path, text);
  return { path, text: text === (before ?? "") ? before : text || null };
}
