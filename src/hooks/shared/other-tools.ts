import type { Checkout } from "../../core/checkout.ts";
import { below, fold } from "../../core/real-paths.ts";

/** Where Codex, Gemini, OpenCode and Copilot keep their agents and hooks, in any folder of a project. */
export const OTHER_TOOLS_PATHS = [
  ".codex",
  ".gemini",
  ".opencode",
  "opencode.json",
  "opencode.jsonc",
  ".github/agents",
  ".github/copilot",
  ".github/extensions",
  ".github/hooks",
];

/** The rest of these folders holds plans, notes and worktrees. */
const IN_HOME = [
  ".codex/agents",
  ".codex/config.toml",
  ".codex/hooks.json",
  ".config/opencode",
  ".copilot/agents",
  ".copilot/config.json",
  ".copilot/hooks",
  ".copilot/settings.json",
  ".gemini/agents",
  ".gemini/settings.json",
  ".gemini/trustedfolders.json",
];

export const OTHER_TOOLS_CONFIG = "another tool's agents or hooks";

/** Whether `path` defines another tool's agents or hooks. Only Claude Code's main session may change those. */
export function isOtherToolsConfig({ top, home, env }: Checkout, path: string, agent: string | undefined) {
  if (agent === undefined && !env.GUARDED_TOOL) return false;
  const inProject = below(fold(top), fold(path));
  if (inProject !== undefined)
    return OTHER_TOOLS_PATHS.some((name) => `/${inProject}/`.includes(`/${name}/`));
  const inHome = below(fold(home), fold(path));
  return inHome !== undefined && IN_HOME.some((name) => `${inHome}/`.startsWith(`${name}/`));
}
