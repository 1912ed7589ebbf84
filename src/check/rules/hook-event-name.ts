import { specificFields } from "../../client/verdict-output.ts";
import { quoted } from "../../core/wording.ts";
import { eventsOf } from "../../inspect/guards.ts";
import { possible, stringOf, type Value } from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";
import { specificOutputsOn } from "../specific-outputs.ts";

const OUTCOME = "The whole answer fails validation, so its decision or context is lost.";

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
      const wrappers = isHelper ? [] : specificOutputsOn(event, program);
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
