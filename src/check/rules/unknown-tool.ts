import { isMcpGrant, isMcpTool, REMOVED_TOOLS, splitToolList, TOOLS, toolNames } from "../../client/tools.ts";
import { CLIENT_VERSION } from "../../client/version.ts";
import { describeValue } from "../../core/fault.ts";
import { listInWords, quoted } from "../../core/wording.ts";
import { meantTool } from "../../inspect/intent.ts";
import { fieldAt } from "../../inspect/repo.ts";
import type { Rule } from "../rule.ts";

function fixFor(names: string[]): string {
  const swaps = names.slice(0, 12).flatMap((name) => {
    const meant = isMcpTool(name) ? "mcp__<server>__*" : meantTool(name);
    return meant ? `\`${meant}\` for ${quoted(name)}` : [];
  });
  if (swaps.length === names.length && swaps.length > 0) return `Write ${listInWords(swaps)}.`;
  return "Use Claude Code's own names, such as Read, Grep, Glob, Edit, Write, Bash or mcp__server__tool.";
}

/** Whether a name is an older client's, and its job is done by another in the list. */
function isLeftOver(name: string, names: Set<string>): boolean {
  const successor = REMOVED_TOOLS.get(name);
  const isCovered = !successor || names.has(successor) || (successor === "Glob" && names.has("Bash"));
  return REMOVED_TOOLS.has(name) && isCovered;
}

export const unknownTool: Rule = {
  name: "unknown-tool",
  severity: "error",
  summary: "A name in `tools` that grants nothing.",
  *repo({ skills }) {
    for (const { file, frontmatter } of skills) {
      const names = new Set(toolNames(splitToolList(frontmatter.data["allowed-tools"])));
      const unknown = [...names].filter((name) => !TOOLS.has(name) && !isMcpTool(name) && name !== "*");
      if (unknown.length === 0) continue;
      // A name that is left out only means that the user is asked, so a slip alone is worth a warning.
      const isSlip = unknown.some((name) => !isLeftOver(name, names) && meantTool(name));
      yield {
        path: file,
        line: frontmatter.lineOf(["allowed-tools"]),
        severity: isSlip ? "warning" : "info",
        message: `Claude Code ${CLIENT_VERSION} has no tool called ${listInWords(unknown.slice(0, 100).map(quoted), "or")}, so that part of \`allowed-tools\` approves nothing.`,
        fix: fixFor(unknown),
      };
    }
  },
  *agent(agent) {
    const { tools } = agent.fields;
    if (!tools || agent.grant.all) return;
    const written = agent.frontmatter.data.tools;
    if (tools.length === 0 && !(Array.isArray(written) && written.length === 0)) {
      yield {
        ...fieldAt(agent, "tools"),
        severity: "warning",
        message: `\`tools\` is ${describeValue(written)}, which names no tool, so the agent gets none.`,
        fix: "List the tools, remove the key to grant them all, or write `tools: []` if none is meant.",
      };
    }
    const { refusesToStart } = agent.grant;
    if (!refusesToStart && tools.every((name) => TOOLS.has(name))) return;
    const names = new Set(toolNames(tools));
    const unknown = [...names].filter((name) => !TOOLS.has(name) && !isMcpGrant(name));
    if (unknown.length === 0 && !refusesToStart) return;
    const isHarmless = unknown.length > 0 && unknown.every((name) => isLeftOver(name, names));
    const cause =
      unknown.length > 0
        ? `Claude Code ${CLIENT_VERSION} has no tool called ${listInWords(unknown.slice(0, 100).map(quoted), "or")}`
        : `A subagent does not get ${listInWords([...names].map(quoted), "or")} in an ordinary session`;
    yield {
      ...fieldAt(agent, "tools"),
      severity: refusesToStart && unknown.length > 0 ? "error" : isHarmless ? "info" : "warning",
      message: `${cause}. ${refusesToStart ? "That leaves nothing in `tools`, so the agent refuses to start" : "That part of `tools` is dropped"}.`,
      fix: fixFor(unknown),
    };
  },
};
