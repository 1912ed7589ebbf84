import { join } from "node:path";
import { configFolder, fileTarget, stampedMarkdown } from "../file-target.ts";
import { type ToolNames, translateTools } from "../tool-list.ts";

const TOOLS: ToolNames = {
  builtIn: {
    Read: "read_file",
    Grep: "grep_search",
    Glob: "glob",
    Write: "write_file",
    Edit: "replace",
    Bash: "run_shell_command",
    WebFetch: "web_fetch",
    WebSearch: "google_web_search",
    Skill: "activate_skill",
  },
  // The server's name ends at the first `_`, and one name that does not parse drops the agent.
  mcp: (server, tool) =>
    server === "*" ? "mcp_*" : server.includes("_") ? undefined : `mcp_${server}_${tool}`,
};

/** Gemini takes these for inputs, has no escape for them, and fails the agent when one is unknown. */
const INPUT = /\$\{(\w+)\}/g;

export const gemini = fileTarget({
  title: "Gemini CLI",
  projectFolder: ".gemini/agents",
  userFolder: () => join(configFolder(process.env.GEMINI_CLI_HOME, ""), ".gemini", "agents"),
  extension: ".md",
  lowerCase: true,
  notes: ["Gemini CLI asks before it uses a project's new or changed agents: start it once."],
  write(original, name) {
    const { description, fields } = original.agent;
    const { tools, lost } = translateTools(original, TOOLS);
    if (tools?.includes("glob")) tools.push("list_directory");
    const prompt = original.prompt.replace(INPUT, "${ $1 }");
    if (prompt !== original.prompt) {
      lost.push({ field: "prompt", reason: "each ${word} became ${ word }, or the agent would not start" });
    }
    const text = stampedMarkdown({ name, description, tools, max_turns: fields.maxTurns }, prompt);
    return { text, kept: ["maxTurns"], lost };
  },
});
