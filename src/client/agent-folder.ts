import { dirname, extname, relative, sep } from "node:path";
import type { Agent, SkippedAgent } from "./agent.ts";
import { type AgentPlace, readAgent } from "./agent-file.ts";
import { filesUnder } from "./walk.ts";

/** Each Markdown file under `folder`, in the order in which a later agent overrides an earlier one. */
export async function readAgentFolder(
  folder: string,
  source: AgentPlace["source"],
  plugin?: string,
): Promise<(Agent | SkippedAgent)[]> {
  const results: (Agent | SkippedAgent)[] = [];
  for (const file of filesUnder(folder)) {
    if (file.endsWith(".md")) {
      const namespace = plugin
        ? [plugin, ...relative(folder, dirname(file)).split(sep).filter(Boolean)]
        : undefined;
      results.push(await readAgent({ file, source, namespace }));
    } else if (/\.(md|markdown|mdx)$/i.test(file)) {
      const message = `its name ends in ${extname(file)}, and only .md is read`;
      results.push({ source, file, reason: { code: "wrong-extension", message, line: 1 } });
    }
  }
  return results;
}
