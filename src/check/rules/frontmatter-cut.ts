import { FIELD_NAMES } from "../../client/fields.ts";
import { listInWords, quoted } from "../../core/wording.ts";
import type { Rule } from "../rule.ts";

/** The fields that stand between the cut and the fence that was meant. */
function lostFields(prompt: string): string[] {
  const fence = prompt.search(/^---\s*$/m);
  const keys = prompt.slice(0, Math.max(fence, 0)).match(/^\w+(?=:)/gm) ?? [];
  return [...new Set(keys)].filter((key) => FIELD_NAMES.includes(key));
}

const FIX = "Remove the dashes, or write them as `-\\x2d-` inside a double-quoted value.";

export const frontmatterCut: Rule = {
  name: "frontmatter-cut",
  severity: "error",
  summary: "A `---` inside the frontmatter ends it early.",
  concerns: ({ frontmatter: { cutAtLine, hasFieldAfter, data } }) =>
    Boolean(cutAtLine || (hasFieldAfter && !("tools" in data))),
  *agent({ file, frontmatter, prompt }) {
    const { cutAtLine, firstLine, text } = frontmatter;
    // A cut on a line of its own looks like the closing fence, until fields and another fence follow.
    const lost = lostFields(prompt());
    if (!cutAtLine && lost.length === 0) return;
    const tools = lost.includes("tools") ? ", so the agent gets every tool" : "";
    const loss = lost.length > 0 ? `, and with it ${listInWords(lost.map(quoted))}${tools}` : "";
    const message = `Claude Code ends the frontmatter at the \`---\` in this line. What follows becomes prompt text${loss}.`;
    yield { path: file, line: cutAtLine ?? firstLine + text.split("\n").length - 1, message, fix: FIX };
  },
  *repo({ skipped }) {
    for (const { file, frontmatter } of skipped) {
      if (!frontmatter?.cutAtLine) continue;
      const message =
        "Claude Code ends the frontmatter at the `---` in this line, and what is left does not load.";
      yield { path: file, line: frontmatter.cutAtLine, message, fix: FIX };
    }
  },
};
