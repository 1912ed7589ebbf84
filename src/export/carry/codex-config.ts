// Two things in Codex pass no hook, and only the project's config.toml can switch them off.

import { join } from "node:path";
import { parse } from "smol-toml";
import { errorMessage, UserError } from "../../core/errors.ts";
import { lineEnd, normalizedText, readExactText } from "../../core/exact-text.ts";
import type { SharedFile } from "../target.ts";
import { unusable } from "../unusable.ts";

const MARK = "# create-agent: no hook sees";
const OUR_LINE = new RegExp(`^(\uFEFF?).*${MARK}.*\r?\n?`, "gm");
const FEATURES = /^\uFEFF?[ \t]*\[[ \t]*(["']?)features\1[ \t]*\].*/gm;
/** An editor looks for the schema's line at the very top. */
const TOP = /^\uFEFF?(#:schema .*\r?\n)?/;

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
    throw unusable("invalid-settings", `${path}: ${cause}`);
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

const atTop = (text: string, line: string) => text.replace(TOP, `$&${line}${lineEnd(text)}`);

/** What looks like the table's heading may be inside a string, so each place is tried. */
function withoutTerminal(path: string, text: string): string {
  const underHeadings = [...text.matchAll(FEATURES)].map(({ index, 0: heading }) => {
    const end = index + heading.length;
    return text.slice(0, end) + lineEnd(text) + NO_TERMINAL + (text.slice(end) || lineEnd(text));
  });
  const works = (edited: string) => {
    try {
      return settingsIn(path, edited).terminal === false;
    } catch {
      return false;
    }
  };
  const edited = [...underHeadings, atTop(text, `features.${NO_TERMINAL}`)].find(works);
  if (edited) return edited;
  throw new UserError(
    "invalid-settings",
    `${path}: features is not a [features] table, so no line can be added to it.`,
    "Make it one, or put unified_exec_tty = false in it, then export again.",
  );
}

/** The file with our lines for what is to be `off`, and no others of ours. */
export function codexConfig(project: string, off: { terminal: boolean; search: boolean }): SharedFile {
  const { path, before, text: theirs } = usersPart(project);
  const set = off.terminal ? settingsIn(path, theirs) : undefined;
  let text = set && set.terminal === undefined ? withoutTerminal(path, theirs) : theirs;
  if (set && off.search && set.search === undefined) text = atTop(text, NO_SEARCH);
  return { path, text: text === (before ?? "") ? before : text || null };
}
