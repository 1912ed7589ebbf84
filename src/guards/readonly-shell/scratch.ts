import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Word } from "../shell/types.ts";
import { isPrinted } from "./effects.ts";

/** Whether a report written to this path lands in the temporary folder, outside the project and any repository. */
export function isScratch(word: Word, { project }: { project: string }): boolean {
  if (isPrinted(word)) return true;
  const temporary = process.env.TMPDIR;
  const texts = word.pieces.map((piece) =>
    typeof piece === "string"
      ? piece
      : piece.kind === "inherited" && piece.name === "TMPDIR"
        ? temporary
        : undefined,
  );
  const typed = texts.join("");
  if (texts.includes(undefined) || !isAbsolute(typed) || typed.split("/").includes("..")) return false;
  const path = real(resolve(typed));
  const root = ["/tmp", temporary]
    .map((folder) => folder && real(folder))
    .find((folder) => folder && folder !== path && contains(folder, path));
  if (!root || contains(real(project), path) || contains(path, real(project))) return false;
  for (let folder = path; folder !== root; folder = dirname(folder))
    if (existsSync(join(folder, ".git"))) return false;
  return true;
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The path with the links in its existing part resolved. */
function real(path: string): string {
  let existing = path;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  return join(realpathSync(existing), relative(existing, path));
}
