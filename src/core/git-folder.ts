import { basename, dirname, join, resolve } from "node:path";
import { textIfReadable } from "./read-text.ts";

/** Where git keeps a checkout's HEAD and index. In a worktree or a submodule, `.git` is a file that says so. */
export function gitFolder(top: string): string {
  const pointer = /^gitdir: (.+)/.exec(textIfReadable(join(top, ".git"))?.trim() ?? "")?.[1];
  return resolve(top, pointer ?? ".git");
}

/** The git folder that a checkout shares with its worktrees. */
export function sharedGitFolder(top: string): string {
  const own = gitFolder(top);
  return resolve(own, textIfReadable(join(own, "commondir"))?.trim() ?? ".");
}

/** The main checkout, when `top` is a linked worktree. */
export function mainCheckout(top: string): string | undefined {
  const shared = sharedGitFolder(top);
  if (shared === join(top, ".git") || shared === gitFolder(top)) return undefined;
  return basename(shared) === ".git" ? dirname(shared) : undefined;
}
