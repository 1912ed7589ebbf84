import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { mainCheckout } from "../core/git-folder.ts";
import { gitRoot } from "../core/paths.ts";

const MANAGED_DIRS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export function managedDir(env: NodeJS.ProcessEnv): string {
  return resolve(env.CREATE_AGENT_MANAGED_DIR || MANAGED_DIRS[process.platform] || "/etc/claude-code");
}

/** The folders whose `.claude/settings.local.json` a session started in `start` reads. They may be the same. */
export function localSettingsDirs(start: string): [start: string, root: string] {
  const root = gitRoot(start) ?? start;
  return [start, mainCheckout(root) ?? root];
}

/** The project's agents folders for a session started in `start`, farthest first. */
export function projectAgentDirs(start: string, home: string): string[] {
  const root = gitRoot(start);
  const agentsIn = (dir: string) => join(dir, ".claude", "agents");
  const dirs: string[] = [];
  for (let dir = start; dir !== home; dir = dirname(dir)) {
    dirs.unshift(agentsIn(dir));
    if (dir === root || dir === dirname(dir)) break;
  }
  const main = root && !existsSync(agentsIn(root)) && mainCheckout(root);
  return main ? [agentsIn(main), ...dirs] : dirs;
}
