import { quoted, respelt } from "../../core/wording.ts";
import { meantToolsKey } from "../../inspect/intent.ts";
import { hasIgnored } from "../faults.ts";
import { renameKey } from "../repairs.ts";
import type { Rule } from "../rule.ts";

export const toolsKeyIgnored: Rule = {
  name: "tools-key-ignored",
  severity: "error",
  summary: "A tool list under a key that agents do not have, such as `allowed-tools`.",
  concerns: hasIgnored,
  *agent({ ignored, file, frontmatter: { data } }) {
    for (const { code, path, line } of ignored) {
      const key = String(path?.[0]);
      const meant = code === "unknown-field" && meantToolsKey(key);
      if (!meant) continue;
      const place = { path: file, line };
      const effect =
        meant === "tools" ? "the agent inherits every tool" : "the agent keeps the tools that it lists";
      yield {
        ...place,
        severity: meant in data ? "warning" : "error",
        message: `Agents have no ${quoted(key)} field, so Claude Code ignores it and ${meant in data ? `only \`${meant}\` counts` : effect}.`,
        fix: meant in data ? `Merge it into \`${meant}\`.` : `Rename it to \`${meant}\`.`,
        // In a skill `allowed-tools` approves tools and limits none, so its author may have meant either.
        repair: !(meant in data) && respelt(key, [meant]) ? renameKey(place, key, meant) : undefined,
      };
    }
  },
};
