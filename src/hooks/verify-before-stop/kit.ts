import type { KitHook } from "../shared/kit-hook.ts";
import { VERIFY_POLICY } from "./policy.ts";

export const verifyBeforeStop: KitHook = {
  event: "Stop",
  timeout: 600,
  guard: false,
  summary: "sends the agent back while the tests fail",
  fields: VERIFY_POLICY,
  policy: ({ testsForHooks }) => ({ commands: testsForHooks, maxAttempts: 3 }),
  // None of these may run the user's tests.
  cases: () => [
    {
      name: "a stop that another hook sent back is let through",
      payload: { stop_hook_active: true, session_id: "never-sent-back" },
      fires: "verify-before-stop",
      expect: "pass",
    },
    {
      name: "a bad payload is reported",
      payload: { stop_hook_active: null },
      expect: "block",
      reason: "stop_hook_active",
    },
  ],
};
