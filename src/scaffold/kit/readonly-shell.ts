import { blocks, GUARD, type KitHook, listOf, passes, SHELL_TOOLS, sparesParent } from "./kit-hook.ts";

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

export const readonlyShell: KitHook = {
  ...GUARD,
  matcher: SHELL_TOOLS,
  summary: "passes only shell commands that change nothing",
  policy: () => ({ allow: [], deny: [] }),
  cases(policy, agent) {
    const isUndisputed = listOf(policy, "deny").length === 0;
    const allowed = listOf(policy, "allow")
      .map((pattern) => pattern.replace(/ \*$/, ""))
      .filter((command) => isUndisputed && /^[\w ./:=@-]+$/.test(command));
    return [
      ...allowed.slice(0, SAMPLES).map(passes),
      ...(policy.readers !== false && isUndisputed ? READS.map(passes) : []),
      ...blocks("readonly-shell", policy, "allow", WRITES),
      ...blocks("readonly-shell", {}, "allow", ["echo done > notes.txt"]),
      ...sparesParent(agent, "touch notes.txt"),
    ];
  },
};
