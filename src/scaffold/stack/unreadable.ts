import { posix } from "node:path";
import { UserError } from "../../core/errors.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import type { Item } from "../items/item.ts";
import type { Stack } from "./detect.ts";
import { listOf } from "./formats.ts";

/** The list in each hook's policy that is filled in from the stack. */
const FITTED_LISTS: Record<string, string> = {
  "readonly-shell.cjs": "allow",
  "verify-before-stop.cjs": "commands",
  "format-on-edit.cjs": "formatters",
};

/** What the stack gave an item, and the user did not. */
function fittedEntries({ hooks, answers }: Item): string[] {
  const given = JSON.stringify(answers);
  const entries = hooks.flatMap(({ script, policy }) => listOf(policy?.[FITTED_LISTS[script] ?? ""]));
  return entries.map((entry) => JSON.stringify(entry)).filter((entry) => !given.includes(entry));
}

function isAnyLost(stack: Stack, items: Item[]): boolean {
  const recorded = items.flatMap(fittedEntries);
  if (recorded.length === 0) return false;
  const today = [...Object.values(stack.patterns), stack.testsForHooks, stack.formatters].flat();
  const kept = new Set(today.map((entry) => JSON.stringify(entry)));
  return recorded.some((entry) => !kept.has(entry));
}

/**
 * What an unreadable manifest gave would look withdrawn, and the next merge would forget the user's own
 * removals with it. One that gave nothing, such as a generator's template, stops nothing.
 */
export function refuseLoss(stack: Stack, items: Item[]): void {
  const isLost = isAnyLost(stack, items);
  const texts = items.flatMap(({ files }) => files.map(({ text }) => text));
  const isInUse = (folder: string) =>
    texts.some(
      (text) =>
        folder === "." || text.includes(`cd ${shellQuote(folder)} `) || text.includes(` in ${folder}`),
    );
  const [path, why] = [...stack.unreadable].find(([file]) => isLost || isInUse(posix.dirname(file))) ?? [];
  if (path === undefined) return;
  throw new UserError(
    "unreadable-manifest",
    `${path} ${why}, and your agents and policies would lose the commands that come from it.`,
    `Nothing was written. Correct it or, if it is meant to be so, run create-agent stack --ignore ${shellQuote(path)}.`,
  );
}
