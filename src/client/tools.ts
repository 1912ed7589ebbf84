/**
 * `runs` commands, `writes` files, acts through something else (`indirect`), only `reads`, or has an
 * effect that was never observed (`untested`).
 */
export type ToolKind = "runs" | "writes" | "indirect" | "reads" | "untested";

/**
 * When a subagent gets the tool: by `default`, only if `named`, or not at all in an ordinary session
 * (`gated`: main session only, opt-in or behind a flag).
 */
export type Availability = "default" | "named" | "gated";

const TABLE: [ToolKind, Availability, string[]][] = [
  ["runs", "default", ["Bash", "Monitor"]],
  ["runs", "gated", ["PowerShell", "REPL"]],
  ["writes", "default", ["Write", "Edit", "NotebookEdit", "EnterWorktree", "ExitWorktree"]],
  ["writes", "gated", ["CronCreate"]],
  ["indirect", "default", ["Agent", "Skill", "SendMessage"]],
  ["indirect", "gated", ["Workflow"]],
  ["reads", "default", ["Read", "WebFetch", "WebSearch", "ToolSearch", "TaskStop"]],
  ["reads", "named", ["Grep", "Glob"]],
  ["reads", "gated", ["ListAgents", "ReportFindings", "CronList", "CronDelete", "ScheduleWakeup"]],
  ["reads", "gated", ["AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "McpTaskCheck"]],
  ["reads", "gated", ["TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TodoWrite"]],
  [
    "untested",
    "gated",
    ["LSP", "Artifact", "ArtifactComments", "ArtifactData", "ArtifactCheck", "RemoteTrigger"],
  ],
  ["untested", "gated", ["PushNotification", "SendUserFile", "Projects", "ProposeGoal", "ReadNotifications"]],
  ["untested", "gated", ["OfferChromeSetup", "ShowOnboardingRolePicker", "WaitForMcpServers"]],
  ["untested", "gated", ["ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool"]],
  ["untested", "gated", ["RefreshMcpTools", "ProposeSkills", "ObserverReport"]],
  ["untested", "gated", ["EndConversation", "ShareOnboardingGuide"]],
];

/** The tools that the kit's guards see. */
export const SHELL_TOOLS = ["Bash", "Monitor", "PowerShell"];
export const WRITE_TOOLS = ["Write", "Edit", "NotebookEdit"];
export const READING_TOOLS = ["Read", "Grep", "Glob"];

export const TOOLS: ReadonlyMap<string, { kind: ToolKind; availability: Availability }> = new Map(
  TABLE.flatMap(([kind, availability, names]) => names.map((name) => [name, { kind, availability }])),
);

export const TOOL_ALIASES: ReadonlyMap<string, string> = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
]);

/** Names from older clients, which grant nothing, each with the tool that does its job now. */
export const REMOVED_TOOLS: ReadonlyMap<string, string | undefined> = new Map([
  ["MultiEdit", "Edit"],
  ["LS", "Glob"],
  ["NotebookRead", "Read"],
  ["SlashCommand", "Skill"],
  ["TaskOutput", "Read"],
  ["BashOutput", "Read"],
  ["TodoRead", undefined],
  ["TeamCreate", undefined],
  ["TeamDelete", undefined],
]);

export function isMcpTool(name: string): boolean {
  return name.startsWith("mcp__");
}

/** `mcp__db` for any entry of that server. */
export function serverOf(entry: string): string {
  return entry.split("__", 2).join("__");
}

/** Whether an MCP entry can grant a tool: a `*` stands only after a server's name. */
export function isMcpGrant(entry: string): boolean {
  return isMcpTool(entry) && !/(?<!^mcp__.+__)\*/.test(entry);
}

export function toolKind(name: string): ToolKind | undefined {
  return isMcpTool(name) ? "indirect" : TOOLS.get(name)?.kind;
}

/** `Bash(git *)` as its tool, with any alias resolved, and its pattern. Permission rules have this form too. */
export function parseToolRule(rule: string): { tool: string; pattern?: string } {
  const open = rule.indexOf("(");
  const hasPattern = open > 0 && rule.endsWith(")");
  const name = hasPattern ? rule.slice(0, open) : rule;
  return { tool: TOOL_ALIASES.get(name) ?? name, pattern: hasPattern ? rule.slice(open + 1, -1) : undefined };
}

export const toolNames = (rules: string[] = []) => rules.map((rule) => parseToolRule(rule).tool);

/** A `tools`, `disallowedTools` or `skills` value as entries. Commas and spaces split, except in parentheses. */
export function splitToolList(value: unknown): string[] {
  const entries: string[] = [];
  for (const item of Array.isArray(value) ? value : [value])
    for (const entry of (typeof item === "string" && item.match(/(?:\([^)]*\)?|[^(, ]+)+/g)) || [])
      if (entry.trim()) entries.push(entry.trim());
  return entries;
}
