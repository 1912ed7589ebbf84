// The `apply_patch` format, which Codex, Copilot and OpenCode share.

import { joinTyped } from "../../core/path-spelling.ts";
import { textIfReadable } from "../../core/read-text.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import type { ToolCall } from "./adapter.ts";

interface Section {
  action: string;
  path: string;
  movedTo?: string;
  /** The lines of each hunk, with their marks. */
  hunks: string[][];
}

/** Their parsers differ in what space they trim, so a line counts as a header if any of them could take it for one. */
const HEADER = /^[\s\x85]*\*\*\* (Add File|Update File|Delete File|Move to): ?(.*)$/s;
const MARKER = /^\*\*\* (Begin Patch|End Patch|End of File)\s*$/;
const UNCLEAR_PATH = /^$|^[\s~]|^file:|\p{Cc}|\p{Cf}/u;
const MAX_FILES = 1000;

function pathOf(written: string, cwd: string): string {
  if (UNCLEAR_PATH.test(written)) throw new Refusal(`the patch's path ${quote(written)} is unclear`);
  return joinTyped(cwd, written);
}

function sectionsOf(patch: string, cwd: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, action, path = ""] = HEADER.exec(line) ?? [];
    const last = sections.at(-1);
    if (action === "Move to" && last && !last.movedTo) last.movedTo = pathOf(path.trimEnd(), cwd);
    else if (action) sections.push({ action, path: pathOf(path.trimEnd(), cwd), hunks: [[]] });
    else if (line.startsWith("@@")) last?.hunks.push([]);
    else if (!line.startsWith("***")) last?.hunks.at(-1)?.push(line);
    else if (!MARKER.test(line)) throw new Refusal(`the patch's line ${quote(line)} cannot be read`);
  }
  if (sections.length === 0) throw new Refusal("the patch names no file");
  if (sections.length > MAX_FILES) throw new Refusal(`the patch has over ${MAX_FILES} files; split it`);
  return sections;
}

const sideOf = (lines: string[], marks: string) =>
  lines.flatMap((line) => (line && marks.includes(line.charAt(0)) ? line.slice(1) : [])).join("\n");

function callsOf({ action, path, movedTo, hunks }: Section): ToolCall[] {
  const write = (file_path: string, content: string) => ({ tool: "Write", input: { file_path, content } });
  const deletion = { tool: "Write", input: { file_path: path, content: "", deletes: true } };
  const sides = (lines: string[]) => ({ old_string: sideOf(lines, " -"), new_string: sideOf(lines, " +") });
  const added = sideOf(hunks.flat(), "+");
  if (movedTo) return [deletion, write(movedTo, `${textIfReadable(path) ?? ""}${added}`)];
  if (action === "Delete File") return [deletion];
  if (action !== "Update File") return [write(path, `${added}\n`)];
  const edits = hunks.filter((lines) => lines.length > 0).map(sides);
  return [{ tool: "Edit", input: { file_path: path, ...sides(hunks.flat()), edits } }];
}

/** A Write or an Edit for each file that the patch touches. */
export function patchCalls(patch: string, cwd: string): ToolCall[] {
  return sectionsOf(patch, cwd).flatMap(callsOf);
}
