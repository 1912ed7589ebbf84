import { fileCase, GUARD, type KitHook, listOf, WRITE_MATCHER } from "../shared/kit-hook.ts";
import { isCovered, isGranted, sampleOf } from "../shared/sample-paths.ts";
import { WRITE_SCOPE_POLICY } from "./policy.ts";

const REASON = "write-scope:";
const OUTSIDE = "out-of-scope/app.bin";

export const writeScope: KitHook = {
  ...GUARD,
  matcher: WRITE_MATCHER,
  summary: "limits the files that can be written",
  fields: WRITE_SCOPE_POLICY,
  judge: () => import("./judge.ts").then(({ judgeWrite, loosening }) => ({ decide: judgeWrite, loosening })),
  policy: () => ({ allow: [], deny: [] }),
  cases(policy, agent) {
    const allow = listOf(policy, "allow");
    const deny = listOf(policy, "deny");
    const denied = deny.flatMap(sampleOf);
    const allowed = allow.flatMap(sampleOf).filter((path) => !isCovered(deny, path));
    const memory = agent ? [`.claude/agent-memory/${agent.replace(/[^\w-]/g, "-")}/MEMORY.md`] : [];
    const isOpen = isGranted(allow, OUTSIDE) || allow.some((glob) => /^(\/\/|~)/.test(glob));
    return [
      ...[...allowed.slice(0, 2), ...memory].map((path) => fileCase("Write", path, "pass")),
      ...[...denied, ...(isOpen ? [] : [OUTSIDE])].map((path) => fileCase("Edit", path, "block", REASON)),
      fileCase("Write", ".claude/settings.json", "block", REASON),
      fileCase("Write", "tests/../.claude/hooks/write-scope.policy.json", "block", REASON),
    ];
  },
};
