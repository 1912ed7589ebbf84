import { join } from "node:path";
import { configFolder, fileTarget, stampedMarkdown } from "../file-target.ts";
import { type ToolNames, translateTools } from "../tool-list.ts";

const TOOLS: ToolNames = {
  builtIn: {
    Read: "read",
    Grep: "grep",
    Glob: "glob",
    Write: "edit",
    Edit: "edit",
    Bash: "execute",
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

export const copilot = fileTarget({
  title: "GitHub Copilot",
  projectFolder: ".github/agents",
  userFolder: () => join(configFolder(process.env.COPILOT_HOME, ".copilot"), "agents"),
  extension: ".agent.md",
  write(original, name) {
    const { agent, prompt } = original;
    const { tools, lost } = translateTools(original, TOOLS);
    if (prompt.length > MAX_PROMPT) {
      lost.push({ field: "prompt", reason: "written whole, but past Copilot's limit of 30,000 characters" });
    }
    const fields = { name, description: agent.description, tools: tools && withAliases(tools) };
    return { text: stampedMarkdown(fields, prompt), lost };
  },
});
