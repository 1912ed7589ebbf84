import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installHook, link } from "../../support/kit-hook.ts";
import { ROOT, scratch } from "../../support/scratch.ts";

function setUp(files, formatters = [{ files: ["*.txt"], command: ["stamp", "one"] }]) {
  const stamp = "node_modules/.bin/stamp";
  const repo = scratch({ [stamp]: '#!/bin/sh\nprintf %s "$1" >> "$2"\n', ...files }, { executable: [stamp] });
  const run = installHook(repo, "format-on-edit", { formatters });
  const edit = (file, payload) =>
    run({
      hook_event_name: "PostToolUse",
      tool_name: "Edit",
      tool_input: { file_path: repo.path(file) },
      ...payload,
    });
  return { repo, edit };
}

test("runs each matching formatter in order, on that file alone, whatever its name", async () => {
  const name = "src/-a $(touch x) 'b'.txt";
  const { repo, edit } = setUp({ [name]: "", "b.txt": "" }, [
    { files: ["*.txt"], command: ["stamp", "one"] },
    { files: ["*.md"], command: ["stamp", "never"] },
    { files: ["src/**/*.{txt,ts}"], command: ["stamp", " two"] },
  ]);
  expect(await edit(name)).toMatchObject({ exitCode: 0, stdout: "", stderr: "" });
  expect([repo.read(name), repo.read("b.txt"), repo.exists("x")]).toEqual(["one two", "", false]);
});

test("leaves alone what is missing, outside the checkout, or not the project's own", async () => {
  const files = { "~/a.txt": "", ".claude/a.txt": "", "node_modules/a/a.txt": "" };
  const { repo, edit } = setUp(files);
  link(repo, "out.txt", repo.path("~/a.txt"));
  for (const file of [...Object.keys(files), "out.txt", "missing.txt"])
    expect((await edit(file)).exitCode).toBe(0);
  expect(Object.keys(files).map(repo.read)).toEqual(["", "", ""]);
  expect(repo.exists("missing.txt")).toBe(false);
});

test("in a worktree, uses the tools installed in the main checkout", async () => {
  const worktree = ".claude/worktrees/agent-x";
  const { repo, edit } = setUp({ [`${worktree}/a.txt`]: "" });
  await edit(`${worktree}/a.txt`, { cwd: repo.path(worktree) });
  expect(repo.read(`${worktree}/a.txt`)).toBe("one");
});

test("tells the agent what a failing formatter said", async () => {
  const { edit } = setUp({ "a.txt": "" }, [
    { files: ["*"], command: ["sh", "-c", "echo bad token >&2; exit 3"] },
  ]);
  const { exitCode, stdout } = await edit("a.txt");
  expect(exitCode).toBe(2);
  expect(JSON.parse(stdout)).toEqual({
    decision: "block",
    reason: expect.stringMatching(/was saved.*exit 3.*\nbad token/),
  });
});

test("tells the user, not the agent, that a formatter is not installed", async () => {
  const { exitCode, stdout } = await setUp({ "a.txt": "" }, [
    { files: ["*"], command: ["absent-formatter"] },
  ]).edit("a.txt");
  expect([exitCode, JSON.parse(stdout).systemMessage]).toEqual([0, expect.stringContaining("not found")]);
});

test.each(["web/node_modules/.bin", "web/.venv/bin"])(
  "runs the copy in %s from its package",
  async (folder) => {
    const { repo, edit } = setUp({ "web/src/a.txt": "", [`${folder}/stamp`]: '#!/bin/sh\npwd > "$2"\n' });
    chmodSync(repo.path(`${folder}/stamp`), 0o755);
    await edit("web/src/a.txt");
    expect(repo.read("web/src/a.txt").trim()).toBe(repo.path("web"));
  },
);

test("Prettier heeds the ignore files of the root and of a package", async () => {
  const sources = { "web/made.js": "a  =  1", "web/old.js": "a  =  1", "web/new.js": "a  =  1" };
  const files = { ...sources, ".prettierignore": "web/old.js\n", "web/.prettierignore": "made.js\n" };
  const { repo, edit } = setUp(files, [{ files: ["*.js"], command: ["prettier", "--write"] }]);
  link(repo, "web/node_modules/.bin/prettier", join(ROOT, "test/node_modules/.bin/prettier"));
  await Promise.all(Object.keys(sources).map((file) => edit(file)));
  expect(Object.keys(sources).map(repo.read)).toEqual(["a  =  1", "a  =  1", "a = 1;\n"]);
});
