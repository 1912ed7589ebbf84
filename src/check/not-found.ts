import type { CheckedHook } from "../inspect/checked-hook.ts";
import type { Script } from "../inspect/script/follow.ts";

/** What comes of a hook whose script is not found. */
export function whenNotFound(
  { wiring, handler }: CheckedHook,
  { interpreter = "", status, isEntry = true }: Partial<Script> = {},
): string {
  const exitsTwo = /^(python|uv$|sh$|dash$)/.test(interpreter);
  if (
    status === "lost" ||
    !(exitsTwo || wiring?.guard || status === "blocks" || handler.onFailure === "block")
  ) {
    return `${isEntry ? "The hook fails" : "That step fails"}, and what it should check goes ahead unchecked.`;
  }
  return `${exitsTwo ? `${interpreter} exits 2 for a missing file` : "The hook fails closed"}, so ${isEntry ? "everything that it matches is blocked" : "the call may be blocked"}.`;
}
