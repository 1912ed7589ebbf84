import { assertCall } from "./harness/cases/faults.ts";
import { dispatch } from "./harness/dispatch.ts";
import { withHarness } from "./harness/harness.ts";
import type { Call, CallResult, HarnessOptions } from "./harness/types.ts";

export type { HookEvent } from "./client/events.ts";
export type { Outcome } from "./client/verdict.ts";
export { runSuite } from "./harness/suite.ts";
export type * from "./harness/types.ts";

/**
 * Sends one call to a project's hooks as Claude Code would, and judges their answers as it would.
 * Text is short for `{ command }`. The call itself is never made.
 */
export async function tryCall(call: Call | string, options: HarnessOptions = {}): Promise<CallResult> {
  const full = typeof call === "string" ? { command: call } : call;
  assertCall(full);
  return withHarness(options, (harness) => dispatch(harness, full));
}
