import { dirname, extname, relative, sep } from "node:path";
import { type Agent, isSkipped, type SkippedAgent } from "./agent.ts";
import { type AgentPlace, readAgent } from "./agent-file.ts";
import { grantedTools } from "./granted-tools.ts";
import { filesUnder } from "./walk.ts";

const NODE_MODULES = `${sep}node_modules${sep}`;
const STUB = "in-node-modules";

/** It has no tools, whatever it lists. */
export const isStub = ({ ignored }: Agent) => ignored.some(({ code }) => code === STUB);

function makeStub(agent: Agent): void {
  const message = "it is under node_modules, so it runs as a stub with no tools";
  agent.ignored.push({ code: STUB, message, line: 1 });
  agent.grant = grantedTools({ tools: [] });
  agent.hooks = [];
}

/** Each Markdown file under `folder`, in the order in which a later agent overrides an earlier one. */
export async function readAgentFolder(
  folder: string,
  source: AgentPlace["source"],
  plugin?: string,
): Promise<(Agent | SkippedAgent)[]> {
  const results: (Agent | SkippedAgent)[] = [];
  const skip = (file: string, code: string, message: string) =>
    results.push({ source, file, reason: { code, message, line: 1 } });
  const irregular = new Set<string>();
  const files = filesUnder(folder, {
    onLimit: () => skip(folder, "too-large", "its links lead to too many files, so not all were read"),
    onIrregular: (file) => irregular.add(file),
  });
  for (const file of files) {
    if (plugin ? /\.md$/i.test(file) : file.endsWith(".md")) {
      const namespace = plugin
        ? [plugin, ...relative(folder, dirname(file)).split(sep).filter(Boolean)]
        : undefined;
      const result = await readAgent({ file, source, namespace }, !irregular.has(file));
      if (!plugin && !isSkipped(result) && file.includes(NODE_MODULES, folder.length)) makeStub(result);
      results.push(result);
    } else if (/\.(md|markdown|mdx)$/i.test(file)) {
      skip(file, "wrong-extension", `its name ends in ${extname(file)}, and only .md is read`);
    }
  }
  return results;
}
