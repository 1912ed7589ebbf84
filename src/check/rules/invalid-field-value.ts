import { type AgentFields, FIELDS } from "../../client/fields.ts";
import { respelt } from "../../core/wording.ts";
import { hasIgnored } from "../faults.ts";
import { editLine } from "../repairs.ts";
import type { Rule } from "../rule.ts";

export const invalidFieldValue: Rule = {
  name: "invalid-field-value",
  severity: "warning",
  summary: "A field's value that Claude Code ignores.",
  concerns: hasIgnored,
  *agent({ ignored, file, frontmatter }) {
    for (const { code, path, line, message } of ignored) {
      const key = String(path?.[0]) as keyof AgentFields;
      if (code !== "invalid-value" || key === "disallowedTools") continue;
      const [value, values] = [frontmatter.data[key], FIELDS[key]?.values ?? []];
      const exact = typeof value === "string" ? respelt(value, values) : undefined;
      const place = { path: file, line };
      yield {
        ...place,
        severity: key === "color" ? "info" : "warning",
        message: `${message}. Claude Code ignores the field.`,
        fix: exact ? `Write \`${key}: ${exact}\`.` : "Correct the value, or remove the field.",
        // A mode or a memory that starts to work would give the agent more than it has now.
        repair:
          exact && key === "color"
            ? editLine(place, (text) => text.replace(String(value), exact))
            : undefined,
      };
    }
  },
};
