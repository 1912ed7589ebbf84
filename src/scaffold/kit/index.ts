import { UsageError } from "../../errors.ts";
import { didYouMean } from "../../nearest.ts";
import { blockDestructive } from "./block-destructive.ts";
import { formatOnEdit } from "./format-on-edit.ts";
import type { KitHook } from "./kit-hook.ts";
import { limitDelegation } from "./limit-delegation.ts";
import { protectSecrets } from "./protect-secrets.ts";
import { readonlyShell } from "./readonly-shell.ts";
import { validateReadonlyQuery } from "./validate-readonly-query.ts";
import { verifyBeforeStop } from "./verify-before-stop.ts";
import { writeScope } from "./write-scope.ts";

export const KIT = new Map<string, KitHook>([
  ["readonly-shell", readonlyShell],
  ["validate-readonly-query", validateReadonlyQuery],
  ["write-scope", writeScope],
  ["block-destructive", blockDestructive],
  ["limit-delegation", limitDelegation],
  ["protect-secrets", protectSecrets],
  ["format-on-edit", formatOnEdit],
  ["verify-before-stop", verifyBeforeStop],
]);

export function kitHook(name: string): KitHook {
  const hook = KIT.get(name);
  if (hook) return hook;
  const message = `The kit has no hook named "${name}".${didYouMean(name, KIT.keys())}`;
  throw new UsageError(
    "unknown-hook",
    message,
    "create-agent catalog lists them; hook --new starts one of your own.",
  );
}
