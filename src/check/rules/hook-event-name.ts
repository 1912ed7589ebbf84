import type { HookEvent } from "../../client/events.ts";
import { specificFields } from "../../client/verdict-output.ts";
import { quoted } from "../../core/wording.ts";
import { eventsOf } from "../../inspect/guards.ts";
import type { Step } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { isKnownAnswer } from "../../inspect/script/printed.ts";
import { Simulation, simulating } from "../../inspect/script/simulate.ts";
import { type Entry, isOperation, possible, stringOf, type Value } from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";
import { testsOf } from "../trial-calls.ts";

const OUTCOME = "The whole answer fails validation, so its decision or context is lost.";

/** Each `hookSpecificOutput` that a program may print on one event. A script may hold code for others too. */
function wrappersOn(event: HookEvent, program: RunningProgram): Entry[] {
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

export const hookEventName: Rule = {
  name: "hook-event-name",
  severity: "error",
  summary:
    "A `hookSpecificOutput` with no `hookEventName`, with another event's, or on an event that takes none.",
  *hook(hook, repo) {
    const { event } = hook;
    const events = eventsOf(hook, repo);
    for (const program of hook.programs) {
      const { place, isHelper } = program;
      const wrappers = (!isHelper && simulating(program, () => wrappersOn(event, program))) || [];
      const [first] = wrappers;
      if (first && !events.some((one) => specificFields(one).length > 0)) {
        yield {
          ...place(first.at),
          message: `${event} takes no \`hookSpecificOutput\`, whatever its \`hookEventName\`. ${OUTCOME}`,
          fix: event.endsWith("Compact")
            ? "To give Claude context after a compaction, print it from a SessionStart hook with the matcher `compact`."
            : "Remove it. For a message to the user, print `systemMessage`.",
        };
        continue;
      }
      for (const { object, at } of wrappers) {
        if (
          !object ||
          object.open ||
          object.entries.size === 0 ||
          object.entries.has("hookEventName") ||
          specificFields(event).length === 0
        )
          continue;
        yield {
          ...place(at),
          message: `\`hookSpecificOutput\` has no \`hookEventName\`. ${OUTCOME}`,
          fix: `Add \`"hookEventName": "${event}"\` to it.`,
        };
      }
      const names = wrappers.flatMap(({ object }) => object?.entries.get("hookEventName") ?? []);
      const mayFit = (name?: string) => name === undefined || events.some((one) => one === name);
      const [name] = names;
      const isOtherField = (value: Value) =>
        value.kind === "field" && value.path.join() !== "hook_event_name";
      const copied = names.find(({ value }) => isOtherField(value));
      if (copied)
        yield {
          ...place(copied.at),
          message: `\`hookEventName\` is copied from a field that is not the event's name. ${OUTCOME}`,
          fix: `Write \`${event}\`, or copy \`hook_event_name\`.`,
        };
      if (
        !name ||
        (names.some(({ value }) => possible(value).map(stringOf).some(mayFit)) &&
          names.some(({ string }) => mayFit(string)))
      )
        continue;
      yield {
        ...place(name.at),
        message: `\`hookEventName\` is ${quoted(name.string ?? "another event's")}, but the hook is wired to ${event}. ${OUTCOME}`,
        fix: `Write \`${event}\`, or wire the hook to the event that it names.`,
      };
    }
  },
};
