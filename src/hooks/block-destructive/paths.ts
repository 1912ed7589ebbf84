import { basename, dirname, join } from "node:path";
import type { Checkout } from "../../core/checkout.ts";
import { slashed } from "../../core/path-spelling.ts";
import { IS_WINDOWS, temporaryFolders } from "../../core/platform.ts";
import { below, entryAt, fold, mayBeInside, realName, realPath, resolved } from "../../core/real-paths.ts";
import { quote } from "../../core/refusal.ts";
import { REMOVES_HOOKS } from "../../programs/destroying.ts";
import type { Effect } from "../../programs/paths/changes.ts";
import type { Target } from "../../programs/paths/targets.ts";
import { UNTOLD } from "../../programs/paths/wildcards.ts";
import { isOtherToolsConfig, OTHER_TOOLS_CONFIG } from "../shared/other-tools.ts";
import { isConfig, isInGitFolder, isOwnMemory } from "../shared/reserved.ts";

const CHANGES_CONFIG =
  "changes .claude/, which defines the agents and their guards. Reading it passes; report the change you want";
const INSTEAD = "Paths inside the project pass. So does a scratch folder under /tmp";
export const DISK = /^\/dev\/(r?disk|[shv]d[a-z]|xvd|nvme|mmcblk|md\d|dm-|mapper\/|loop\d)/;
/** In the temporary folder: the folder itself, a wildcard with no stem, and what running programs keep there. */
const NOT_SCRATCH = /^([^/]{0,2}\*.*|\..*|(claude|tmux)-\d+|(ssh|systemd-private)-.*|)$/;
const VERBS = {
  "delete-tree": "deletes",
  delete: "deletes",
  overwrite: "overwrites",
  "alter-tree": "changes all of",
  move: "moves",
};

/** Removing or moving a link leaves what it points to alone, unless the name ends in a slash. */
function landing(path: string, effect: Effect): string {
  const takesName = /^(delete|move)/.test(effect) && !/\/\.{0,2}$/.test(path);
  return takesName ? realName(path) : realPath(path);
}

/** Inside a temporary folder, and not the neighbourhood of a project or home that is there too. */
function isScratch(path: string, target: Target, { main, top, home }: Checkout): boolean {
  const temporary = [...temporaryFolders(), ...(IS_WINDOWS ? [] : ["/var/tmp"])].map(realPath);
  const names = temporary.flatMap((folder) => below(folder, path) ?? []);
  if (names.length === 0 || names.some((name) => NOT_SCRATCH.test(name))) return false;
  // Windows keeps the temporary folder inside the home.
  const isInOwn = temporary.some((folder) => below(home, folder) && below(folder, path));
  if (mayBeInside(path, home) || (home !== "/" && mayBeInside(home, path) && !isInOwn)) return false;
  return [main, top].every((project) => {
    const parent = dirname(project);
    if (mayBeInside(project, path) || mayBeInside(project, resolved(target.path))) return false;
    return temporary.includes(parent)
      ? target.isAbsolute
      : !below(parent, path) || parent === dirname(parent);
  });
}

/** Why a change to the agents' own files is refused. No policy lifts this. */
export function whyReserved(effect: Effect, target: Target, checkout: Checkout, agent: string | undefined) {
  const path = landing(target.path, effect);
  if (isOwnMemory(checkout, agent, path)) return undefined;
  if ([path, resolved(target.path)].some((each) => isOtherToolsConfig(checkout, each, agent)))
    return `changes ${OTHER_TOOLS_CONFIG}. Reading them passes; report the change you want`;
  return isConfig(checkout, path) || isConfig(checkout, resolved(target.path)) ? CHANGES_CONFIG : undefined;
}

export function whyLost(effect: Effect, target: Target, checkout: Checkout, agent: string | undefined) {
  const named = landing(target.path, effect);
  if (DISK.test(target.path)) return `writes over the disk ${quote(target.path)}. Ask the user to do this`;
  const isInProject = below(checkout.top, named) !== undefined;
  if (isInProject && isInGitFolder(checkout, named) && isGitsOwn(named, effect, checkout)) {
    return "changes .git/, where the history and the git hooks are. Use a git command instead";
  }
  if (/^(delete|move)/.test(effect) && mayBeInside(join(checkout.top, ".husky"), named)) return REMOVES_HOOKS;
  if (effect === "overwrite" && entryAt(named)?.isDirectory()) return undefined;
  if (effect === "write" || isOwnMemory(checkout, agent, named)) return undefined;
  if (target.path.includes(UNTOLD) && (effect !== "delete-tree" || !isNamedBelow(target, checkout))) {
    return effect === "delete-tree"
      ? "deletes a folder whose path cannot be told from the command. Write the path out"
      : undefined;
  }

  // `dir/*` takes as much as `dir` does.
  const path = slashed(named).replace(/(\/(\*+|\*\.\*|\.\*+))+$/, "") || "/";
  if ([checkout.root, checkout.top].some((project) => mayBeInside(path, project))) {
    const isWithinProject = effect === "alter-tree" || (effect === "move" && path !== slashed(named));
    if (isWithinProject && isInProject) return undefined;
    return `${VERBS[effect]} the whole project (${quote(named)}). Name the files or folders inside it`;
  }
  if (isInProject || isScratch(path, target, checkout)) return undefined;
  if (effect === "overwrite" && (/^\/(dev|proc)\//.test(target.path) || !entryAt(path)?.isFile()))
    return undefined;
  if (effect === "move" && !mayBeInside(path, checkout.home)) return undefined;
  return `${VERBS[effect]} ${quote(named)}, outside the project. ${INSTEAD}`;
}

/** A stale lock, a local ignore rule and a scratch repository under the project are the agent's to handle. */
function isGitsOwn(path: string, effect: Effect, { top }: Checkout): boolean {
  if (/\.lock$|\/info\/exclude$/.test(slashed(path)) && effect !== "delete-tree") return false;
  return mayBeInside(join(top, ".git"), path) || fold(basename(path)) === ".git";
}

/** In `build/$name`, whatever the name is, the folder is one that may go. */
function isNamedBelow(target: Target, checkout: Checkout): boolean {
  const told = target.path.slice(0, target.path.indexOf(UNTOLD));
  return !target.path.includes("..") && Boolean(below(checkout.root, realPath(told)));
}
