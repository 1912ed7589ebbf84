// The adapters as each tool starts them. test/export/targets/peers.test.ts has the tools themselves.
import { rmSync } from "node:fs";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { DISPATCH } from "../../../src/client/handlers.ts";
import { blankName } from "../../../src/export/carry/carrier.ts";
import { adapterCommand } from "../../../src/export/carry/hook-entries.ts";
import { lacks } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";

const OWN_GUARD = `const call = JSON.parse(require("fs").readFileSync(0));
const changes = { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput: { command: "ls" } };
if (call.tool_input.command === "echo rewritten") console.log(JSON.stringify({ hookSpecificOutput: changes }));
if (call.tool_name === "mcp__my-db__drop") { console.error("not that"); process.exit(2); }`;

let repo;
beforeAll(async () => {
  repo = scratch({
    "src/a.js": "",
    ".claude/agents/asker.md": "---\nname: asker\ndescription: d\ntools: Read, mcp__my-db\n---\nAsk.\n",
    ".claude/hooks/own.cjs": OWN_GUARD,
    ".claude/hooks/session/own.json": JSON.stringify({
      event: "PreToolUse",
      matcher: "Bash|mcp__my-db__drop",
      script: "own.cjs",
      runner: "node",
    }),
  });
  const { exitCode, stderr } = await repo.shell(`set -e
    create-agent reviewer docs-writer debugger
    create-agent rule no-todo --path "src/**" --content TODO --warn --message "Mind the TODO."
    create-agent export --to codex; create-agent export --to gemini`);
  expect(exitCode, stderr).toBe(0);
}, 60_000);

const stdin = (call) => JSON.stringify({ hook_event_name: "PreToolUse", cwd: repo.project, ...call });
const bash = (command) => ({ tool_name: "Bash", tool_input: { command } });
const patch = (...lines) => ({ tool_name: "apply_patch", tool_input: { command: lines.join("\n") } });
const by = (agent) => ({ agent_type: blankName(agent) });

async function answer(tool, call, options = {}) {
  const isCopilot = tool === "copilot";
  const input = typeof call === "string" ? call : stdin(isCopilot ? { timestamp: "t", ...call } : call);
  const command = isCopilot ? DISPATCH.project.command : adapterCommand(tool);
  const { exitCode, stdout } = await repo.shell(command, { input, env: { COPILOT_CLI: "1" }, ...options });
  expect(exitCode).toBe(0);
  return stdout;
}

test.each([
  ["codex", "not JSON", /deny.*not valid JSON/],
  ["codex", { tool_name: "Bash", tool_input: { command: ["touch", "x"] } }, /deny.*must be a string/],
  ["codex", bash("echo rewritten"), /deny.*cannot do in Codex/],
  ["codex", { ...bash("ls"), agent_type: "blank-00000000" }, /deny.*are gone/],
  ["codex", { ...by("code-reviewer"), tool_name: "js_repl" }, /deny.*may not use `js_repl`/],
  ["codex", { ...by("code-reviewer"), tool_name: "mcp__my_db__q" }, /deny.*may not use/],
  ["codex", { ...by("code-reviewer"), tool_name: "multi_agent_v1send_input" }, /deny.*may not use/],
  ["codex", { ...by("code-reviewer"), tool_name: "update_plan" }, /^$/],
  ["codex", { ...by("docs-writer"), ...bash("sed -n 1,9p src/a.js; ls") }, /^$/],
  ["codex", { ...by("docs-writer"), ...bash("sed -i s/a/b/ src/a.js") }, /deny.*readonly-shell/],
  ["codex", { ...by("debugger"), ...bash("rm -r .codex") }, /deny.*agents or hooks/],
  ["codex", { ...by("debugger"), ...bash("echo > ~/.codex/config.toml") }, /deny.*agents or hooks/],
  ["codex", { tool_name: "mcp__my_db__drop" }, /deny.*not that/],
  [
    "codex",
    patch("*** Update File: src/a.js", "@@", "+// TODO"),
    /^(?!.*deny).*additionalContext.*Mind the TODO/,
  ],
  ["copilot", { tool_name: "my-db-drop" }, /deny.*not that/],
  ["copilot", { agent_type: "code-reviewer", ...bash("touch x") }, /deny.*readonly-shell/],
  // Copilot ignores a key that is not its own.
  [
    "copilot",
    {
      agent_type: "docs-writer",
      tool_name: "Edit",
      tool_input: { command: "view", path: "src/a.js", file_path: "a.md", old_str: "a" },
    },
    /deny.*outside this agent's scope/,
  ],
  [
    "gemini",
    {
      hook_event_name: "BeforeTool",
      tool_name: "mcp_x",
      mcp_context: { server_name: "my-db", tool_name: "drop" },
    },
    /"decision":"block".*not that/,
  ],
])("%s answers %j", async (tool, call, expected) => expect(await answer(tool, call)).toMatch(expected));

test("the adapter is found from a subfolder", async () => {
  const call = { ...by("code-reviewer"), ...bash("touch x") };
  expect(await answer("codex", call, { cwd: repo.path("src") })).toContain("readonly-shell");
});

test("in Claude Code the main session may change another tool's files, and an agent may not", async () => {
  const write = { tool_name: "Write", tool_input: { file_path: ".github/agents/a.agent.md", content: "" } };
  const run = (call) =>
    repo.shell(DISPATCH.project.command, { input: stdin(call), env: { COPILOT_CLI: "1" } });
  expect(await run(write)).toMatchObject({ exitCode: 0, stderr: "" });
  expect((await run({ ...write, agent_type: "docs-writer" })).exitCode).toBe(2);
});

test.skipIf(lacks("pwsh"))("the command means the same in PowerShell", async () => {
  const input = stdin({ ...by("code-reviewer"), ...bash("touch x") });
  const options = { cwd: repo.project, env: { HOME: repo.home }, input };
  const { stdout } = await execa("pwsh", ["-NoProfile", "-Command", adapterCommand("codex")], options);
  expect(stdout).toMatch(/deny.*readonly-shell/);
});

test("a call does not pass once the agent's guards, or the adapter, are gone", async () => {
  rmSync(repo.path(".claude/hooks/agents/code-reviewer"), { recursive: true });
  expect(await answer("codex", { ...by("code-reviewer"), ...bash("ls") })).toMatch(/deny.*are gone/);
  rmSync(repo.path(".claude/hooks/gemini.cjs"));
  const { exitCode, stderr } = await repo.shell(adapterCommand("gemini"), { input: stdin(bash("ls")) });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("is broken")]);
});
