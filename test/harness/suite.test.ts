import { expect, test } from "vitest";
import { runSuite } from "../../src/index.ts";
import { agentFile, group, says, specific, wired } from "../support/hooks.ts";

const FILE = ".claude/hooks/a.test.yaml";
const PROMPT = { hooks: [{ type: "prompt", prompt: "Is it safe?" }] };
const run = (handlers, cases, files = {}, options = {}) =>
  runSuite({ dir: wired(handlers, { [FILE]: JSON.stringify({ cases }), ...files }).project, ...options });

const ANSWER = says({
  continue: false,
  ...specific({
    permissionDecision: "ask",
    permissionDecisionReason: "why",
    updatedInput: { command: "b" },
    additionalContext: "more",
  }),
});

test("every check can pass, and each can fail", async () => {
  const right = {
    expect: "ask",
    exit: 0,
    reason: "why",
    updatedInput: { command: "b" },
    context: "more",
    stops: true,
    fires: "guard",
    error: false,
  };
  const wrong = {
    expect: "pass",
    exit: 2,
    reason: "no",
    updatedInput: { command: "c" },
    context: "no",
    stops: false,
    fires: "other",
    error: true,
  };
  const cases = [right, ...Object.entries(wrong).map(([key, value]) => ({ [key]: value }))];
  const suite = await run("sh guard.sh", cases, { "guard.sh": ANSWER });
  expect(suite).toMatchObject({ ok: false, passed: 1, failed: 8, hooks: [{ name: "guard.sh", runs: 9 }] });
  expect(suite.cases[0].status).toBe("passed");
});

test.each([
  ["exit 1", "exit 1 does not block; use exit 2"],
  [group("exit 2", "bash"), 'its matcher "bash" does not match "Bash"'],
  [{ command: "exit 2", if: "Bash(git *)" }, '"if" rule'],
  [{ command: "exit 2", async: true }, "in the background"],
  ["./missing.sh", "not found"],
  [[], "no hook is wired for PreToolUse"],
])("a guard like %j is explained", async (handlers, words) => {
  const { cases } = await run(handlers, [{ command: "ls", expect: "block" }]);
  expect(cases[0].messages).toEqual(["expected block, got pass", expect.stringContaining(words)]);
});

test("a pass that comes from a crash fails, unless the case means it", async () => {
  const suite = await run("exit 1", [{ expect: "pass" }, { expect: "pass", exit: 1 }, { error: "exit 1" }]);
  expect(suite.cases.map(({ status }) => status)).toEqual(["failed", "passed", "passed"]);
});

test("a hook that cannot run offline never gives a pass", async () => {
  expect(await run(PROMPT, [{ expect: "pass" }, { expect: "block" }])).toMatchObject({
    ok: false,
    passed: 0,
    skipped: 2,
  });
  expect(await run([PROMPT, "exit 2"], [{ expect: "block" }, { expect: "pass" }])).toMatchObject({
    passed: 1,
    failed: 1,
  });
});

test("an agent that does not exist or load fails its cases", async () => {
  const files = {
    ".claude/agents/helper.md": agentFile("helper"),
    ".claude/agents/b.md": `\n${agentFile("b")}`,
  };
  const { cases } = await run(
    "true",
    ["helpr", "b"].map((agent) => ({ agent, expect: "pass" })),
    files,
  );
  expect(cases.flatMap(({ messages }) => messages)).toEqual([
    'there is no agent "helpr". Did you mean "helper"?',
    expect.stringContaining('"b" does not load'),
  ]);
});

test("a settings file that the client drops is a problem", async () => {
  const suite = await run({ command: "true", timeout: "5" }, [{ expect: "pass" }]);
  expect(suite).toMatchObject({ ok: false, problems: [{ file: ".claude/settings.json", line: 9 }] });
});

test("the filter keeps cases by name, and matching none is a failure", async () => {
  const cases = [
    { command: "git push", expect: "pass" },
    { command: "ls", expect: "block" },
  ];
  expect(await run("true", cases, {}, { filter: "PUSH" })).toMatchObject({ ok: true, passed: 1 });
  expect((await run("true", cases, {}, { filter: "zzz" })).ok).toBe(false);
});

test("cases run side by side, and worktrees are not searched", async () => {
  const meet = 'touch "$ME"; until [ -f a ] && [ -f b ]; do sleep 0.05; done';
  const cases = ["a", "b"].map((ME) => ({ env: { ME }, expect: "pass" }));
  expect(await run(meet, cases, { ".claude/worktrees/w/a.test.yaml": "broken" })).toMatchObject({
    ok: true,
    passed: 2,
  });
});
