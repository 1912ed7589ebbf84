import { joinTyped } from "../../core/path-spelling.ts";
import { Refusal } from "../../core/refusal.ts";
import { picked, renamed, SHELL, type TheirCall, type ToolCall, textAt } from "./adapter.ts";
import { patchCalls } from "./patch.ts";

/** The one way of sending a patch through the shell that leaves the shell nothing else to do. */
const PATCH_ALONE =
  /^\s*(?:cd ([\w./][\w./-]*) && )?apply_?patch <<(['"])(\w+)\2\n([\s\S]*?)\n\3(?:\n([\s\S]*))?$/;
const RUNS_PATCHER = /(^|[\n;&|({`])[ \t]*apply_?patch\b(?![.-])/;

/** Codex puts `apply_patch` on the PATH, and as a program it writes with no hook of its own. */
function shell({ input, cwd }: TheirCall): ToolCall[] {
  const command = textAt(input, "command");
  const [, folder = ".", , , patch, rest = ""] = PATCH_ALONE.exec(command) ?? [];
  if (patch !== undefined && !rest.trim()) return patchCalls(patch, joinTyped(cwd, folder));
  if (RUNS_PATCHER.test(command) || (/apply_?patch/.test(command) && command.includes("*** Begin Patch")))
    throw new Refusal("a patch inside a command line cannot be checked. Use the apply_patch tool");
  return [{ tool: SHELL, input: { command } }];
}

const TOOLS = new Map([
  ["Bash", shell],
  ["apply_patch", ({ input, cwd }: TheirCall) => patchCalls(textAt(input, "command"), cwd)],
  ["view_image", renamed("Read", { file_path: "path" })],
]);

/** Codex writes `_` for each `-` in a server's name. */
function mcp({ tool, input }: TheirCall): ToolCall[] {
  const [, server = "", ...name] = tool.split("__");
  const spellings = new Set([server, server.replaceAll("_", "-")]);
  return [...spellings].map((spelling) => ({ tool: ["mcp", spelling, ...name].join("__"), input }));
}

export function codexCalls(call: TheirCall): ToolCall[] {
  const { tool, input } = call;
  if (tool.startsWith("mcp__")) return mcp(call);
  // The name of its namespace, which differs from model to model, may come first.
  if (!tool.endsWith("spawn_agent")) return TOOLS.get(tool)?.(call) ?? [{ tool, input }];
  const subagent_type = String(input.agent_type ?? "").trim() || "default";
  return [{ tool: "Agent", input: { subagent_type, ...picked(input, { prompt: "message" }) } }];
}
