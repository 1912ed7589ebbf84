// Copilot CLI runs the hooks in .claude/settings.json. It gives its tools our names, and keeps its own keys.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { WiringScope } from "../../client/attached.ts";
import type { Reply } from "../runtime/answer.ts";
import {
  type Input,
  mcpCalls,
  picked,
  renamed,
  SHELL,
  type TheirCall,
  type ToolCall,
  textAt,
} from "./adapter.ts";
import { type HeldAgent, heldFolder } from "./held-agents.ts";
import { patchCalls } from "./patch.ts";
import { type Runner, runAdapter } from "./run-adapter.ts";

const SEARCH_KEYS = {
  pattern: "pattern",
  glob: "glob",
  type: "type",
  output_mode: "output_mode",
  "-i": "-i",
};

/** `edit`, `apply_patch` and `str_replace_editor` all arrive as Edit, so each thing that the input holds counts. */
function edits({ input, cwd }: TheirCall): ToolCall[] {
  const patches = ["input", "patch"].filter((key) => key in input);
  const write = picked(input, { file_path: "path", content: "file_text" });
  const edit = picked(input, { file_path: "path", old_string: "old_str", new_string: "new_str" });
  const changes = "old_string" in edit || "new_string" in edit;
  const calls = [
    ...patches.flatMap((key) => patchCalls(textAt(input, key), cwd)),
    ...("content" in write ? [{ tool: "Write", input: write }] : []),
    ...(changes ? [{ tool: "Edit", input: edit }] : []),
  ];
  return calls.length > 0 ? calls : [{ tool: input.command === "view" ? "Read" : "Edit", input: edit }];
}

function searches({ tool, input }: TheirCall): ToolCall[] {
  const paths = [input.paths ?? []].flat();
  return (paths.length > 0 ? paths : ["."])
    .concat(input.path ?? [])
    .map((path) => ({ tool, input: { ...picked(input, SEARCH_KEYS), path } }));
}

const TOOLS = new Map([
  ["Bash", renamed(SHELL, { command: "command", description: "description" })],
  ["Read", renamed("Read", { file_path: "path" })],
  ["Write", renamed("Write", { file_path: "path", content: "file_text" })],
  ["Edit", edits],
  ["Grep", searches],
  ["Glob", searches],
  ["Agent", renamed("Agent", { subagent_type: "agent_type", prompt: "prompt", description: "description" })],
]);

/** The agent's whole prompt, from beside its record, goes in front of its task. */
function start({ name, blank }: HeldAgent, input: Input, hooksFolder: string): Reply {
  const text = readFileSync(join(hooksFolder, heldFolder("copilot"), `${name}.md`), "utf8");
  const prompt = `${text.replace(/<!--.*-->/, "").trim()}\n\n# Your task\n\n${input.prompt}`;
  return { outcome: "pass", updatedInput: { ...input, agent_type: blank, prompt } };
}

const copilot: Runner = {
  name: "copilot",
  title: "Copilot",
  canAsk: true,
  calls: (call) => TOOLS.get(call.tool)?.(call) ?? mcpCalls(call, "-"),
  start,
};

export function answerCopilot(source: string, scope: WiringScope, folder: string, hooksFolder: string): void {
  runAdapter(copilot, source, { scope, folder, hooksFolder });
}
