import type { Rule } from "../rule.ts";

export const hooksDisabled: Rule = {
  name: "hooks-disabled",
  severity: "warning",
  summary: "`disableAllHooks` turns off hooks that are wired.",
  *repo({ setup: { hooksDisabledBy }, settings, hooks }) {
    if (!hooksDisabledBy || hooks.length === 0 || !settings.includes(hooksDisabledBy)) return;
    yield {
      path: hooksDisabledBy.file,
      line: hooksDisabledBy.lineOf(["disableAllHooks"]),
      message:
        "`disableAllHooks` is true, so no hook runs, in settings or in frontmatter, and no agent is guarded.",
      fix: "Remove the key.",
    };
  },
};
