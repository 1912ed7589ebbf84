import { cpSync, readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { CORPUS_CALLS, POLICIES, RESPELLED_CALLS } from "./calls.ts";
import { LACKS_WINE, twoMachines } from "./wine.ts";

const APP = {
  "package.json": '{"scripts":{"test":"node check.js"}}',
  "package-lock.json": "{}",
  "db/migrations/001_a.sql": "",
  "web/package.json": '{"scripts":{"test":"node check.js"}}',
  ".claude/agents/team/old.md": "---\r\nname: old\r\ndescription: Old.\r\ntools: Bsah\r\n---\r\nHelp.\r\n",
};

const commands = (...lines) => lines.map((line) => ({ args: line.split(" ") }));
const filesIn = (folder) => scratch({}, { git: false }).snapshot(folder);
const withoutTimes = ({ status, output }) => ({
  status,
  output: output.replace(/[\d.]+ m?s\b/g, "").replace(/ +/g, " "),
});

const MINUTES = 60_000;

describe.skipIf(LACKS_WINE)("node.exe under Wine", { timeout: 10 * MINUTES }, () => {
  let windows;
  let linux;
  let stop;
  beforeAll(async () => {
    ({ windows, linux, stop } = await twoMachines());
  }, 5 * MINUTES);
  afterAll(() => stop?.());

  function run(machine, project, files, steps) {
    for (const [path, text] of Object.entries(files)) machine.write(`${project}/${path}`, text);
    return machine.run("run-commands.cjs", { project, steps });
  }

  test("each command prints and writes what it does on Linux", async () => {
    const project = "work/my app";
    const steps = commands(
      "reviewer",
      "test --timeout 300",
      "check --json",
      "rule freeze-migrations",
      "hook verify-before-stop --agent code-reviewer",
      "export code-reviewer --to gemini --force",
      "remove freeze-migrations",
      "update",
    );
    const [got, wanted] = await Promise.all([windows, linux].map((each) => run(each, project, APP, steps)));
    expect(got.map(withoutTimes)).toEqual(wanted.map(withoutTimes));
    expect(
      got.map(({ status }) => status),
      JSON.stringify(got, null, 1),
    ).toEqual([0, 0, 1, 0, 0, 0, 0, 0]);
    const files = filesIn(windows.path(project));
    expect(files).toEqual(filesIn(linux.path(project)));
    expect(files[".claude/agents/code-reviewer.md"]).toContain("PowerShell");
  });

  test("a checkout with CRLF is whole, and replay finds its sessions", async () => {
    const repo = scratch({}, { git: false });
    await repo.cli(["reviewer"]);
    const files = Object.entries(repo.snapshot()).flatMap(([path, text]) =>
      text === null ? [] : [[path, text.replaceAll("\n", "\r\n")]],
    );
    const use = { type: "tool_use", id: "1", name: "PowerShell", input: { command: "Remove-Item a.txt" } };
    const session = [
      { type: "agent-setting", agentSetting: "code-reviewer" },
      { type: "assistant", cwd: "c:\\work\\crlf", message: { content: [use] } },
    ];
    windows.write(
      "~/.claude/projects/c--work-crlf/a.jsonl",
      session.map((each) => JSON.stringify(each)).join("\n"),
    );
    const steps = commands("check", "update", "replay");
    const [check, update, replay] = await run(windows, "work/crlf", Object.fromEntries(files), steps);
    expect(check).toMatchObject({ status: 0, output: expect.stringContaining("no errors or warnings") });
    expect(update.output).toContain("Nothing to change");
    expect(replay.output).toContain("Remove-Item a.txt");
  });

  test("hooks start the repo's programs without sh", async () => {
    const project = "work/hooks";
    const policy = (value) => JSON.stringify({ version: 1, default: value });
    // Not %OS%, which the cmd.exe of Wine 8 puts in twice.
    const odd = "a & ^b.js";
    const formatters = [
      { files: ["*.js"], command: ["tidy", "--write"] },
      { files: ["*.py"], command: ["absent"] },
    ];
    const rule = {
      version: 1,
      match: [{ command: ["git commit *"] }],
      unless: ["absent --all"],
      message: "Test first.",
    };
    const files = {
      [odd]: "",
      "a.py": "",
      "node_modules/.bin/tidy": "#!/bin/sh\n",
      "node_modules/.bin/tidy.cmd": '@node "%~dp0\\..\\tidy.js" %*\r\n',
      "node_modules/tidy.js": 'require("fs").writeFileSync(process.argv[3], process.argv[2]);',
      "my web/tools/check.cmd": "@echo 2 tests failed 1>&2\r\n@exit /b 3\r\n",
      ".claude/hooks/format-on-edit.policy.json": policy({ formatters }),
      ".claude/hooks/verify-before-stop.policy.json": policy({
        commands: ["node --version", "cd 'my web' && ./tools/check"],
      }),
      ".claude/hooks/house-rules/checked.json": JSON.stringify(rule),
    };
    cpSync(windows.path("package/dist/hooks"), windows.path(`${project}/.claude/hooks`), { recursive: true });
    const written = (file_path) => ({
      hook: "format-on-edit",
      payload: { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path } },
    });
    const [formatted, unformatted, stopped, committed] = await run(windows, project, files, [
      written(odd),
      written("a.py"),
      { hook: "verify-before-stop", payload: { hook_event_name: "Stop", stop_hook_active: false } },
      { hook: "house-rules", payload: { tool_name: "Bash", tool_input: { command: "git commit -m x" } } },
    ]);
    expect(readdirSync(windows.path("~/AppData/Local/create-claude-agent"))).not.toEqual([]);
    expect(formatted).toEqual({ status: 0, output: "" });
    expect(filesIn(windows.path(project))[odd]).toBe("--write");
    expect(unformatted.output).toContain("was not found");
    expect(stopped.output).toMatch(/failed \(exit 3\).*2 tests failed/s);
    expect(committed).toMatchObject({ status: 2, output: expect.stringContaining("absent: not found") });
  });

  test("the guards give Linux's verdicts, however a path is spelled", async () => {
    const repo = scratch({
      ".env": "KEY=1\n",
      ".env.example": "KEY=\n",
      ".npmrc": "save-exact=true\n",
      "build/a.js": "",
      "db/read.sql": "SELECT 1;\r\n",
      "db/write.sql": "DELETE FROM a;\r\n",
      "docs/a.md": "",
      "private/a.txt": "",
      "src/a.ts": "version",
      "vendor/README.md": "",
      "vendor/pad/index.js": "",
    });
    const rule = ["--command", "npm publish *", "--path", "vendor/**", "--except", "vendor/README.md"];
    await repo.cli(["rule", "mine", ...rule]);
    for (const [guard, policy] of Object.entries(POLICIES))
      repo.write(`.claude/hooks/${guard}.policy.json`, JSON.stringify({ version: 1, default: policy }));
    const project = "work/repo";
    for (const machine of [windows, linux]) {
      cpSync(repo.project, machine.path(project), { recursive: true });
      cpSync(machine.path("package/dist/hooks"), machine.path(`${project}/.claude/hooks`), {
        recursive: true,
      });
      for (const path of ["work/other/a.txt", "~/.bashrc", "~/.ssh/work"]) machine.write(path, "x");
    }
    // The corpora write over files that every Linux has.
    for (const path of ["etc/passwd", "etc/hosts"]) windows.write(path, "x");

    const pairs = [...CORPUS_CALLS.map((call) => ({ windows: call, linux: call })), ...RESPELLED_CALLS];
    const job = (side) => ({ project, calls: pairs.map((pair) => pair[side]) });
    const [got, wanted] = await Promise.all([
      windows.run("judge-calls.cjs", job("windows")),
      linux.run("judge-calls.cjs", job("linux")),
    ]);
    const differences = pairs.flatMap(({ windows: { guard, tool, input } }, at) =>
      Boolean(got[at]) === Boolean(wanted[at])
        ? []
        : `${guard} ${tool} ${Object.values(input)[0]}: ${got[at] ?? `passes, but on Linux: ${wanted[at]}`}`,
    );
    expect(differences.join("\n")).toBe("");
    expect(got.filter((reason) => reason?.includes("could not check"))).toEqual([]);
    for (const guard of [...Object.keys(POLICIES), "house-rules"]) {
      const verdicts = wanted.filter((_, at) => pairs[at].linux.guard === guard).map(Boolean);
      expect(new Set(verdicts).size, `${guard} both blocks and passes`).toBe(2);
    }
  });
});
