import { EVENTS } from "../../client/events.ts";
import type { Rule } from "../rule.ts";
import { enclosing, type Print, runsBefore } from "../script/facts.ts";

export const blockReasonOnStdout: Rule = {
  name: "block-reason-on-stdout",
  severity: "warning",
  summary: "A hook that exits 2 and prints its reason on stdout.",
  *hook({ event, programs }) {
    if (!EVENTS[event].block) return;
    for (const { exits, prints, place, stdout } of programs) {
      if (stdout !== "stdout") continue;
      const reported = new Set<Print>();
      for (const exit of exits.filter(({ code }) => code === 2)) {
        const earlier = prints.filter(
          (print) => print.at <= exit.at && [...enclosing(print.block)].includes(exit.block),
        );
        const own = earlier.filter(({ block }) => block === exit.block);
        // A reason may be printed in a loop above the exit, or by a helper.
        const candidates = own.length > 0 ? earlier : prints;
        const isHeard = ({ stream, form }: Print) => stream === "stderr" || form === "json";
        if (candidates.some(isHeard) || prints.some((print) => isHeard(print) && runsBefore(print, exit)))
          continue;
        const reason = (own.length > 0 ? own : candidates).findLast(
          ({ form, objects }) =>
            form === "text" ||
            (own.length > 0 && objects.length === 0 && !prints.some(({ form }) => form === "json")),
        );
        if (!reason || reported.has(reason)) continue;
        reported.add(reason);
        yield {
          ...place(reason.at),
          message:
            "The hook blocks with exit 2 but prints its reason on stdout. Only stderr reaches Claude, so it is blocked without learning why.",
          fix: "Print the reason on stderr: `>&2`, `file=sys.stderr` or `console.error`.",
        };
      }
    }
  },
};
