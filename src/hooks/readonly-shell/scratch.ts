import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { codeCacheFolder } from "../../core/cache-folder.ts";
import { resolveTyped, slashed } from "../../core/path-spelling.ts";
import { homeOf, IS_WINDOWS, temporaryFolders } from "../../core/platform.ts";
import { below, entryAt, fold, realPath } from "../../core/real-paths.ts";
import { isPrinted } from "../../programs/reading/effects.ts";
import type { Analysis, Word } from "../../shell/types.ts";

/** Tools look for these in the folder that they run in and in every folder above it, and obey them. */
const FOUND_BY_TOOLS =
  /^\.|\.(ini|toml|cfg|mod|work|props|targets|gradle|pth)$|\.(config|workspace)\.|^conftest|^(\w+file|head|config|commondir)$|(config|settings|rc)\.(json|xml|txt|ya?ml)$|^(package|package-lock|composer|deno|biome|turbo|nx|lerna|global|workspace|project|cmakelists|requirements|pom|build|phpunit|claude|agents|gemini|(docker-)?compose|pnpm-workspace)(\.(local|base))?\.(jsonc?|xml|txt|md|ya?ml)$/;
/** No program takes a file for code, or for its settings, by one of these endings alone. */
const PLAIN_OUTPUT = /^\w[\w.@+-]*\.(txt|log|out|err|diff|patch|json|jsonl|csv|tsv|md|xml|html|list|tmp)$/;

/** Each names a folder that a tool fills itself. What it runs from there has a name that no scratch file may have. */
// biome-ignore format: a table
const CACHE_VARIABLES = [
  "GOCACHE", "GOTMPDIR", "GOLANGCI_LINT_CACHE", "CARGO_TARGET_DIR", "RUFF_CACHE_DIR", "MYPY_CACHE_DIR",
  "PYTHONPYCACHEPREFIX",
];

export const TEMPORARY_VARIABLES = /^(TMPDIR|TE?MP)$/;
const TEMPORARY_VARIABLE = IS_WINDOWS ? TEMPORARY_VARIABLES : /^TMPDIR$/;

const scratchFolders = () => temporaryFolders().map(realPath);

/** Whether a real path is in the temporary folder, and not in the project, the home, the code cache or a repository. */
export function isInScratchSpace(path: string, project: string): boolean {
  const roots = scratchFolders();
  const root = roots.find((folder) => below(folder, path) !== undefined);
  if (!root) return false;
  const { CLAUDE_CONFIG_DIR, CLAUDE_PROJECT_DIR } = process.env;
  const projects = [CLAUDE_PROJECT_DIR, project].flatMap((folder) =>
    folder ? realPath(resolve(folder)) : [],
  );
  const kept = [homeOf(), CLAUDE_CONFIG_DIR, codeCacheFolder()].flatMap((folder) =>
    folder ? realPath(resolve(folder)) : [],
  );
  // A temporary folder inside the home is still one. A session that has moved there does not make it the project.
  const isTaken = projects.some(
    (folder, at) => below(folder, path) !== undefined && !(at > 0 && roots.includes(folder)),
  );
  for (let folder = path; !isTaken; folder = dirname(folder)) {
    if (kept.includes(folder) || existsSync(join(folder, ".git")) || existsSync(join(folder, "HEAD")))
      return false;
    if (folder === root) return true;
  }
  return false;
}

/** Where the word leads, if a file may be made or replaced there. */
function scratchPath(word: Word, project: string, cwd?: string): string | undefined {
  const texts = word.pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    return piece.kind === "inherited" && TEMPORARY_VARIABLE.test(piece.name)
      ? process.env[piece.name]
      : undefined;
  });
  const typed = texts.join("");
  if (texts.includes(undefined) || !(cwd || isAbsolute(typed)) || slashed(typed).split("/").includes(".."))
    return undefined;
  const path = realPath(resolveTyped(cwd ?? "/", typed));
  const entry = entryAt(path);
  // A hard link is a way to another file, and something else may run a file that is executable.
  const isPlain =
    !entry || entry.isDirectory() || (entry.isFile() && entry.nlink === 1 && !(entry.mode & 0o111));
  const isFree =
    isPlain &&
    !FOUND_BY_TOOLS.test(fold(basename(path))) &&
    !/\/(node_modules|\.claude)(\/|$)/.test(fold(path)) &&
    !scratchFolders().includes(path) &&
    below(path, realPath(project)) === undefined;
  return isFree && isInScratchSpace(path, project) ? path : undefined;
}

/** Whether an allowed tool may write its report or cache to this path. */
export function isScratch(word: Word, project: string): boolean {
  return isPrinted(word) || scratchPath(word, project) !== undefined;
}

export function movesCacheToScratch(
  { name, value }: Analysis["assignments"][number],
  project: string,
): boolean {
  return CACHE_VARIABLES.includes(name) && scratchPath(value, project) !== undefined;
}

/** Whether text of the agent's own choosing may go to this path. */
export function isScratchFile(word: Word, project: string, cwd: string | undefined): boolean {
  const path = scratchPath(word, project, cwd);
  if (!path || entryAt(path)?.isDirectory()) return false;
  // Deeper down, names with no ending are what caches of compiled code use.
  const isBareName = /^[a-z][a-z\d_]*$/.test(basename(path)) && scratchFolders().includes(dirname(path));
  return isBareName || PLAIN_OUTPUT.test(basename(path));
}
