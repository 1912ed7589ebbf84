// Claude Code runs this for every hook that create-agent has wired. It reads the
// call once, and runs in one process each hook that holds the caller: those in
// session/, and those in agents/<the caller's name>/.
import { existsSync } from "node:fs";
import type { WiringScope } from "../../client/attached.ts";

/** The build adds it. From then on, `import()` goes through the code cache. */
declare function useCodeCache(): void;

/** `source` is the payload, and `folder` the one in which the handler found this script. */
export function dispatch(source: string, scope: WiringScope, folder: string): void {
  // Most calls are the main session's. Where it has no hooks, here or farther up, they load nothing more.
  const { agent_type, tool_name, timestamp } = JSON.parse(source);
  const isTop = scope !== "project" || existsSync(`${folder}/.git`);
  const holdsSession = existsSync(`${__dirname}/session`);
  if (agent_type === undefined && tool_name !== "Agent" && isTop && !holdsSession) return;
  // Opening the cache costs more than it saves a caller that turns out to have no hooks.
  if (holdsSession || existsSync(`${__dirname}/agents/${agent_type}`)) useCodeCache();
  // Copilot CLI runs the same settings. Claude Code may inherit its variable, but sends no timestamp.
  if (timestamp && process.env.COPILOT_CLI)
    import("../adapters/copilot.ts").then(({ answerCopilot }) =>
      answerCopilot(source, scope, folder, __dirname),
    );
  else import("./route.ts").then(({ route }) => route(source, scope, folder));
}
