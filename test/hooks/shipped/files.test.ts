import { readdirSync, rmSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { KIT } from "../../../src/hooks/kit.ts";
import { modulesOf, shippedPaths, shippedText } from "../../../src/hooks/shipped/files.ts";
import { CATALOG } from "../../../templates/agents/index.ts";
import { installHook } from "../../support/kit-hook.ts";
import { ROOT, scratch } from "../../support/scratch.ts";

const filesOf = (hooks) => {
  const entries = hooks.map((hook) => `${hook}.cjs`);
  return [...entries, ...modulesOf(entries, shippedText)];
};
const textOf = (hooks) => filesOf(hooks).map(shippedText).join("");

test("each hook of the list is a folder, and ships an entry", () => {
  const folders = readdirSync(`${ROOT}/src/hooks`, { recursive: true }).flatMap(
    (path) => /^([\w-]+).entry\.ts$/.exec(path)?.[1] ?? [],
  );
  expect(folders.sort()).toEqual([...KIT.keys()].sort());
  for (const hook of folders) expect(shippedText(`${hook}.cjs`).split("\n").length).toBeLessThan(70);
});

test("the modules that ship are those that the entries load", () => {
  const entries = [...shippedPaths()].filter((path) => !path.includes("/"));
  expect([...entries, ...modulesOf(entries, shippedText)].sort()).toEqual([...shippedPaths()].sort());
});

test("what finds a caller's hooks needs no other module, so that a caller without any loads no more", () => {
  expect(shippedText("kit/routing.cjs")).not.toMatch(/ = require\("\./);
});

test("a zx hook takes its library into a plugin", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  await repo.cli(["hook", "mine", "--new", "--lang", "zx", "--agent", "code-reviewer"]);
  await repo.cli(["export", "--to", "plugin", "--out", "team"]);
  expect(
    (await repo.shell(`echo '{"tool_input":{"command":"ls"}}' | node team/hooks/mine.mjs`)).exitCode,
  ).toBe(0);
});

test("the other hooks together are under 1 MB, house rules add under 160 KB, and each brings only what it uses", () => {
  const others = Buffer.byteLength(textOf([...KIT.keys()].filter((hook) => hook !== "house-rules")));
  expect(others).toBeLessThan(1_000_000);
  expect(Buffer.byteLength(textOf([...KIT.keys()])) - others).toBeLessThan(160_000);
  expect(textOf(["validate-readonly-query"])).toContain("// src/sql/");
  expect(textOf(["readonly-shell"])).not.toContain("// src/sql/");
  expect(textOf(["write-scope", "limit-delegation"])).not.toContain("// src/sql/");
  expect(filesOf(["verify-before-stop", "format-on-edit"])).not.toContain("kit/vendor/unbash.cjs");
});

test.each([...shippedPaths()])("%s is readable", (path) => {
  const text = shippedText(path);
  expect(text).not.toMatch(/\bnew Function\b|\beval\(/);
  expect(text.length / text.split("\n").length).toBeLessThan(60);
  if (path.includes("vendor/")) expect(text).toMatch(/Copyright|Apache License/);
  else expect(text).not.toMatch(/__toESM|(const|function|class) \w+\$\d/);
});

test("an entry that is required gives its hook, and runs nothing", async () => {
  const code = `const hooks = ${JSON.stringify([...KIT.keys()])}.map((name) => require("./" + name + ".cjs").hook);
    console.log(hooks.map(({ name }) => name).join(), process.listenerCount("uncaughtException"));`;
  const { stdout } = await execa(process.execPath, ["-e", code], {
    cwd: `${ROOT}/dist/hooks`,
    env: scratch().env,
  });
  expect(stdout).toBe(`${[...KIT.keys()]} 0`);
});

test.each([
  ["kit/code-cache.cjs", null],
  ["kit/vendor/unbash.cjs", null],
  ["kit/runtime.cjs", ""],
  ["kit/readonly-shell.cjs", ""],
  ["kit/shell.cjs", "function ("],
])("with %s as %j, a harmless call is blocked", async (module, text) => {
  const repo = scratch({}, { git: false });
  const run = installHook(repo, "readonly-shell");
  if (text === null) rmSync(repo.path(`.claude/hooks/${module}`));
  else repo.write(`.claude/hooks/${module}`, text);
  const { exitCode, stderr } = await run({ tool_name: "Bash", tool_input: { command: "ls" } });
  expect([exitCode, stderr.split(":")[0]]).toEqual([2, "readonly-shell"]);
});

test.each([
  ["kit/programs-tools.cjs", null, "docker ps"],
  ["kit/programs-tools.cjs", "", "docker ps"],
  ["kit/vendor/picomatch.cjs", null, "rm -r .cla*"],
])("with %s as %j, only a call that needs it is blocked, and told why", async (module, text, command) => {
  const repo = scratch();
  const run = installHook(repo, "block-destructive");
  if (text === null) rmSync(repo.path(`.claude/hooks/${module}`));
  else repo.write(`.claude/hooks/${module}`, text);
  const call = (command) => run({ tool_name: "Bash", tool_input: { command } });
  const [other, needy] = await Promise.all([call("ls"), call(command)]);
  expect([other.exitCode, needy.exitCode]).toEqual([0, 2]);
  expect(needy.stderr).toMatch(/Cannot find module|ENOENT|a module lacks/);
});

test("a gutted entry fails the tests", async () => {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  repo.write(".claude/hooks/readonly-shell.cjs", "#!/usr/bin/env node\n");
  expect((await repo.cli(["test"])).exitCode).toBe(1);
});

test("git takes in all of it, whatever a usual .gitignore leaves out", async () => {
  const repo = scratch({
    ".gitignore": "lib/\nvendor/\ncore\ncore.*\n*secret*\ncache*\n*cache*\nruntime*\n",
  });
  await repo.cli(CATALOG);
  await repo.cli(["hook", "protect-secrets"]);
  expect(repo.exists(".claude/hooks/kit/vendor/unbash.cjs")).toBe(true);
  expect(repo.git("ls-files", "--others", "--ignored", "--exclude-standard")).toBe(
    ".claude/settings.local.json",
  );
});
