import type { Checkout } from "../../core/checkout.ts";
import type { Call } from "../runtime/payload.ts";
import { commandLineOf } from "./command-line.ts";
import { whyLineLoosens } from "./line-loosening.ts";
import { whyWriteLoosens } from "./loosening.ts";

/** Why a call to the shell or a file tool could loosen the guards, if it could. */
export function whyCallLoosens(call: Call, checkout: Checkout): string | undefined {
  const line = commandLineOf(call, checkout);
  return line ? whyLineLoosens(line, call.agent) : whyWriteLoosens(call, checkout);
}
