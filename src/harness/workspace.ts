import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { errorCode, UserError } from "../core/errors.ts";
import { kindOf } from "../core/paths.ts";
import { type CopyLimits, copyPaths } from "./copy.ts";
import { link } from "./link.ts";

export interface Overlay {
  files: Record<string, string>;
  cwd: string;
  isRepo: boolean;
  /** The file that the call is about. A hook may well change it, so it is copied. */
  subject?: string;
}

/** The least that git takes for a repository. A link to the real one would let a hook stage a case's files. */
const EMPTY_GIT = { ".git/HEAD": "ref: refs/heads/main\n", ".git/objects/.keep": "", ".git/refs/.keep": "" };

/** For a disk on which no folder can be linked. */
const UNLINKED: CopyLimits = { entries: 5000, bytes: 50 * 2 ** 20, skip: [] };

/** Gives `folder` and each folder in it whatever the project has there and it does not. */
function fillIn(folder: string, original: string, copies: (path: string) => boolean): void {
  if (kindOf(original) !== "folder") return;
  const own = new Set(readdirSync(folder));
  for (const name of readdirSync(original)) {
    const [from, to] = [join(original, name), join(folder, name)];
    if (name === ".git") continue;
    if (own.has(name)) {
      if (kindOf(to) === "folder") fillIn(to, from, copies);
    } else if (copies(from) && kindOf(from) === "file") copyFileSync(from, to);
    else if (!link(from, to)) copyPaths(original, folder, [name], UNLINKED, folder);
  }
}

/**
 * Makes the empty `folder` look like the project with a case's files in it. Every write comes before
 * the first link is made, so none can go through one.
 */
export function layOver(folder: string, project: string, { files, cwd, isRepo, subject }: Overlay): void {
  const git = isRepo ? EMPTY_GIT : {};
  for (const [path, text] of Object.entries<string>({ ...git, ...files })) {
    try {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    } catch (error) {
      const message = `The file ${path} cannot be made (${errorCode(error)}).`;
      throw new UserError("bad-case", message, "Check that no other entry of files is in its way.");
    }
  }
  for (const path of [cwd, dirname(subject ?? ".")]) {
    try {
      mkdirSync(join(folder, path), { recursive: true });
    } catch {
      throw new UserError(
        "bad-case",
        `${path} is not a folder.`,
        "Correct that path, or the entry of files.",
      );
    }
  }
  // A script finds its policy beside its real path, so a case's own policy needs a copy of the script.
  const hooks = join(project, ".claude", "hooks") + sep;
  fillIn(folder, project, (path) => path.startsWith(hooks) || path === join(project, subject ?? ""));
}
