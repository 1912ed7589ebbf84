import { isInside, shownPath } from "../../core/paths.ts";
import { quoted } from "../../core/wording.ts";
import { whenNotFound } from "../not-found.ts";
import type { Rule } from "../rule.ts";

/** Files that an install or a build makes, so a fresh checkout lacks them. */
const MADE_LATER = /(^|\/)((node_modules|\.?venv|vendor)\/|(dist|build|target)\/(?!.*\.(py|sh)$))/;

export const scriptMissing: Rule = {
  name: "script-missing",
  severity: "error",
  summary: "A hook's script that is not there.",
  *hook(hook, repo) {
    const home = hook.origin.pluginRoot ?? repo.projectDir;
    const isShared = hook.origin.source === "project" || hook.origin.source === "plugin";
    for (const script of hook.scripts) {
      const { path, state, isOptional, isRelative, isEntry, usedAt } = script;
      const shown = shownPath(home, path);
      if ((state !== "missing" && state !== "not-a-file") || isOptional || MADE_LATER.test(shown)) continue;
      // What lies outside a shared project differs from one machine to the next.
      if (isShared && !isInside(home, path)) continue;
      if (isRelative && (!isEntry || hook.origin.source === "user" || hook.origin.source === "plugin"))
        continue;
      if (state === "not-a-file" && script.interpreter) continue;
      yield {
        ...usedAt,
        message: `The script ${quoted(shown)} ${state === "missing" ? "does not exist" : "is not a regular file"}. ${whenNotFound(hook, script)}`,
        fix: hook.wiring
          ? "Run `create-agent update`, or restore it from git."
          : "Add the missing file, or correct the path.",
      };
    }
  },
};
