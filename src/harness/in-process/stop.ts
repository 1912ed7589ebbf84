import type { Checkout } from "../../core/checkout.ts";
import { errorMessage } from "../../core/errors.ts";
import { matchRules, rulesOn, type Usable } from "../../hooks/house-rules/judge.ts";
import { kitHook } from "../../hooks/kit.ts";
import type { Call } from "../../hooks/runtime/payload.ts";
import { type EffectsReader, loadEffectsReader } from "../../hooks/shared/effects.ts";
import type { Hold } from "./holds.ts";

/** Strongest first. `check` is a rule that lets the call pass if its `unless` commands succeed. */
export const EFFECTS = ["block", "ask", "check", "warn"] as const;

export interface Stop {
  effect: (typeof EFFECTS)[number];
  hook: string;
  rule?: string;
  reason: string;
  /** The policy or rule. */
  file?: string;
  /** Set for a guard of the kit. */
  hold?: Hold;
}

/** A guard that cannot judge a call blocks it. */
export function failedStop(hold: Hold, error: unknown): Stop {
  return { effect: "block", hook: hold.hook, reason: `${errorMessage(error)}.`, file: hold.file, hold };
}

function stopsByRules(hold: Hold, call: Call, checkout: Checkout, effectsOf: EffectsReader): Stop[] {
  const rules = rulesOn(call, hold.rules ?? []);
  const broken = rules.find(({ fault }) => fault);
  if (broken) throw new Error(`the rule ${broken.name} is broken: ${broken.fault?.message}`);
  if (rules.length === 0) return [];
  return matchRules(call, rules as Usable[], checkout, effectsOf).map(
    ({ name, file, action, reason, pending }) => ({
      effect: pending && action !== "warn" ? "check" : action,
      hook: hold.hook,
      reason,
      hold,
      // A change to the guards themselves is stopped whatever the rules say.
      ...(reason.startsWith(`the rule ${name} `) && { rule: name, file }),
    }),
  );
}

export type StopsOf = (call: Call, checkout: Checkout) => Stop[];

/** Loads the hook's own code, and gives a function that needs no more waiting. */
export async function loadHold(hold: Hold): Promise<StopsOf> {
  const { hook, file, rules, policy = {}, fault, onlyWatches } = hold;
  if (rules) {
    const effectsOf = await loadEffectsReader();
    return (call, checkout) => stopsByRules(hold, call, checkout, effectsOf);
  }
  const judge = await kitHook(hook).judge?.();
  const whyLoosens = onlyWatches ? await judge?.loosening?.() : undefined;
  return (call, checkout) => {
    const reason = fault ?? (whyLoosens ? whyLoosens(call, checkout) : judge?.decide(call, policy, checkout));
    return reason ? [{ effect: "block", hook, reason, file, hold }] : [];
  };
}
