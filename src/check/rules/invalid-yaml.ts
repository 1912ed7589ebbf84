import { FIELD_NAMES } from "../../client/fields.ts";
import type { Frontmatter } from "../../client/frontmatter/parse.ts";
import { quoted } from "../../core/wording.ts";
import type { Rule } from "../rule.ts";

/** The top-level key whose value the line belongs to, or was meant to. */
function keyAbove({ text, firstLine }: Frontmatter, line: number): string | undefined {
  const keys = text.split("\n", line - firstLine + 1).map((above) => /^(\w+):/.exec(above)?.[1]);
  return keys.findLast((key) => key && FIELD_NAMES.includes(key));
}

const FIXES: Record<string, string> = {
  description:
    "Put the `description` on one line in double quotes, or write `description: |` and indent every line of it.",
  hooks: "Indent `hooks` evenly with spaces, and quote any command that holds `: ` or starts with a quote.",
};

export const invalidYaml: Rule = {
  name: "invalid-yaml",
  severity: "error",
  summary: "Frontmatter that Claude Code cannot parse.",
  *repo({ skipped, agents }) {
    for (const { file, frontmatter, source } of [
      ...skipped,
      ...agents.filter(({ frontmatter }) => frontmatter.fault),
    ]) {
      if (frontmatter?.fault?.code !== "invalid-yaml") continue;
      const { line, message: cause } = frontmatter.fault;
      const key = keyAbove(frontmatter, line);
      const outcome =
        source === "plugin"
          ? "In a plugin the agent still loads, with no description and every tool."
          : "Claude Code skips this agent without a message.";
      yield {
        path: file,
        line,
        message: `${key ? `At ${quoted(key)}, ${cause}` : cause.replace("its", "Its")}. ${outcome}`,
        fix: /[:-]\u00a0|^\u00a0/m.test(frontmatter.text)
          ? "Replace its no-break spaces (U+00A0) with plain ones."
          : (FIXES[key ?? ""] ??
            "Write each field as `key: value`, and quote a value that holds `: ` or starts with a symbol."),
      };
    }
  },
};
