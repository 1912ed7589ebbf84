import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shellQuote } from "../../../src/core/shell-quote.ts";
import { judgeDestructive } from "../../../src/hooks/block-destructive/judge.ts";
import { fuzz } from "../../support/fuzz.ts";
import { installHook, judging, lines, link, misjudgedIn } from "../../support/kit-hook.ts";
import { ROOT, scratch } from "../../support/scratch.ts";

// Every command here is only ever text given to the guard.
const fixture = (name) => lines(readFileSync(join(ROOT, "test/fixtures/kit", name), "utf8"));
let heading = "";
const DESTRUCTIVE = fixture("destructive.txt").flatMap((line) => {
  if (!line.startsWith("# ")) return [[line, heading]];
  heading = line.slice(2);
  return [];
});

const repo = scratch({ "src/a.ts": "", "packages/a/x": "", ".claude/settings.json": "{}", "~/.bashrc": "x" });
link(repo, "escape", "/srv");
link(repo, "packages/a/config", "../../.claude");
const guard = (options, allow = []) =>
  judging(judgeDestructive, repo, { allow }, { agent: "debugger", ...options });
const bash = (command, options, allow) => guard(options, allow)("Bash", { command });

test.each(DESTRUCTIVE)("blocks %j: %s", (command, reason) => expect(bash(command)).toContain(reason));
test.each(fixture("everyday.txt"))("passes %j", (command) => expect(bash(command)).toBeUndefined());

describe("a write that reaches .claude/ through a script, an option or a listing of the repo", () => {
  const files = { "src/a.ts": "version", ".claude/settings.json": '{ "version": 1 }' };
  const judge = judging(judgeDestructive, scratch(files), { allow: [] }, { agent: "refactorer" });
  test.each(fixture("config-writes.txt"))("blocks %j", (command) =>
    expect(judge("Bash", { command })).toContain(".claude/"),
  );
  test.each(fixture("config-left-alone.txt"))("passes %j", (command) =>
    expect(judge("Bash", { command })).toBeUndefined(),
  );
});

test("a command is blocked under any wrapping, and never when it is only text", () => {
  const wrappers = [
    (command) => `sh -c ${shellQuote(command)}`,
    (command) => `ls && {\n${command}\n}`,
    (command) => `echo "$( ${command}\n)"`,
    (command) => `for i in 1 2; do\n${command}\ndone`,
  ];
  const commands = fc.constantFrom(
    ...DESTRUCTIVE.map(([command]) => command).filter(
      (line) => !/unclosed|HOME|~|CLAUDE_PRO|cd &&/.test(line),
    ),
  );
  fc.assert(
    fc.property(commands, fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }), (command, wraps) => {
      const wrapped = wraps.reduce((inner, wrap) => wrap(inner), command);
      expect(bash(wrapped)).toBeDefined();
      expect(bash(`git commit -m ${shellQuote(wrapped)}`)).toBeUndefined();
      expect(bash(`cat > notes.md <<'NOTES'\n${wrapped}\nNOTES`)).toBeUndefined();
    }),
    fuzz(300),
  );
});

test("Monitor is a shell too, unless it only opens a socket", () => {
  expect(guard()("Monitor", { command: "git reset --hard" })).toContain("uncommitted");
  expect(guard()("Monitor", { ws: { url: "ws://localhost" } })).toBeUndefined();
});

test("holds in PowerShell", () => {
  expect(misjudgedIn("PowerShell", "destructive-powershell.txt", guard())).toEqual([]);
});

test("in a worktree, the project is the worktree", () => {
  const inWorktree = (command) => bash(command, { cwd: ".claude/worktrees/agent-x" });
  expect(inWorktree("rm -rf dist && echo x > src/a.ts && sed -i s/a/b/ src/a.ts")).toBeUndefined();
  expect(inWorktree("rm -rf .")).toContain("whole project");
  expect(inWorktree("rm -rf ../../../src")).toContain("outside the project");
  for (const path of [".claude/settings.json", "../../settings.json", "../agent-y/a.ts"]) {
    expect(inWorktree(`echo x > ${path}`)).toContain(".claude/");
  }
});

test("from a subfolder, the project is still the whole checkout", () => {
  expect(bash("rm -rf ../dist", { start: "src" })).toBeUndefined();
  expect(bash("rm -rf ..", { start: "src" })).toContain("whole project");
  expect(bash("echo x > .claude/settings.json", { start: "src" })).toContain(".claude/");
});

test("the policy lifts one command, and never the rule on .claude/", () => {
  const allow = ["git push --force-with-lease *", "rm *"];
  expect(bash("git push --force-with-lease origin topic", {}, allow)).toBeUndefined();
  expect(bash("git push --force-with-lease && git reset --hard", {}, allow)).toContain("uncommitted");
  expect(bash("rm -rf .claude", {}, allow)).toContain(".claude/");
});

test("the built script blocks and passes", async () => {
  const run = installHook(scratch(), "block-destructive");
  expect(await run({ tool_input: { command: "git push -f" } })).toMatchObject({ exitCode: 2 });
  expect(await run({ tool_input: { command: "git push" } })).toMatchObject({
    exitCode: 0,
    stdout: "",
    stderr: "",
  });
});
