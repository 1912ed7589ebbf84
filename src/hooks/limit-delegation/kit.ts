import { GUARD, type KitHook, listOf } from "../shared/kit-hook.ts";
import { DELEGATION_POLICY } from "./policy.ts";

const starts = (agent: string) => ({ tool: "Agent", input: { subagent_type: agent } });

export const limitDelegation: KitHook = {
  ...GUARD,
  matcher: "Agent",
  summary: "limits which agents can be started",
  fields: DELEGATION_POLICY,
  judge: () =>
    import("./judge.ts").then(({ judgeDelegation, loosening }) => ({ decide: judgeDelegation, loosening })),
  policy: () => ({ allow: [] }),
  cases(policy) {
    const allow = listOf(policy, "allow");
    const others = ["general-purpose", "not-on-the-list"].filter((agent) => !allow.includes(agent));
    return [
      ...allow.map((agent) => ({ ...starts(agent), expect: "pass" })),
      ...others.map((agent) => ({ ...starts(agent), expect: "block", exit: 2, reason: "limit-delegation:" })),
    ];
  },
};
