import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { codeCacheFolder } from "../cache-folder.ts";
import { type Environment, homeOf } from "../platform.ts";
import { rememberedByText } from "../remembered.ts";

/** `path` with its links resolved, though its end may not exist yet. */
const resolved = rememberedByText((path): string => {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  return join(resolved(dirname(path)), basename(path));
});

const asFolder = (path: string) => (path.endsWith(sep) ? path : path + sep);

function holds(folder: string, path: string): boolean {
  return asFolder(resolved(path)).startsWith(asFolder(resolved(folder)));
}

/** A home that is a repository of dotfiles is no agent's checkout. */
function isInCheckout(folder: string, home: string | undefined): boolean {
  if (folder !== home && existsSync(join(folder, ".git"))) return true;
  return dirname(folder) !== folder && isInCheckout(dirname(folder), home);
}

/**
 * The cache folder, made if need be. Whoever can write there can change what a guard runs, so there is
 * none if it is open to other users, or lies in a checkout or in one of `openFolders`.
 */
export function privateCacheFolder(
  openFolders: string[],
  env: Environment = process.env,
): string | undefined {
  const wanted = codeCacheFolder(env);
  if (!wanted) return undefined;
  const folder = resolved(wanted);
  const home = homeOf(env);
  if (openFolders.some((open) => holds(open, folder)) || isInCheckout(folder, home && resolved(home)))
    return undefined;
  // Under sudo, a folder made here would lock its owner out of their own caches.
  const user = process.getuid?.();
  if (user !== undefined && home && statSync(home).uid !== user) return undefined;
  if (!existsSync(folder)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(folder);
  return user === undefined || (uid === user && (mode & 0o077) === 0) ? folder : undefined;
}

/**
 * Where an agent may write with no guard's objection: its project, and the temporary folders. A home
 * inside a temporary folder, as in a container, is no scratch space to a guard.
 */
export function foldersOpenToAgents(env: Environment = process.env): string[] {
  const [cache, home] = [codeCacheFolder(env), homeOf(env)];
  const isHomeBetween = (folder: string) => cache && home && holds(home, cache) && !holds(home, folder);
  const temporary = [env.TMPDIR, env.TMP, env.TEMP, "/tmp", "/var/tmp"].filter(
    (folder) => folder && !isHomeBetween(folder),
  );
  return [process.cwd(), env.CLAUDE_PROJECT_DIR, ...temporary].flatMap((folder) => folder || []);
}
