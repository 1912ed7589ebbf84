import type { HookEvent } from "../client/events.ts";
import type { Step } from "../inspect/script/facts.ts";
import type { RunningProgram } from "../inspect/script/follow.ts";
import { isKnownAnswer } from "../inspect/script/printed.ts";
import { Simulation, simulating } from "../inspect/script/simulate.ts";
import { type Entry, isOperation } from "../inspect/script/values.ts";
import { testsOf } from "./trial-calls.ts";

function reachedOn(event: HookEvent, program: RunningProgram): Entry[] {
  const run = new Simulation({ event });
  const isReached = ({ path, order }: Step) =>
    run.takes(path) !== false && !program.exits.some((exit) => exit.order < order && run.takes(exit.path));
  const said = program.prints.filter(
    (print) => print.stream === "stdout" && print.form !== "text" && isReached(print),
  );
  // Where every answer is known, any other object is only a step on the way to one.
  const isKnown = said.length > 0 && !program.isPartial && said.every(isKnownAnswer);
  const objects =
    isKnown || testsOf(program, "hook_event_name").length > 0
      ? said
          .flatMap(({ value }) => run.choices(value))
          .flatMap((json) =>
            isOperation(json, "json") ? json.args.flatMap((one) => run.choices(one)) : json,
          )
      : program.objects;
  return [...new Set(objects)]
    .flatMap((one) => (one.kind === "object" && one.entries.get("hookSpecificOutput")) || [])
    .filter(({ value }) => run.choices(value).some(({ kind }) => kind !== "literal"));
}

/** Each `hookSpecificOutput` that a program may print on one event. A script may hold code for others too. */
export const specificOutputsOn = (event: HookEvent, program: RunningProgram): Entry[] =>
  simulating(program, () => reachedOn(event, program)) ?? [];
