import { basename, dirname, join } from "node:path";
import type { askGit } from "./ask-git.ts";
import { codeCacheFolder } from "./cache-folder.ts";
import { sharedGitFolder } from "./git-folder.ts";
import { resolveTyped } from "./path-spelling.ts";
import { homeOf } from "./platform.ts";
import { ancestors, below, entryAt, realPath } from "./real-paths.ts";

/** Where the calling agent works. Every path has its links resolved. */
export interface Checkout {
  /** What policies are relative to: the folder that holds `.claude/`, or its twin in a worktree. */
  root: string;
  /** The top of the git checkout; above `root` for an install in a package of a monorepo. */
  top: string;
  /** The top of the checkout that the hooks are installed in; `top`, unless that is a worktree. */
  main: string;
  /** Where the session started. */
  start: string;
  cwd: string;
  home: string;
  /** The user's own `.claude`. */
  userFolder: string;
  scriptFolder: string;
  /** Where the guards' compiled code is kept. */
  codeCache: string | undefined;
  /** The variables that its commands inherit. */
  env: NodeJS.ProcessEnv;
  /** Answers in place of git, where many calls are judged against one state of the repository. */
  git?: typeof askGit;
}

const holdsGit = (folder: string) => entryAt(join(folder, ".git")) !== undefined;

const repositoryOf = (top: string) => realPath(sharedGitFolder(top));

/** The checkout of `main`'s repository that `cwd` is in. A nested repository is not one. */
function checkoutAround(cwd: string, main: string): string | undefined {
  return ancestors(cwd).find(
    (folder) =>
      folder === main ||
      dirname(folder) === join(main, ".claude", "worktrees") ||
      (holdsGit(folder) && repositoryOf(folder) === repositoryOf(main)),
  );
}

export function findCheckout(call: { cwd: string }, scriptFolder: string, env = process.env): Checkout {
  const real = (path: string) => realPath(resolveTyped(".", path));
  const cwd = real(call.cwd);
  const start = env.CLAUDE_PROJECT_DIR ? real(env.CLAUDE_PROJECT_DIR) : cwd;
  const home = real(homeOf(env) || "/");
  const userFolder = real(env.CLAUDE_CONFIG_DIR || join(home, ".claude"));
  const codeCache = codeCacheFolder(env);

  const claudeFolder = dirname(scriptFolder);
  const inProject = basename(claudeFolder) === ".claude" && claudeFolder !== userFolder;
  // A home that is a repository of dotfiles is not the project of every folder in it.
  const gitTop = (folder: string) =>
    ancestors(folder).find((at) => (at !== home || at === folder) && holdsGit(at));
  const installed = inProject ? dirname(claudeFolder) : (gitTop(start) ?? start);
  const main = gitTop(installed) ?? installed;
  const top = checkoutAround(cwd, main) ?? main;
  return {
    root: join(top, below(main, installed) ?? ""),
    top,
    main,
    start,
    cwd,
    home,
    userFolder,
    scriptFolder,
    codeCache: codeCache && real(codeCache),
    env,
  };
}

/** `path` as a person would write it in this checkout. */
export function shown(checkout: Checkout, path: string): string {
  return below(checkout.root, path) || path;
}
