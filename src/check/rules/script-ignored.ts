import { isInside, pathFrom } from "../../core/paths.ts";
import { quoted } from "../../core/wording.ts";
import type { Problem, Rule } from "../rule.ts";

/** What an install or a build makes is meant to be ignored. */
const MADE_LATER = /(^|\/)(node_modules|\.?venv|vendor|dist|build|target)\//;

export const scriptIgnored: Rule = {
  name: "script-ignored",
  severity: "warning",
  summary: "A shared hook whose script git ignores.",
  async repo({ hooks, projectDir }) {
    const inProject = (path: string) => pathFrom(projectDir, path);
    const uses = hooks
      .filter(({ origin, wiring }) => (origin.source === "project" || origin.source === "plugin") && !wiring)
      .flatMap(({ scripts, origin }) => scripts.map((script) => ({ ...script, wiredIn: origin.file ?? "" })))
      .filter(
        ({ path, state, isOptional, wiredIn }) =>
          state === "text" && !isOptional && [path, wiredIn].every((file) => isInside(projectDir, file)),
      );
    if (uses.length === 0) return [];
    const git = await import("../../inspect/git-ignore.ts");
    const isLeftOut = (path: string) => git.isLeftOut(projectDir, path);
    return [...new Map(uses.map((use) => [use.path, use])).values()]
      .filter(
        ({ path, wiredIn }) => !MADE_LATER.test(inProject(path)) && isLeftOut(path) && !isLeftOut(wiredIn),
      )
      .map(
        ({ path, usedAt }): Problem => ({
          ...usedAt,
          message: `The hook is shared, but git ignores its script ${quoted(inProject(path))}. In every other checkout the script is missing, and the hook fails.`,
          fix: "Take it out of .gitignore and commit it, or move the hook to settings.local.json.",
        }),
      );
  },
};
