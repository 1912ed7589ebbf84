import { join } from "node:path";
import type { COLORS } from "../../client/fields.ts";
import { configFolder, fileTarget, stampedMarkdown } from "../file-target.ts";
import { editRules, taskRules } from "../opencode/carried-guards.ts";
import type { Original } from "../original.ts";
import { type ToolNames, translateTools } from "../tool-list.ts";

const TOOLS: ToolNames = {
  builtIn: {
    Read: "read",
    Grep: "grep",
    Glob: "glob",
    Write: "edit",
    Edit: "edit",
    Bash: "bash",
    WebFetch: "webfetch",
    WebSearch: "websearch",
    Agent: "task",
    Skill: "skill",
  },
  mcp: (server, tool) => (server === "*" ? undefined : `${server}_${tool}`),
};

/**
 * An agent's rules beat the user's own, so `allow` would approve a call in advance. As in Claude Code,
 * only these go ahead unasked. The rules for `read` repeat OpenCode's defaults, which they replace.
 */
const UNASKED: Record<string, unknown> = {
  read: { "*": "allow", "*.env": "ask", "*.env.*": "ask", "*.env.example": "allow" },
  grep: "allow",
  glob: "allow",
  task: "allow",
};

/** A colour's name stops OpenCode from starting. */
const HEX: Record<(typeof COLORS)[number], string> = {
  red: "#dc2626",
  blue: "#2563eb",
  green: "#16a34a",
  yellow: "#ca8a04",
  purple: "#9333ea",
  orange: "#ea580c",
  pink: "#db2777",
  cyan: "#0891b2",
};

/** The last rule that matches wins. */
function permissionsOf(original: Original, names: Map<string, string>) {
  const { tools, lost } = translateTools(original, TOOLS);
  if (!tools) return { lost };
  const permission: Record<string, unknown> = { "*": "deny", edit: "deny", bash: "deny", webfetch: "deny" };
  for (const tool of tools) permission[tool] = UNASKED[tool] ?? "ask";
  const carried = [editRules(original), taskRules(original, names)].filter((guard) => guard !== undefined);
  for (const { key, rules } of carried) permission[key] = rules;
  const stillLost = lost.filter(({ field }) => !carried.some(({ key }) => key === TOOLS.builtIn[field]));
  return { permission, lost: [...stillLost, ...carried.flatMap((guard) => guard.lost)] };
}

export const opencode = fileTarget({
  title: "OpenCode",
  projectFolder: ".opencode/agents",
  userFolder: () => join(configFolder(process.env.XDG_CONFIG_HOME, ".config"), "opencode", "agents"),
  extension: ".md",
  // Its primary agents, and those that it runs by itself.
  reserved: ["build", "plan", "title", "summary", "compaction"],
  write(original, _name, names) {
    const { description, fields } = original.agent;
    const { permission, lost } = permissionsOf(original, names);
    const color = fields.color && HEX[fields.color];
    const frontmatter = { description, mode: "subagent", color, steps: fields.maxTurns, permission };
    return { text: stampedMarkdown(frontmatter, original.prompt), kept: ["color", "maxTurns"], lost };
  },
});
