import { expect, test } from "vitest";
import { findAgent, loadSetup } from "../../src/client/load.ts";
import { wiringCommand } from "../../src/client/wiring.ts";
import { writeAccess } from "../../src/client/write-access.ts";
import { scratch } from "../support/scratch.ts";

const kit = (hook, agents) => ({
  command: wiringCommand({ script: `${hook}.cjs`, runner: "node", scope: "project", agents, guard: true }),
});
const on = (matcher, handler, event = "PreToolUse") => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: "command", ...handler }] }] },
});
const own = { command: '"$CLAUDE_PROJECT_DIR"/hooks/guard.sh' };

test.each([
  ["readers", "Read, Grep", {}, "none", [], []],
  ["delegation", "Read, Agent", {}, "indirect", [], []],
  ["an MCP server", "Read, mcp__db", {}, "indirect", [], []],
  ["a pattern", "Bash(git log *)", {}, "open", ["Bash"], []],
  ["memory", "Read\nmemory: project", {}, "open", ["Edit", "Write"], []],
  ["our guard", "Bash", on("Bash", kit("readonly-shell", ["a"])), "guarded", [], ["readonly-shell"]],
  ["another agent's guard", "Bash", on("Bash", kit("readonly-shell", ["b"])), "open", ["Bash"], []],
  [
    "a narrow guard",
    "Bash",
    on("Bash", kit("block-destructive", "session")),
    "open",
    ["Bash"],
    ["block-destructive"],
  ],
  ["Monitor under a Bash hook", "Bash, Monitor", on("Bash", own), "guarded", [], ["guard.sh"]],
  [
    "a tool that the matcher misses",
    "Edit, NotebookEdit",
    on("Edit|Write", own),
    "open",
    ["NotebookEdit"],
    ["guard.sh"],
  ],
  ["a hook with if", "Bash", on("Bash", { ...own, if: "Bash(rm *)" }), "open", ["Bash"], ["guard.sh"]],
  ["an empty command", "Bash", on("Bash", { command: "" }), "open", ["Bash"], []],
  ["an async hook", "Bash", on("Bash", { ...own, async: true }), "open", ["Bash"], []],
  ["a hook after the call", "Bash", on("Bash", own, "PostToolUse"), "open", ["Bash"], []],
  ["disableAllHooks", "Bash", { ...on("Bash", own), disableAllHooks: true }, "open", ["Bash"], []],
  ["dropped settings", "Bash", { ...on("Bash", own), model: 5 }, "open", ["Bash"], []],
])("%s", async (_, tools, settings, level, open, guards) => {
  const files = {
    ".claude/agents/a.md": `---\nname: a\ndescription: d\ntools: ${tools}\n---\n`,
    ".claude/settings.json": JSON.stringify(settings),
  };
  const repo = scratch(files, { git: false });
  const setup = await loadSetup({ dir: repo.project, env: repo.env });
  expect(writeAccess(setup, findAgent(setup, "a"))).toMatchObject({ level, open, guards });
});
