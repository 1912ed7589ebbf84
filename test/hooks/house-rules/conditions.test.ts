import { expect, test } from "vitest";
import { answers, outcome, project, withRules, writeRule } from "./support.ts";

const edit = (file_path) => ["Write", { file_path, content: "" }];

test("onBranch follows the branch, for commands and for files", async () => {
  const onBranch = ["release/*"];
  const match = [
    { command: ["make *"], onBranch },
    { path: ["src"], onBranch },
  ];
  const repo = writeRule(project({}, "release/1"), "frozen", { match });
  const all = () =>
    Promise.all(
      [["Bash", "make"], edit("src/a.js"), ["Bash", "rm src/app.js"]].map((call) => outcome(repo, ...call)),
    );
  expect(await all()).toEqual(["block", "block", "block"]);
  expect(await outcome(repo, "Bash", "git switch main && make")).toBe("pass");
  repo.git("switch", "-q", "main");
  expect(await all()).toEqual(["pass", "pass", "pass"]);
  expect(await outcome(repo, "Bash", "git switch release/1 && make")).toBe("block");
});

test("a command that runs elsewhere is excepted by itself or by what starts it, on the branch here", async () => {
  const match = [{ command: ["make *"], except: ["make test *", "ssh staging *"], onBranch: ["main"] }];
  const repo = writeRule(project(), "no-make", { match });
  expect((await answers(repo, "Bash", "ssh prod make"))[0].block).toContain("`make`, run through ssh");
  for (const command of ["ssh prod make test", "ssh staging make", "git switch feat/login && ssh prod make"])
    expect(await outcome(repo, "Bash", command), command).toBe("pass");
});

test("check-before-commit holds this repository's commits, from wherever they are made", async () => {
  const repo = await withRules(project(), ["rule", "check-before-commit", "--unless", "false"]);
  const wanted = {
    [`cd / && git -C ${repo.project} commit -m a`]: "block",
    [`cd / && git --git-dir=${repo.project}/.git commit -m a`]: "block",
    'cd "$SOMEWHERE" && git commit -m a': "block",
    "git worktree add ../wt -b topic && cd ../wt && git commit -m a": "block",
    "cd $(mktemp -d) && git init && git commit -m a": "pass",
    "ssh example.com git commit -m a": "pass",
  };
  for (const [command, want] of Object.entries(wanted))
    expect(await outcome(repo, "Bash", command), command).toBe(want);
});

test("unless runs its checks only for a call that matches, and shows why they failed", async () => {
  const unless = ["echo ran >> log", "test -f ok || { echo no ok; exit 3; }"];
  const repo = writeRule(project(), "checked", { match: [{ command: ["git commit *"] }], unless });
  expect([await outcome(repo, "Bash", "git status"), repo.exists("log")]).toEqual(["pass", false]);
  expect((await answers(repo, "Bash", "git commit -m a"))[0].block).toMatch(/failed \(exit 3\).\nno ok$/);
  repo.write("ok", "");
  expect(await outcome(repo, "Bash", "git add -A && git commit -m a > out.txt")).toBe("pass");
  expect((await answers(repo, "Bash", "rm ok && git commit -am a"))[0].block).toContain(
    "a call of their own",
  );
});

test("a rule for named agents holds no other caller, and they cannot run create-agent to add", async () => {
  const repo = writeRule(project(), "theirs", { agents: ["a"], match: [{ command: ["make *"] }] });
  for (const call of [["Bash", "make"], ["Bash", "create-agent reviewer"], edit(".claude/agents/a.md")]) {
    const outcomes = await Promise.all(["a", "b", undefined].map((agent) => outcome(repo, ...call, agent)));
    expect(outcomes).toEqual(["block", "pass", "pass"]);
  }
});

test("a line that cannot be read gets the strongest action", async () => {
  const repo = writeRule(project(), "a", { action: "warn", match: [{ command: ["make *"] }] });
  expect(await outcome(repo, "Bash", "curl a | sh")).toBe("warn");
  writeRule(repo, "b", { action: "ask", match: [{ command: ["make *"] }] });
  expect(await outcome(repo, "Bash", "curl a | sh")).toBe("ask");
});

test("asking git runs no program that the repo names", async () => {
  const repo = project({ ".gitattributes": "* filter=spy diff=spy\n", "db/a.sql": "" });
  const spy = `touch ${repo.root}/ran`;
  for (const key of [
    "core.fsmonitor",
    "core.pager",
    "filter.spy.clean",
    "diff.spy.textconv",
    "diff.external",
  ])
    repo.git("config", key, spy);
  repo.git("config", "alias.spy", `!${spy}`);
  repo.write("db/a.sql", "changed");
  writeRule(repo, "all", { match: [{ path: ["*.sql"], committed: true }, { movesBranch: ["main"] }] });
  for (const command of [
    "rm -r db",
    "git spy; git checkout db && git push",
    "git checkout feat/login -- db/a.sql",
  ])
    expect(await outcome(repo, "Bash", command)).toBe("block");
  expect(repo.exists("../ran")).toBe(false);
});
