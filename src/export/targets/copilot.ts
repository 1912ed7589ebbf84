import { BLANK, type Carrier, SHELL_AND_FILE_TOOLS } from "../carry/carrier.ts";
import { fileTarget, stampedMarkdown } from "../file-target.ts";
import { fitPrompt } from "../fit-prompt.ts";
import { LOCATIONS } from "../locations.ts";
import type { Original } from "../original.ts";
import { type ToolNames, toolsLeft, translateTools } from "../tool-list.ts";

const TOOLS: ToolNames = {
  builtIn: {
    Read: "read",
    Grep: "grep",
    Glob: "glob",
    Write: "edit",
    Edit: "edit",
    Bash: "execute",
    PowerShell: "execute",
    WebFetch: "web_fetch",
    WebSearch: "web_search",
    Agent: "agent",
    Skill: "skill",
  },
  mcp: (server, tool) => (server === "*" ? undefined : `${server}/${tool}`),
};

/** The names that every Copilot product knows. Each grants both of its tools. */
const PAIRS = { search: ["grep", "glob"], web: ["web_fetch", "web_search"] };
const MAX_PROMPT = 30_000;

function withAliases(tools: string[]): string[] {
  const pairs = Object.entries(PAIRS).filter(([, pair]) => pair.every((tool) => tools.includes(tool)));
  return [...new Set(tools.map((tool) => pairs.find(([, pair]) => pair.includes(tool))?.[0] ?? tool))];
}

/** Copilot runs the hooks in .claude/settings.json by itself, and the dispatcher knows its calls. */
const carrier: Carrier = {
  name: "copilot",
  sees: [...SHELL_AND_FILE_TOOLS, "Agent"],
  runs: () => true,
  scripts: [],
  notes: (held) =>
    held.length > 0
      ? [
          "An agent gets its guarded tools only as a subagent in Copilot CLI, in a trusted folder. Elsewhere it has the tools in its file.",
        ]
      : [],
};

function translated(original: Original, isGuarded = false) {
  const { tools, lost } = translateTools(original, TOOLS);
  const fitted = fitPrompt(original, { lost, isGuarded });
  return { tools: tools && withAliases(tools), prompt: fitted.prompt, lost: [...lost, ...fitted.lost] };
}

export const copilot = fileTarget({
  title: "GitHub Copilot",
  location: LOCATIONS.copilot,
  extension: ".agent.md",
  carrier,
  write(original, { name, hooked }) {
    const { tools, prompt, lost } = translated(original);
    if (prompt.length > MAX_PROMPT) {
      lost.push({ field: "prompt", reason: "written whole, but past Copilot's limit of 30,000 characters" });
    }
    const fields = { name, description: original.agent.description, tools };
    const isHooked = hooked && hooked.original.hooks.length < original.hooks.length;
    const whole = isHooked && translated({ ...hooked.original, delegates: undefined }, true);
    if (!whole || String(whole.tools) === String(tools))
      return { text: stampedMarkdown(fields, prompt), lost };
    const blank = {
      name: hooked.blank,
      description: BLANK.description,
      tools: whole.tools,
      "user-invocable": false,
    };
    return {
      text: stampedMarkdown(
        fields,
        prompt,
        `Under hooks, its prompt is .claude/hooks/exported/copilot/${name}.md`,
      ),
      blank: stampedMarkdown(blank, BLANK.prompt),
      held: { tools: toolsLeft(original, whole.lost) },
      heldPrompt: whole.prompt,
      lost: whole.lost,
    };
  },
});
