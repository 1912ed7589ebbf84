import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { gitFolder, mainCheckout, sharedGitFolder } from "../../src/core/git-folder.ts";

test("finds the folders that git itself names, in each kind of checkout", () => {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "git-folder-")));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const git = (folder, ...args) =>
    execFileSync("git", ["-C", join(dir, folder), "-c", "user.name=a", "-c", "user.email=a", ...args], {
      encoding: "utf8",
      env: { PATH: process.env.PATH },
    }).trim();
  git(".", "init", "-q", "main");
  git("main", "commit", "-qm", "Start", "--allow-empty");
  git("main", "worktree", "add", "-q", "../linked");
  git(".", "init", "-q", "--separate-git-dir", ".git", "apart");
  git(".", "clone", "-q", "--bare", "main", "bare.git");
  git("bare.git", "worktree", "add", "-q", "../of-bare");

  for (const name of ["main", "linked", "apart", "of-bare"]) {
    const top = join(dir, name);
    expect(gitFolder(top)).toBe(resolve(top, git(name, "rev-parse", "--git-dir")));
    expect(sharedGitFolder(top)).toBe(resolve(top, git(name, "rev-parse", "--git-common-dir")));
    expect(mainCheckout(top)).toBe(name === "linked" ? join(dir, "main") : undefined);
  }
});
