import { isMcpTool, parseToolRule, REMOVED_TOOLS, TOOLS } from "../../client/tools.ts";
import { describeValue } from "../../core/fault.ts";
import { quoted, respelt } from "../../core/wording.ts";
import { meantTool } from "../../inspect/intent.ts";
import { fieldAt } from "../../inspect/repo.ts";
import type { Rule } from "../rule.ts";

export const disallowedTools: Rule = {
  name: "disallowed-tools",
  severity: "error",
  summary: "An entry in `disallowedTools` that removes nothing, or more than it says.",
  concerns: ({ frontmatter: { data } }) =>
    data.disallowedTools !== undefined && data.disallowedTools !== null,
  *agent(agent) {
    const written = agent.frontmatter.data.disallowedTools;

    const entries = agent.fields.disallowedTools;
    const place = fieldAt(agent, "disallowedTools");
    if (!entries || entries.includes("*")) {
      const message = `\`disallowedTools\` ${entries ? "holds `*`" : `is ${describeValue(written)}`}, so it removes nothing at all.`;
      yield {
        ...place,
        message,
        fix: "List the tools to remove by name, or list the ones to keep under `tools`.",
      };
      return;
    }
    for (const entry of new Set(entries.slice(0, 100))) {
      const { tool, pattern } = parseToolRule(entry);
      if (TOOLS.has(tool) && pattern && pattern !== "*" && !entries.includes(tool)) {
        const message = `${quoted(entry)} in \`disallowedTools\` removes the whole of ${tool}: the pattern is ignored.`;
        yield {
          ...place,
          severity: "warning",
          message,
          fix: "Move it to `permissions.deny` in settings, or use a PreToolUse hook.",
        };
      }
      if (TOOLS.has(tool) || isMcpTool(tool)) continue;
      const meant = meantTool(tool);
      const isKept = meant !== undefined && agent.grant.tools.includes(meant);
      if (REMOVED_TOOLS.has(tool) && !isKept) continue;
      yield {
        ...place,
        severity: isKept && respelt(tool, [meant]) ? "error" : "warning",
        message: `${quoted(entry)} in \`disallowedTools\` is not a tool's name, so it removes nothing${isKept ? ` and the agent keeps ${meant}` : ""}.`,
        fix: meant ? `Write \`${meant}\`: names are case-sensitive.` : "Correct the name, or remove it.",
      };
    }
  },
};
