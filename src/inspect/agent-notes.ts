import { basename, dirname } from "node:path";
import type { AgentFile, SkippedAgent } from "../client/agent.ts";
import { respelt } from "../core/wording.ts";

const NOTE_FOLDER = /^_|^(references?|notes|knowledge|memory|resources|examples|templates|checklists)$/i;
const ONLY_IN_AGENTS = ["name", "tools", "allowedTools", "model"];

/** Tells whether a file that the client skips was never meant to load: it is there for an agent to read. */
export function noteTest(agents: AgentFile[]): (skipped: SkippedAgent) => boolean {
  let prompts: string | undefined;
  let names: Set<string> | undefined;
  function isAgent(word: string): boolean {
    names ??= new Set(agents.flatMap(({ name, file }) => [name, basename(file, ".md")]));
    return names.has(word);
  }
  function isMentioned(text: string): boolean {
    prompts ??= agents.map(({ prompt }) => prompt()).join("\n");
    return prompts.includes(text);
  }
  return ({ file, reason, frontmatter }) => {
    if (reason.code !== "no-frontmatter" && reason.code !== "missing-name") return false;
    const keys = Object.keys(frontmatter?.data ?? {});
    if (keys.some((key) => respelt(key, ONLY_IN_AGENTS))) return false;
    const steps = dirname(file).split(/[\\/]/);
    const folders = steps.slice(steps.lastIndexOf("agents") + 1);
    if (folders.some((folder) => isAgent(folder) || NOTE_FOLDER.test(folder))) return true;
    if (keys.includes("description")) return false;
    return isMentioned(`/${basename(file)}`) || (folders.length > 0 && isMentioned(`agents/${folders[0]}/`));
  };
}
