import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type Scope, userClaudeDir } from "../core/scope.ts";

/** The folder that a variable names, or else `fallback` in the home. */
function configFolder(variable: string, fallback: string): string {
  const named = process.env[variable];
  return named ? resolve(named) : join(homedir(), fallback);
}

const at = (project: string, user: () => string) => (scope: Scope) => (scope === "user" ? user() : project);

/** Where each export goes without `--out`: a path from the project, or an absolute one. JSON is printed. */
export const LOCATIONS = {
  codex: at(".codex/agents", () => join(configFolder("CODEX_HOME", ".codex"), "agents")),
  gemini: at(".gemini/agents", () => join(configFolder("GEMINI_CLI_HOME", ""), ".gemini", "agents")),
  opencode: at(".opencode/agents", () =>
    join(configFolder("XDG_CONFIG_HOME", ".config"), "opencode", "agents"),
  ),
  copilot: at(".github/agents", () => join(configFolder("COPILOT_HOME", ".copilot"), "agents")),
  cursor: at(".cursor/agents", () => join(homedir(), ".cursor", "agents")),
  plugin: at("plugins/team-agents", () => join(userClaudeDir(), "exports", "my-agents")),
};

export type Located = keyof typeof LOCATIONS;
