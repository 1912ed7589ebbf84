import { expect } from "vitest";
import { describeHook, explain, misses } from "./harness/expectations.ts";
import type { CallResult, Expectations } from "./harness/types.ts";

export interface HookMatchers<R = unknown> {
  /** `reason` is text that the reason holds. */
  toBlock(reason?: string): R;
  toAsk(reason?: string): R;
  toAllow(): R;
  /** No hook objects, and none failed. */
  toPass(): R;
  /** Any hook fires, or the one with this name. */
  toFire(hook?: string): R;
  /** Takes the same checks as a case file. */
  toMeet(expectations: Expectations): R;
}

declare module "vitest" {
  // biome-ignore lint/suspicious/noExplicitAny: it must repeat vitest's own declaration
  interface Matchers<T = any> extends HookMatchers<T> {}
}

/** These throw, so that `.not` cannot turn a call that was never judged into a pass. */
function assertJudged(result: CallResult, wanted: Expectations): void {
  if (!Array.isArray(result?.hooks)) throw new TypeError("Expected the result of `await tryCall(...)`.");
  if (result.agentFault) throw new Error(result.agentFault);
  const skipped = result.hooks.find(({ status }) => status === "skipped");
  if (skipped && wanted.expect && result.outcome !== "block") throw new Error(describeHook(skipped));
}

function toMeet(result: CallResult, wanted: Expectations) {
  assertJudged(result, wanted);
  const missed = misses(wanted, result);
  const headline = missed.length > 0 ? missed : [`did not expect ${JSON.stringify(wanted)}`];
  return { pass: missed.length === 0, message: () => [...headline, ...explain(result)].join("\n") };
}

/** A hook that crashed has fired, or blocked through `onFailure`, all the same. */
const asItRan = (result: CallResult) => ({
  error: result?.hooks?.some(({ failure }) => failure) || undefined,
});

expect.extend({
  toMeet,
  toBlock: (result: CallResult, reason?: string) =>
    toMeet(result, { expect: "block", reason, ...asItRan(result) }),
  toAsk: (result: CallResult, reason?: string) =>
    toMeet(result, { expect: "ask", reason, ...asItRan(result) }),
  toAllow: (result: CallResult) => toMeet(result, { expect: "allow", ...asItRan(result) }),
  toPass: (result: CallResult) => toMeet(result, { expect: "pass" }),
  toFire: (result: CallResult, hook?: string) => toMeet(result, { fires: hook ?? true, ...asItRan(result) }),
});
