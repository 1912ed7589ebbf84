import { lineEnd, normalizedText } from "../../core/exact-text.ts";
import { RULES_FOLDER } from "../../hooks/shared/rules-folder.ts";
import { type Item, type Line, usesOf } from "../items/item.ts";
import type { Sync } from "./sync.ts";

const idOf = ({ path, line }: Line) => `${path}#${line}`;

/** The same whichever hooks are in use, so that branches merge. */
const HOOK_LINES: Line[] = [
  ...["cjs", "mjs", "py", "sh"].map((ending) => ({
    path: "hooks/.gitattributes",
    line: `*.${ending} text=auto eol=lf`,
  })),
  // Many a .gitignore leaves out `*secret*` or `build/`, which would take a guard, or an agent's, with it.
  ...["!protect-secrets.*", "!/agents/*/", "!/agents/*/*.json", `!/${RULES_FOLDER}/*.json`].map((line) => ({
    path: "hooks/.gitignore",
    line,
  })),
];

function linesOf(items: Item[]): Line[] {
  return [...(usesOf(items).length > 0 ? HOOK_LINES : []), ...items.flatMap(({ lines = [] }) => lines)];
}

const holds = (text: string | null, line: string) =>
  normalizedText(text ?? "")
    .split("\n")
    .includes(line);

/** A file with no final line end keeps having none, so that taking the line out restores it. */
export function withLine(text: string | null, line: string): string {
  if (text !== null && holds(text, line)) return text;
  const eol = lineEnd(text ?? "");
  return !text || text.endsWith("\n") ? `${text ?? ""}${line}${eol}` : `${text}${eol}${line}`;
}

export function withoutLine(text: string, line: string): string {
  const kept = text
    .split(/(?<=\n)/)
    .filter((other) => normalizedText(other).trimEnd() !== line)
    .join("");
  return text.endsWith("\n") ? kept : kept.replace(/\r?\n$/, "");
}

function takeOut({ install, found }: Sync, entry: Line): void {
  const text = install.read(entry.path);
  if (found.delete(idOf(entry)) || text === null) return;
  const rest = withoutLine(text, entry.line);
  install.write(entry.path, rest === "" && !found.delete(entry.path) ? null : rest);
}

/** Single lines in files that the user may own. */
export function syncLines(sync: Sync): void {
  const { install, found } = sync;
  const { format1 } = install.lock;
  const written = linesOf(sync.before).filter((entry) => !format1 || !HOOK_LINES.includes(entry));
  const [known, needed] = [new Set(written.map(idOf)), new Set(linesOf(sync.after).map(idOf))];
  const asked = new Set(linesOf(sync.mode === "add" ? sync.put : []).map(idOf));
  for (const entry of linesOf(sync.after)) {
    const { path, line } = entry;
    const isNew = !known.has(idOf(entry));
    // A line that we added and the user took out stays out.
    if (!isNew && !asked.has(idOf(entry))) continue;
    known.add(idOf(entry));
    const text = install.read(path);
    if (text === "") found.add(path);
    if (isNew && !HOOK_LINES.includes(entry) && holds(text, line)) found.add(idOf(entry));
    install.write(path, withLine(text, line));
  }
  for (const entry of [...(format1?.lines ?? []), ...written]) {
    const isForKeptScript = sync.kept.length > 0 && HOOK_LINES.includes(entry);
    if (!needed.has(idOf(entry)) && !isForKeptScript) takeOut(sync, entry);
  }
}
