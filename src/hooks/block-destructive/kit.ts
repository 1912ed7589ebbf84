import {
  blocks,
  GUARD,
  inPowerShell,
  type KitHook,
  passes,
  SHELL_MATCHER,
  WRITE_MATCHER,
} from "../shared/kit-hook.ts";
import { DESTRUCTIVE_POLICY } from "./policy.ts";

export const blockDestructive: KitHook = {
  ...GUARD,
  // The file tools too, or the agent could edit its policy.
  matcher: `${SHELL_MATCHER}|${WRITE_MATCHER}`,
  summary: "stops shell commands that cannot be undone",
  fields: DESTRUCTIVE_POLICY,
  judge: () => import("./judge.ts").then(({ judgeDestructive }) => ({ decide: judgeDestructive })),
  policy: () => ({ allow: [] }),
  cases: (policy) => [
    passes("git status --short"),
    passes("git log --grep 'git push --force'"),
    passes("echo 'rm -rf / is only text here'"),
    ...blocks("block-destructive", policy, "allow", [
      "git push --force origin main",
      "git reset --hard HEAD~1",
      "git clean -fd",
      "git checkout -- .",
      "git commit --no-verify -m wip",
      "rm -rf ~",
      "rm -rf .claude/hooks",
    ]),
    ...inPowerShell([
      passes("Remove-Item -Recurse -Force dist"),
      ...blocks("block-destructive", {}, "", ["Remove-Item -Recurse .claude/hooks"]),
    ]),
  ],
};
