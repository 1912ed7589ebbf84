import { join } from "node:path";
import { isRecord } from "../../core/record.ts";
import { type Carrier, runsBeforeCalls, SHELL_AND_FILE_TOOLS } from "../carry/carrier.ts";
import { readSettings, withEntries } from "../carry/hook-entries.ts";
import { fileTarget, stampedMarkdown } from "../file-target.ts";
import { fitPrompt } from "../fit-prompt.ts";
import { LOCATIONS } from "../locations.ts";
import { type ToolNames, translateTools } from "../tool-list.ts";

const TOOLS: ToolNames = {
  builtIn: {
    Read: "read_file",
    Grep: "grep_search",
    Glob: "glob",
    Write: "write_file",
    Edit: "replace",
    Bash: "run_shell_command",
    PowerShell: "run_shell_command",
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

const settingsOf = (project: string) => join(project, ".gemini", "settings.json");

/** Gemini does not say who is calling. It loads a project's hooks and its agents under the same trust. */
const carrier: Carrier = {
  name: "gemini",
  sees: SHELL_AND_FILE_TOOLS,
  runs: (hook) => runsBeforeCalls(hook) && hook.attachment?.agent === undefined,
  scripts: ["gemini.cjs"],
  isOff(project) {
    const { hooksConfig } = readSettings(settingsOf(project));
    return isRecord(hooksConfig) && hooksConfig.enabled === false;
  },
  wiring: (project, held) => ({
    // Gemini lets a call run when its hook times out. The adapter keeps a deadline of its own.
    shared: [
      withEntries(settingsOf(project), "gemini", {
        BeforeTool: held && { options: { name: "create-agent", timeout: 86_400_000 } },
      }),
    ],
  }),
  notes: () => ["The session's guards and house rules hold every caller in Gemini CLI, in a trusted folder."],
};

export const gemini = fileTarget({
  title: "Gemini CLI",
  location: LOCATIONS.gemini,
  extension: ".md",
  lowerCase: true,
  notes: ["Gemini CLI asks before it uses a project's new or changed agents: start it once."],
  carrier,
  write(original, { name, hooked }) {
    const { description, fields } = original.agent;
    const { tools, lost } = translateTools(hooked?.original ?? original, TOOLS);
    if (tools?.includes("glob")) tools.push("list_directory");
    const fitted = fitPrompt(original, { lost });
    const prompt = fitted.prompt.replace(INPUT, "${ $1 }");
    lost.push(...fitted.lost);
    if (prompt !== fitted.prompt) {
      lost.push({ field: "prompt", reason: "each ${word} became ${ word }, or the agent would not start" });
    }
    const text = stampedMarkdown({ name, description, tools, max_turns: fields.maxTurns }, prompt);
    return { text, kept: ["maxTurns"], lost };
  },
});
