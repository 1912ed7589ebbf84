import { basename, join } from "node:path";
import { filesUnder } from "../../client/walk.ts";
import { quoted } from "../../core/wording.ts";
import type { Rule } from "../rule.ts";

export const pluginAgent: Rule = {
  name: "plugin-agent",
  severity: "warning",
  summary: "A plugin's file that loads as an agent by accident, or is left out.",
  concerns: ({ source }) => source === "plugin",
  *agent({ file, name, frontmatter: { fault, data } }) {
    if (fault?.code === "invalid-yaml" || data.description) return;
    yield {
      path: file,
      line: 1,
      message: fault
        ? `In a plugin every Markdown file under agents/ loads, even with no usable frontmatter. This one becomes the agent ${quoted(name)}, with every tool.`
        : `${quoted(name)} has no \`description\`, so it gets a stock one and Claude cannot tell when to use it.`,
      fix: "Give it frontmatter with a name, a description and tools, or move it out of agents/.",
    };
  },
  *repo({ setup }) {
    for (const { root, agents } of setup.plugins) {
      // A manifest that is refused has a finding of its own.
      if (agents[0]?.file?.endsWith(".json")) continue;
      const loaded = new Set(agents.map(({ file }) => file));
      for (const path of filesUnder(join(root, "agents"))) {
        if (!path.endsWith(".md") || loaded.has(path) || /^readme/i.test(basename(path))) continue;
        const message =
          "The `agents` list in plugin.json replaces the scan of agents/, and leaves this file out, so it does not load.";
        yield { path, line: 1, message, fix: "Add it to the list, or remove the list." };
      }
    }
  },
};
