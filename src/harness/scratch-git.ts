import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { askGit } from "../core/ask-git.ts";
import { UserError } from "../core/errors.ts";
import { normalizedText } from "../core/exact-text.ts";
import { textIfReadable } from "../core/read-text.ts";

const SETTINGS = ".claude/settings.json";

/** Git in a scratch folder, with none of the user's configuration, and so none of their git hooks. */
export async function scratchGit(root: string, args: string[], input = ""): Promise<string> {
  const { failed, shortMessage, stdout, stderr } = await execa(
    "git",
    ["-C", root, "-c", "user.name=scratch", "-c", "user.email=scratch", ...args],
    {
      // Windows looks for a program in the working folder first.
      cwd: "/",
      env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" },
      extendEnv: false,
      input,
      reject: false,
    },
  );
  if (failed) {
    throw new UserError(
      "git-failed",
      `git failed in the scratch copy: ${stderr || shortMessage}`,
      "A scratch repository needs git 2.31 or newer on PATH.",
    );
  }
  return stdout;
}

/** An agent with `isolation: worktree` cannot start before the first commit. */
export async function startRepo(root: string): Promise<void> {
  await scratchGit(root, ["init", "-qb", "main"]);
  await scratchGit(root, ["commit", "-qm", "Start", "--allow-empty"]);
}

/** The files under .claude that a new worktree of the real project would get. */
function committedFiles(project: string): string[] {
  // Only objects are read: `git status` would run the repo's filters.
  const tracked = askGit(project, "ls-tree", "-rz", "--name-only", "HEAD", "--", ".claude") ?? "";
  const settings = askGit(project, "cat-file", "blob", `HEAD:./${SETTINGS}`) ?? "";
  const isUnchanged =
    normalizedText(settings) === normalizedText(textIfReadable(join(project, SETTINGS)) ?? "");
  return tracked.split("\0").filter((file) => file !== "" && (file !== SETTINGS || isUnchanged));
}

/** Commits the copy, but of .claude only what `project` has committed, and adds a worktree beside it. */
export async function addWorktree(root: string, project: string): Promise<string> {
  const committed = committedFiles(project).filter((file) => existsSync(join(root, file)));
  const worktree = join(dirname(root), "worktree");
  await scratchGit(root, ["add", "-A", "--", ".", ":!.claude"]);
  await scratchGit(root, ["update-index", "--add", "-z", "--stdin"], committed.join("\0"));
  await scratchGit(root, ["commit", "-qm", "Copy", "--allow-empty"]);
  await scratchGit(root, ["worktree", "add", "-q", worktree]);
  return worktree;
}
