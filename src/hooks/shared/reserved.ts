import { join } from "node:path";
import type { Checkout } from "../../core/checkout.ts";
import { ancestors, below, entryAt, fold, realPath } from "../../core/real-paths.ts";
import { remembered } from "../../core/remembered.ts";

/** People link these to folders elsewhere in the repo, where they still rule the agent. */
const OFTEN_LINKED = ["agents", "hooks", "settings.json"];

/** The folders of this checkout in which the client looks for a `.claude`. */
function projectFolders({ root, top, start }: Checkout): string[] {
  return [...new Set([root, top, ...ancestors(start).filter((folder) => below(top, folder))])];
}

function configPaths(checkout: Checkout): string[] {
  const folders = [...new Set([...projectFolders(checkout), checkout.main])].map((folder) =>
    join(folder, ".claude"),
  );
  const links = folders
    .flatMap((folder) => [folder, ...OFTEN_LINKED.map((name) => join(folder, name))])
    .filter((path) => entryAt(path)?.isSymbolicLink());
  const scripts = [checkout.scriptFolder].filter((folder) => below(folder, checkout.top) === undefined);
  return [
    ...folders,
    ...links.map(realPath),
    checkout.userFolder,
    ...scripts,
    ...(checkout.codeCache ? [checkout.codeCache] : []),
  ];
}

const foldedConfigPaths = remembered((checkout: Checkout) => [...new Set(configPaths(checkout))].map(fold));

/** Whether `path` is among what defines agents and their guards, and so is never an agent's to change. */
export function isConfig(checkout: Checkout, path: string): boolean {
  const folders = foldedConfigPaths(checkout);
  const folded = fold(path);
  // A worktree lies inside the main checkout's .claude/, and is no part of it.
  const isOwnWorktree = (folder: string) =>
    below(folder, fold(checkout.top)) && below(checkout.top, path) !== undefined;
  return folders.some((folder) => below(folder, folded) !== undefined && !isOwnWorktree(folder));
}

export function isInGitFolder(checkout: Checkout, path: string): boolean {
  return /(^|[\\/])\.git($|[\\/])/.test(fold(below(checkout.top, path) ?? path));
}

/**
 * Whether the real `path` is in the memory of `agent`. The client keeps project and local memory where
 * the session started, or at the top of the agent's worktree.
 */
export function isOwnMemory(checkout: Checkout, agent: string | undefined, path: string): boolean {
  if (!agent || !path.includes("agent-memory")) return false;
  const stores = [...projectFolders(checkout), checkout.start].flatMap((folder) => [
    join(folder, ".claude", "agent-memory"),
    join(folder, ".claude", "agent-memory-local"),
  ]);
  const name = agent.replace(/[^\w-]/g, "-");
  return [...stores, join(checkout.userFolder, "agent-memory")].some(
    (store) => below(join(realPath(store), name), path) !== undefined,
  );
}
