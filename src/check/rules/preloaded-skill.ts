import { existsSync } from "node:fs";
import { join } from "node:path";
import { isStartCheck } from "../../client/start-check.ts";
import { quoted } from "../../core/wording.ts";
import { readRepoFile } from "../../inspect/read-file.ts";
import { fieldAt } from "../../inspect/repo.ts";
import type { Rule } from "../rule.ts";

export const preloadedSkill: Rule = {
  name: "preloaded-skill",
  severity: "warning",
  summary: "A skill in `skills` that is missing, or does not work as it does alone.",
  concerns: ({ source, fields }) => source !== "plugin" && fields.skills !== undefined,
  *agent(agent, { claudeDir }) {
    for (const skill of agent.fields.skills?.slice(0, 50) ?? []) {
      if (!/^[\w.-]+$/.test(skill) || isStartCheck(skill)) continue;
      const { state, text } = readRepoFile(join(claudeDir, "skills", skill, "SKILL.md"));
      const place = fieldAt(agent, "skills");
      if (state === "missing" && !existsSync(join(claudeDir, "commands", `${skill}.md`))) {
        const message = `The skill ${quoted(skill)} is not in skills/ here. Where it is not installed some other way, the agent starts without it.`;
        yield {
          ...place,
          severity: "info",
          message,
          fix: `Add skills/${skill}/SKILL.md, or correct the name.`,
        };
      }
      if (/(^|\s)!`[^`\n]+`/.test(text) && (!agent.grant.tools.includes("Bash") || agent.hooks.length > 0)) {
        const message = `The skill ${quoted(skill)} has an inline shell command. It runs when the agent starts, whatever \`tools\` says, and no PreToolUse hook sees it.`;
        yield { ...place, message, fix: "Take the command out of the skill, or the skill out of `skills`." };
      }
      if (/^hooks:/m.test(text.split(/^---/m, 2)[1] ?? "")) {
        const message = `The hooks of the skill ${quoted(skill)} do not fire when it is preloaded.`;
        yield { ...place, message, fix: "Wire them for the agent as well." };
      }
    }
  },
};
