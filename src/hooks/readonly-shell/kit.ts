import type { Policy } from "../shared/kit-hook.ts";
import {
  blocks,
  GUARD,
  inPowerShell,
  type KitHook,
  listOf,
  passes,
  SHELL_MATCHER,
} from "../shared/kit-hook.ts";
import { READONLY_SHELL_POLICY } from "./policy.ts";

const READS = [
  "git diff HEAD",
  "git log --oneline -20 | head -5",
  'grep -rn "rm -rf" . 2>/dev/null',
  "find . -name '*.md'",
];
const WRITES = [
  "git commit -am wip",
  "git branch -D main",
  "git diff --output=changes.patch",
  "rm -rf src",
  "sed -i s/a/b/ README.md",
  "find . -name '*.log' -delete",
  "cat $(touch notes.txt)",
];
const SAMPLES = 3;

/** Commands that the first simple patterns of a list match. */
function samplesOf(policy: Policy, key: string): string[] {
  const commands = listOf(policy, key).map((pattern) => pattern.replace(/ \*$/, ""));
  return commands.filter((command) => /^[\w ./:=@-]+$/.test(command)).slice(0, SAMPLES);
}

export const readonlyShell: KitHook = {
  ...GUARD,
  matcher: SHELL_MATCHER,
  summary: "passes only shell commands that change nothing",
  fields: READONLY_SHELL_POLICY,
  judge: () => import("./judge.ts").then(({ judgeShell, loosening }) => ({ decide: judgeShell, loosening })),
  policy: () => ({ allow: [], deny: [] }),
  cases(policy) {
    const isUndisputed = listOf(policy, "deny").length === 0;
    return [
      ...(isUndisputed ? samplesOf(policy, "allow").map(passes) : []),
      ...blocks("readonly-shell", {}, "allow", samplesOf(policy, "deny")),
      ...(policy.readers !== false && isUndisputed ? READS.map(passes) : []),
      ...blocks("readonly-shell", policy, "allow", WRITES),
      ...blocks("readonly-shell", {}, "allow", ["echo done > notes.txt"]),
      ...inPowerShell([
        ...(policy.readers !== false && isUndisputed ? [passes("git diff | Select-String TODO")] : []),
        ...blocks("readonly-shell", policy, "allow", ["Get-ChildItem | ForEach-Object { Remove-Item $_ }"]),
      ]),
    ];
  },
};
