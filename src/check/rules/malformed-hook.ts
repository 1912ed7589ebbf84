import { faultsOf, type PlacedFault } from "../faults.ts";
import { editLine } from "../repairs.ts";
import type { Rule } from "../rule.ts";

const SHAPE =
  'Each event takes a list of groups: {"matcher": "Bash", "hooks": [{"type": "command", "command": "..."}]}.';

function fixFor({ fault: { code, path = [] } }: PlacedFault): string {
  const key = path.at(-1);
  if (code === "hooks-not-a-map")
    return `Make \`hooks\` a map from events to their groups, or remove it. ${SHAPE}`;
  if (key === "matcher") return 'Write the `matcher` as one string, such as "Edit|Write".';
  if (key === "hooks")
    return `A handler cannot sit directly under its event: wrap it in a \`hooks\` array. ${SHAPE}`;
  return path.length > 5 ? `Correct \`${key}\` in that handler.` : SHAPE;
}

const repairLine = (line: string) =>
  line
    .replace(/^(\s*"?hooks"?\s*:\s*)\[\s*\]/, "$1{}")
    .replace(/(\btimeout"?\s*:\s*)(["'])([1-9]\d{0,2})\2/, "$1$3");

export const malformedHook: Rule = {
  name: "malformed-hook",
  severity: "error",
  summary: "A `hooks` entry of the wrong shape.",
  *repo(repo) {
    for (const found of faultsOf(repo, "hooks-not-a-map", "malformed-hook")) {
      const isRepairable = found.fault.code === "hooks-not-a-map" || found.fault.path?.at(-1) === "timeout";
      yield { ...found, fix: fixFor(found), repair: isRepairable ? editLine(found, repairLine) : undefined };
    }
  },
};
