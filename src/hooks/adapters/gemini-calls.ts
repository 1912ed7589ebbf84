import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { unescape as decoded } from "node:querystring";
import { joinTyped } from "../../core/path-spelling.ts";
import { isRecord } from "../../core/record.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { type Input, picked, renamed, SHELL, type TheirCall, type ToolCall, textAt } from "./adapter.ts";

/** Gemini drops NULs, a leading `@` and `file://`, and decodes `%61`. Each path that it may come to counts. */
function readings(path: string, cwd: string): string[] {
  const clean = path.replaceAll("\0", "");
  const bare = [clean, clean.replace(/^@[\\/]*/, ""), clean.replace(/^file:\/\/(localhost)?/, "")];
  const found = new Set(bare.map((each) => joinTyped(cwd, each)));
  for (const each of found) found.add(decoded(each));
  return [...found];
}

function onFile(tool: string, keys: Record<string, string> = {}) {
  return ({ input, cwd }: TheirCall): ToolCall[] =>
    readings(textAt(input, "file_path"), cwd).map((file_path) => ({
      tool,
      input: { file_path, ...picked(input, keys) },
    }));
}

const edit = onFile("Edit", {
  old_string: "old_string",
  new_string: "new_string",
  replace_all: "allow_multiple",
});

/** For a relative path that is not there, Gemini edits any file whose path ends in it. */
function replace(call: TheirCall): ToolCall[] {
  const path = textAt(call.input, "file_path");
  if (isAbsolute(path) || readings(path, call.cwd).some(existsSync)) return edit(call);
  throw new Refusal(`there is no ${quote(path)} here. Give the file's whole path`);
}

const foldersOf = ({ input, cwd }: TheirCall) =>
  readings(input.dir_path ? textAt(input, "dir_path") : cwd, cwd);

function search(tool: string, more: (input: Input) => Input = () => ({})) {
  return (call: TheirCall): ToolCall[] =>
    foldersOf(call).map((path) => ({
      tool,
      input: { pattern: call.input.pattern, path, ...more(call.input) },
    }));
}

const grep = search("Grep", (input) => ({
  ...picked(input, { glob: "include_pattern" }),
  // Fixed text is not judged as a pattern, so any line may be shown.
  ...(input.fixed_strings ? { pattern: "." } : {}),
  output_mode: input.names_only === true ? "files_with_matches" : "content",
  "-i": input.case_sensitive !== true,
  ...(input.no_ignore && !input.include_pattern ? { glob: "*" } : {}),
}));

const TOOLS = new Map<string, (call: TheirCall) => ToolCall[]>([
  [
    "run_shell_command",
    (call) =>
      foldersOf(call).map((cwd) => ({ tool: SHELL, input: picked(call.input, { command: "command" }), cwd })),
  ],
  ["read_file", onFile("Read")],
  ["write_file", onFile("Write", { content: "content" })],
  ["replace", replace],
  ["grep_search", grep],
  ["glob", search("Glob")],
  ["list_directory", search("Glob", () => ({ pattern: "*" }))],
  ["invoke_agent", renamed("Agent", { subagent_type: "agent_name", prompt: "prompt" })],
  ["web_fetch", renamed("WebFetch", { url: "url", prompt: "prompt" })],
  ["google_web_search", renamed("WebSearch", { query: "query" })],
  ["activate_skill", renamed("Skill", { skill: "name" })],
]);

export function geminiCalls(call: TheirCall): ToolCall[] {
  const { tool, input, payload } = call;
  const mcp = payload.mcp_context;
  if (isRecord(mcp)) return [{ tool: `mcp__${mcp.server_name}__${mcp.tool_name}`, input }];
  return TOOLS.get(tool)?.(call) ?? [{ tool, input }];
}
