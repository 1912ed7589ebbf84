import { parseToolRule, TOOLS, toolNames } from "../../client/tools.ts";
import { listInWords, quoted } from "../../core/wording.ts";
import { isGuarded } from "../../inspect/guards.ts";
import { fieldAt } from "../../inspect/repo.ts";
import type { Rule } from "../rule.ts";

export const toolsPattern: Rule = {
  name: "tools-pattern",
  severity: "error",
  summary: "A pattern in `tools`, such as `Bash(git:*)`, which restricts nothing.",
  concerns: ({ fields: { tools = [] } }) => tools.some((entry) => entry === "*" || entry.includes("(")),
  *agent(agent, repo) {
    const { tools = [] } = agent.fields;
    const patterned = tools.filter((entry) => {
      if (!entry.includes("(")) return false;
      const { tool, pattern } = parseToolRule(entry);
      return tool !== "Agent" && TOOLS.has(tool) && pattern !== "*";
    });
    if (patterned.length > 0) {
      const whole = [...new Set(toolNames(patterned))];
      yield {
        ...fieldAt(agent, "tools"),
        severity: whole.every((tool) => isGuarded(repo, agent, tool)) ? "warning" : "error",
        message: `In \`tools\`, ${listInWords(patterned.map(quoted))} does not restrict anything: the pattern is ignored, and the agent gets the whole of ${listInWords(whole)}.`,
        fix: "List the bare tool, and limit it with a PreToolUse hook such as readonly-shell or write-scope.",
      };
    }
    if (tools.length > 1 && tools.includes("*")) {
      const message = "`*` in `tools` grants every tool, so the names beside it restrict nothing.";
      yield {
        ...fieldAt(agent, "tools"),
        severity: "warning",
        message,
        fix: "Remove `*`, or the other names.",
      };
    }
  },
};
