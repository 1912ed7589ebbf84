import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { lacks } from "../support/needs.ts";
import { ROOT, scratch } from "../support/scratch.ts";
import { STACKS } from "../support/stacks.ts";
import { terminal } from "../support/terminal.ts";

const PLOP = join(ROOT, "test/node_modules/plop/bin/plop.js");
const plopArgs = (repo, args) => ["--plopfile", join(ROOT, "plopfile.js"), "--dest", repo.project, ...args];
const plop = (repo, args) =>
  execa(process.execPath, [PLOP, ...plopArgs(repo, args)], {
    env: repo.env,
    extendEnv: false,
    reject: false,
  });

test.each([
  [
    ["agent", "reviewer,planner"],
    ["reviewer", "planner"],
  ],
  [
    ["custom agent", "a", "Use it.", "Read"],
    ["new", "a", "--description", "Use it.", "--tools", "Read"],
  ],
  [
    ["init", "protect-secrets"],
    ["init", "--yes", "--hooks", "protect-secrets"],
  ],
  [
    ["hook", "protect-secrets", ""],
    ["hook", "protect-secrets"],
  ],
  [
    ["chain", "ship", "planner,debugger"],
    ["chain", "ship", "planner", "debugger"],
  ],
  [["skill"], ["skill"]],
])("plop %j asks nothing, and writes what the command does", async (bypass, args) => {
  const [byPlop, byCli] = [scratch(), scratch()];
  const results = await Promise.all([plop(byPlop, bypass), byCli.cli(args)]);
  expect(results).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
  expect(byPlop.snapshot()).toEqual(byCli.snapshot());
});

test("an error under plop keeps its hint", async () => {
  const { exitCode, stdout, stderr } = await plop(scratch(), ["hook", "protect-secret", ""]);
  expect(exitCode).toBe(1);
  expect(stdout + stderr).toMatch(/Did you mean "protect-secrets".*catalog lists them/s);
});

const accepting = (...questions) => questions.map((question) => [question, "Enter"]);
const NEW_AGENT = [
  ...accepting("hand back", "may it touch", "How long", "Who is it for"),
  ["Name:", "A", "Enter"],
  ["lowercase letters", "C-u", "a", "Enter"],
  ["Description", "Use it.", "Enter"],
  ...accepting("a skeleton", "fastest and cheapest", "Effort", "pick from groups", "Colour"),
];

describe.skipIf(lacks("tmux"))("in a terminal", () => {
  test.each([
    ["agent", [], [["Which agents", "Down", "Space", "Enter"]], "created"],
    ["custom agent", ["new"], [...NEW_AGENT, ["Write these", "Enter"]], "created"],
    ["custom agent", ["new"], [...NEW_AGENT, ["Write these", "n", "Enter"]], "Nothing was written."],
    [
      "init",
      ["init"],
      [
        ["Which agents", "Enter"],
        ["Any hooks", "Space", "Enter"],
        ["Any house rules", "Enter"],
        ["Write these", "Enter"],
      ],
      "created",
    ],
    ["hook", ["hook"], accepting("Which hook", "On which agent"), "created"],
    [
      "chain",
      ["chain"],
      [
        ["name:", "ship", "Enter"],
        ["in order", "planner debugger", "Enter"],
      ],
      "created",
    ],
  ])("plop %s asks what create-agent %j does (%#)", async (generator, args, steps, ending) => {
    const answered = async (start) => {
      const repo = scratch(STACKS.go.files);
      const session = start(repo);
      for (const [question, ...keys] of steps) await session.answer(question, ...keys);
      const screen = await session.waitFor("[exit 0]");
      expect(screen).toContain(ending);
      const questions = screen.split("\n").filter((line) => /^✔ +(?!create-agent )\S/.test(line));
      return { questions, files: repo.snapshot() };
    };
    const [byCli, byPlop] = await Promise.all([
      answered((repo) => terminal(repo, args)),
      answered((repo) => terminal(repo, plopArgs(repo, [generator]), {}, PLOP)),
    ]);
    expect(byCli.questions.length).toBeGreaterThan(0);
    expect(byPlop).toEqual(byCli);
  });
});
