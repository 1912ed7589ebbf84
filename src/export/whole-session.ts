// For targets that have no tool list, where an agent gets all that the session has. An original with a
// free shell and free edits could already do all of that, unless it was refused something by name.
import { toolKind } from "../client/tools.ts";
import type { Original } from "./original.ts";
import { isFree } from "./tool-list.ts";

/** In words, those of the tools that `count` which the original is denied or may use only in part. */
export function freeUseOf(original: Original, counts = (_tool: string) => true): string[] {
  const { denied, tools, delegates } = original;
  const limited = [...tools.keys()].filter(
    (tool) => !isFree(original, tool) || (tool === "Agent" && delegates),
  );
  const gained = [...new Set([...denied, ...limited])].filter((tool) => toolKind(tool) && counts(tool));
  return gained.length > 0 ? [`free use of ${gained.join(", ")}`] : [];
}

export function canEdit(original: Original): boolean {
  const editors = ["Write", "Edit"];
  const isLimited = freeUseOf(original, (tool) => editors.includes(tool)).length > 0;
  return !isLimited && editors.some((tool) => original.tools.has(tool));
}
