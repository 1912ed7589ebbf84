import { looseName } from "../../client/agent-names.ts";
import type { Checkout } from "../../core/checkout.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { type Call, optionalString } from "../runtime/payload.ts";
import { isAgentName } from "./known-names.ts";
import type { DelegationPolicy } from "./policy.ts";

const DEFAULT_AGENT = "general-purpose";

export function judgeDelegation(
  call: Call,
  { allow }: DelegationPolicy,
  checkout: Checkout,
): string | undefined {
  if (call.tool && !/^(agent|task)$/i.test(call.tool)) return undefined;
  if (Object.keys(call.input).length === 0) throw new Refusal("the payload has no tool_input");
  const asked = optionalString(call.input, "subagent_type");
  const name = asked ?? DEFAULT_AGENT;
  if (allow.includes(name)) return undefined;
  if (allow.some((allowed) => looseName(allowed) === looseName(name)) && !isAgentName(name, checkout))
    return undefined;

  const what = asked === undefined ? `With no subagent_type the client starts ${name}, which` : quote(name);
  const instead = allow.length
    ? `Set subagent_type to one of: ${allow.join(", ")}.`
    : "It may start none, so do the work yourself or report back.";
  return `${what} is not an agent that this one may start. ${instead}`;
}

export const loosening = async () => (await import("../shared/call-loosening.ts")).whyCallLoosens;
