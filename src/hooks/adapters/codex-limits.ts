// Codex gives every agent all of the session's tools, so an agent's list of tools is kept here.
import type { Attachment } from "../../client/attachments.ts";
import type { Work } from "../runtime/run-attached.ts";
import { SHELL, type ToolCall } from "./adapter.ts";
import { type HeldAgent, lacking } from "./held-agents.ts";

/** Codex's other tools, by how their names end, and the tool of ours that each stands for. "" is anyone's. */
const NEEDS = {
  "": [
    "update_plan",
    "tool_search",
    "wait_agent",
    "list_agents",
    "list_agent_models",
    "curr_time",
    "sleep",
    "get_goal",
    "request_user_input",
    "request_user_input_async",
    "send_message_to_user_async",
  ],
  Bash: ["PowerShell"],
  Agent: ["send_input", "send_message", "followup_task", "resume_agent", "interrupt_agent", "close_agent"],
  WebSearch: ["webrun"],
};

/** Codex reads only through its shell. These are what Read, Grep and Glob can do. */
const FILE_READERS = [
  "cat",
  "head",
  "tail",
  "sed",
  "nl",
  "wc",
  "grep",
  "rg",
  "find",
  "ls",
  "pwd",
  "cd",
  "sort",
];

/** The first lets only readers pass, and the second only those that read files. */
const READING_POLICIES = [{}, { readers: false, allow: FILE_READERS.map((name) => `${name} *`) }];

function hasMcpTool(tools: string[], tool: string): boolean {
  const spelled = (name: string) => name.replace(/[^\w*]/g, "_");
  const server = spelled(tool.split("__", 2).join("__"));
  return tools.some((entry) => ["mcp__*", server, `${server}__*`, spelled(tool)].includes(spelled(entry)));
}

function hasTool(tools: string[], tool: string): boolean {
  if (tool.startsWith("mcp__")) return hasMcpTool(tools, tool);
  const [needed = tool] =
    Object.entries(NEEDS).find(([, names]) => names.some((name) => tool.endsWith(name))) ?? [];
  return needed === "" || tools.includes(needed) || tools.includes(tool);
}

/** Throws a Refusal for a tool that the agent lacks. One that only reads gets a shell that only reads. */
export function limitToTools(
  { agent, name, tools }: HeldAgent,
  call: ToolCall,
  work: Work,
  folder: string,
): Work[] {
  if (!tools || hasTool(tools, call.tool)) return [];
  if (call.tool !== SHELL || !tools.includes("Read")) throw lacking(name, call.tool);
  const hook = "readonly-shell";
  const reader: Attachment = { file: "", folder, hook, agent, event: "PreToolUse", script: `${hook}.cjs` };
  return READING_POLICIES.map((policy) => ({ ...work, attachments: [{ ...reader, policy }] }));
}
