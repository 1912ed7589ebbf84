import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { COLORS } from "../../client/fields.ts";
import { type Carrier, runsBeforeCalls, SHELL_AND_FILE_TOOLS } from "../carry/carrier.ts";
import { OPENCODE_PLUGIN } from "../carry/opencode-plugin.ts";
import { fileTarget, stampedMarkdown } from "../file-target.ts";
import { fitPrompt } from "../fit-prompt.ts";
import { LOCATIONS } from "../locations.ts";
import { editRules, taskRules } from "../opencode/carried-guards.ts";
import type { Original } from "../original.ts";
import { type ToolNames, toolsLeft, translateTools } from "../tool-list.ts";

const TOOLS: ToolNames = {
  builtIn: {
    Read: "read",
    Grep: "grep",
    Glob: "glob",
    Write: "edit",
    Edit: "edit",
    Bash: "bash",
    PowerShell: "bash",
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

const carrier: Carrier = {
  name: "opencode",
  sees: [...SHELL_AND_FILE_TOOLS, "Agent"],
  runs: runsBeforeCalls,
  scripts: ["opencode.cjs"],
  wiring: (project) => ({
    own: [{ path: join(project, ".opencode", "plugins", "create-agent.js"), text: OPENCODE_PLUGIN }],
  }),
  notes: () => [
    "In OpenCode a plugin runs the guards, and gives agents their guarded tools. With --pure they have neither.",
  ],
};

export const opencode = fileTarget({
  title: "OpenCode",
  location: LOCATIONS.opencode,
  extension: ".md",
  // Its primary agents, and those that it runs by itself.
  reserved: ["build", "plan", "title", "summary", "compaction"],
  carrier,
  write(original, { name, names, hooked }) {
    const { description, fields } = original.agent;
    const { permission, lost } = permissionsOf(original, names);
    const color = fields.color && HEX[fields.color];
    const frontmatter = { description, mode: "subagent", color, steps: fields.maxTurns, permission };
    const fitted = fitPrompt(original, { lost });
    const kept = ["color", "maxTurns"];
    if (!hooked || hooked.original.hooks.length === original.hooks.length)
      return { text: stampedMarkdown(frontmatter, fitted.prompt), kept, lost: [...lost, ...fitted.lost] };
    const whole = permissionsOf(hooked.original, names);
    const { prompt, lost: cut } = fitPrompt(original, { lost: whole.lost, isGuarded: true });
    const wider = Object.entries(
      whole.permission ?? { "*": "ask", ...UNASKED, edit: "ask", bash: "ask", webfetch: "ask" },
    ).filter(([key, rules]) => !isDeepStrictEqual(rules, permission?.[key]));
    return {
      text: stampedMarkdown(
        frontmatter,
        fitted.prompt,
        `Under hooks, it also has .claude/hooks/exported/opencode/${name}.*`,
      ),
      held: {
        tools: toolsLeft(original, whole.lost),
        permission: Object.fromEntries(
          wider.map(([key, rules]) => [key, rules instanceof Map ? Object.fromEntries(rules) : rules]),
        ),
      },
      heldPrompt: prompt === fitted.prompt ? undefined : prompt,
      kept,
      lost: [...whole.lost, ...cut],
    };
  },
});
