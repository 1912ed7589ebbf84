import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../../support/fuzz.ts";
import { outcome, project, writeRule } from "./support.ts";

const one = fc.constantFrom;
const words = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? one(part) : part))).map((all) => all.join(" "));

const branch = one("main", "main", "feat/login", "work", "new");
const commit = one("main", "feat/login", "work", "HEAD", "HEAD~1", "@");
const source = one("", "+", "HEAD:", "+feat/login:", "work:", ":");
const refspec = fc.oneof(
  fc.tuple(source, one("", "", "heads/", "refs/heads/"), branch).map((parts) => parts.join("")),
  one("HEAD", "@", ":", "'refs/heads/*:refs/heads/*'", '"$(git branch --show-current)"', ""),
);
const switching = fc.oneof(
  words(
    one("switch", "checkout", "co", "switch -c", "checkout -b", "checkout -B", "switch --detach", "branch"),
    branch,
  ),
  words("checkout", one("-", "README.md", "main -- README.md", "origin/main", "-t origin/main", ".")),
  words(one("switch -c new", "checkout -b new"), one("main", "origin/main")),
  words(one("branch -m", "branch -u origin/main", "symbolic-ref HEAD refs/heads/main"), one("", "new")),
);
const moving = fc.oneof(
  one(
    "commit --allow-empty -m a",
    "ci --allow-empty -m a",
    "commit --amend --allow-empty -m b",
    "commit --dry-run",
  ),
  words(
    "push",
    one("", "-f", "-u", "--force-with-lease", "--del", "-n", "--tags", "--all"),
    one("origin", "."),
    refspec,
  ),
  words(
    one("", "-c push.default=upstream", "-c push.default=matching", "-c push.default=current"),
    "push -f",
  ),
  words(one("merge --no-edit", "rebase", "reset", "reset --hard", "cherry-pick --allow-empty"), commit),
  words(one("branch -f", "branch -M", "branch -C", "switch -C", "rebase"), branch, commit),
  words(
    one("branch -D", "branch -d", "branch -M", "update-ref -d", "pull --no-rebase --no-edit origin"),
    branch,
  ),
  words("update-ref", one("HEAD", "refs/heads/main", "refs/heads/work"), commit),
  words("fetch -u", one(".", "origin"), refspec),
);
const step = (command) =>
  fc
    .tuple(
      one("git", "git", "git -C src", "command git"),
      command,
      one("%", "%", "%", "(%)", "false && %", "! %", "% | cat"),
    )
    .map(([git, rest, form]) => form.replace("%", `${git} ${rest}`));
const joint = one("&&", "&&", ";", "||");
const line = fc.oneof(
  step(moving),
  words(step(switching), joint, step(moving)),
  words(step(switching), joint, step(switching), joint, step(moving)),
);

test.each(["main", "work"])(
  "on %s, nothing that protect-branch passes moves main in real git",
  async (start) => {
    const repo = project({}, "work");
    repo.git("commit", "-qm", "Work", "--allow-empty");
    repo.git("switch", "-q", "main");
    repo.git("commit", "-qm", "Second", "--allow-empty");
    repo.git("push", "-q");
    repo.git("switch", "-q", "work");
    repo.git("switch", "-q", start);
    repo.git("config", "alias.ci", "commit");
    repo.git("config", "alias.co", "checkout");
    writeRule(repo, "protect-branch", { match: [{ movesBranch: ["main"] }] });
    const copy = `${repo.root}-copy`;
    const bash = (script) =>
      spawnSync("bash", ["-c", script], { cwd: `${copy}/repo`, env: repo.env, encoding: "utf8" });
    repo.git("remote", "set-url", "origin", "../origin.git");
    const main = repo.git("rev-parse", "main");
    let ran = 0;
    await fc.assert(
      fc.asyncProperty(line, async (command) => {
        if ((await outcome(repo, "Bash", command)) !== "pass") return;
        ran++;
        rmSync(copy, { recursive: true, force: true });
        cpSync(repo.root, copy, { recursive: true, filter: (path) => !path.endsWith(".sample") });
        const tips = "git rev-parse refs/heads/main; git -C ../origin.git rev-parse refs/heads/main";
        expect(bash(`{ ${command}; } >/dev/null; ${tips}`).stdout).toBe(`${main}\n${main}\n`);
      }),
      fuzz(60),
    );
    expect(ran).toBeGreaterThan(10);
  },
);
