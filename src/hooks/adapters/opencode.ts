// OpenCode's plugin in .opencode/plugins runs this before each tool call. It turns
// the call into Claude Code's, and answers with the hooks that would hold it there.
import { joinTyped } from "../../core/path-spelling.ts";
import { mcpCalls, picked, renamed, SHELL, type TheirCall, type ToolCall, textAt } from "./adapter.ts";
import { patchCalls } from "./patch.ts";
import { runInProject } from "./run-adapter.ts";

function shell({ input, cwd }: TheirCall): ToolCall[] {
  const folder = input.workdir ? joinTyped(cwd, textAt(input, "workdir")) : cwd;
  return [{ tool: SHELL, input: picked(input, { command: "command" }), cwd: folder }];
}

function grep({ input }: TheirCall): ToolCall[] {
  const keys = { pattern: "pattern", path: "path", glob: "include" };
  return [{ tool: "Grep", input: { ...picked(input, keys), output_mode: "content" } }];
}

const EDIT_KEYS = { old_string: "oldString", new_string: "newString", replace_all: "replaceAll" };

const TOOLS = new Map([
  ["bash", shell],
  ["read", renamed("Read", { file_path: "filePath" })],
  ["write", renamed("Write", { file_path: "filePath", content: "content" })],
  ["edit", renamed("Edit", { file_path: "filePath", ...EDIT_KEYS })],
  ["apply_patch", ({ input, cwd }: TheirCall) => patchCalls(textAt(input, "patchText"), cwd)],
  ["grep", grep],
  ["glob", renamed("Glob", { pattern: "pattern", path: "path" })],
  ["task", renamed("Agent", { subagent_type: "subagent_type", prompt: "prompt" })],
  ["webfetch", renamed("WebFetch", { url: "url" })],
  ["websearch", renamed("WebSearch", { query: "query" })],
  ["skill", renamed("Skill", { skill: "name" })],
]);

const opencode = {
  name: "opencode",
  title: "OpenCode",
  canAsk: false,
  calls: (call: TheirCall) => TOOLS.get(call.tool)?.(call) ?? mcpCalls(call, "_"),
};

export const answer = () => runInProject(opencode, __dirname);

if (require.main === module) answer();
