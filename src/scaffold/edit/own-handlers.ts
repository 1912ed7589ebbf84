import { isOurHandler } from "../../client/handlers.ts";
import { commandHandlers } from "../../client/hook-groups.ts";
import type { HookHandler } from "../../client/hook-handler.ts";
import { readWiring } from "../../client/wiring.ts";
import { isRecord } from "../../core/record.ts";

export function isCurrent(handler: unknown): boolean {
  return isRecord(handler) && isOurHandler(handler as unknown as HookHandler);
}

/** Our handlers in the value of a `hooks` key. `format1` is set for one that format 1 wrote. */
export function ownHandlers(hooks: unknown) {
  return commandHandlers(hooks).flatMap(({ handler, ...rest }) => {
    const format1 = readWiring(rest.command);
    return format1 || isCurrent(handler) ? [{ ...rest, format1 }] : [];
  });
}

export type OwnHandler = ReturnType<typeof ownHandlers>[number];
