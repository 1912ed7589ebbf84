import { quoted } from "../../core/wording.ts";
import { isSpiltText } from "../../inspect/intent.ts";
import { fieldAt } from "../../inspect/repo.ts";
import { hasIgnored } from "../faults.ts";
import type { Rule } from "../rule.ts";

export const descriptionCut: Rule = {
  name: "description-cut",
  severity: "warning",
  summary: "Part of the description never reaches Claude.",
  concerns: (agent) => hasIgnored(agent) || agent.frontmatter.text.includes("#"),
  *agent(agent) {
    const { text, data } = agent.frontmatter;
    const line = /^description:[ \t]+([^\s"'|>].*)/m.exec(text)?.[1] ?? "";
    const comment = /\s(#[^\s#].*)/.exec(line)?.[1];
    if (comment && !String(data.description).includes(comment.trim())) {
      yield {
        ...fieldAt(agent, "description"),
        message: `YAML reads ${quoted(comment)} as a comment, so the \`description\` is cut off at the \`#\`.`,
        fix: "Put the description in double quotes.",
      };
    }
    const spilt = agent.ignored.find(
      ({ code, path }) => code === "unknown-field" && isSpiltText(String(path?.[0])),
    );
    if (!spilt) return;
    yield {
      path: agent.file,
      line: spilt.line,
      message: `The line that starts ${quoted(spilt.path?.[0])} is not indented, so YAML reads it as a field and the \`description\` ends above it.`,
      fix: "Write `description: |` and indent every line of it.",
    };
  },
};
