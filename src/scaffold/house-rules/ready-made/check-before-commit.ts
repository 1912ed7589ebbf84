import type { Context } from "../../items/context.ts";
import type { ReadyMade } from "./ready-made.ts";

const checksOf = ({ stack }: Context) => [...stack.commands.lint, ...stack.testsForHooks];

export const checkBeforeCommit: ReadyMade = {
  summary: "the repo's lint and tests must pass before a commit",
  suits: (context) => checksOf(context)[0] && `no commit while ${checksOf(context).join(" or ")} fails`,
  fit: (context) => ({
    message: "Fix the cause without weakening a check, then commit.",
    match: [{ command: ["git commit *"], except: ["git commit --dry-run *"], inProject: true }],
    unless: checksOf(context),
    // An example that it stops would run the checks.
    examples: { passes: ["git add -A", "git log --grep 'git commit'"] },
  }),
};
