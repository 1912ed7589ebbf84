import { EVENTS } from "../../client/events.ts";
import { checkIn } from "../../inspect/script/checkers.ts";
import { type Exit, encloses, type Print, runsBefore } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { Simulation, simulating } from "../../inspect/script/simulate.ts";
import type { Rule } from "../rule.ts";

/** JSON such as `{"error": "..."}`, in which Claude Code finds no reason. */
const isOwnJson = ({ objects }: Print) =>
  objects.length > 0 &&
  objects.every(
    ({ entries, open }) =>
      !open && ![...entries.keys()].some((key) => /decision|hookSpecific|reason/i.test(key)),
  );
const isHeard = (print: Print) => print.stream === "stderr" || (print.form === "json" && !isOwnJson(print));

/** What is printed as the reason for an exit, if none of it reaches Claude. */
function unheardReason(exit: Exit, program: RunningProgram): Print | undefined {
  const { prints, exits } = program;
  const ending = new Set(exits.map(({ block }) => block));
  // What an error's handler says is the reason only for the script's own failure.
  const usual = new Simulation({});
  const said =
    usual.takes(exit.path) === false ? prints : prints.filter(({ path }) => usual.takes(path) !== false);
  // A branch that ends the script by itself says nothing about this exit.
  const mayRun = said.filter(
    ({ block, order }) =>
      order < exit.order && (encloses(block, exit.block) || encloses(block, exit.path) || !ending.has(block)),
  );

  const near = mayRun.filter(({ block }) => encloses(exit.block, block));
  // With nothing beside the exit, the reason may come from a loop above it.
  if (near.length === 0)
    return mayRun.some(isHeard)
      ? undefined
      : mayRun.findLast(({ form, value }) => form === "text" || checkIn(value, program));
  // A fixed line that every run prints is a log, and not this exit's reason.
  const isLog = ({ form, block }: Print) => form === "text" && block.kind === "top";
  if (
    near.some(isHeard) ||
    prints.some((print) => isHeard(print) && runsBefore(print, exit) && !isLog(print))
  )
    return undefined;
  return near.at(-1);
}

export const blockReasonOnStdout: Rule = {
  name: "block-reason-on-stdout",
  severity: "warning",
  summary: "A hook that exits 2 and prints its reason on stdout.",
  *hook({ event, programs }) {
    if (!EVENTS[event].block) return;
    for (const program of programs.filter(({ stdout }) => stdout === "stdout")) {
      const refusals = program.prints.some(({ stream }) => stream === "stdout")
        ? program.exits.filter(({ code }) => code === 2)
        : [];
      const reasons =
        refusals[0] &&
        simulating(program, () => refusals.flatMap((exit) => unheardReason(exit, program) ?? []));
      for (const { at } of new Set(reasons)) {
        yield {
          ...program.place(at),
          message:
            "The hook blocks with exit 2 but prints its reason on stdout. Only stderr reaches Claude, so it is blocked without learning why.",
          fix: "Print the reason on stderr: `>&2`, `file=sys.stderr` or `console.error`.",
        };
      }
    }
  },
};
