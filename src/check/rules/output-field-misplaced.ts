import { specificFields } from "../../client/verdict-output.ts";
import { quoted, respelt } from "../../core/wording.ts";
import { answers } from "../../inspect/guards.ts";

import type { Rule } from "../rule.ts";

const NESTED = ["permissionDecision", "additionalContext", "updatedInput"];
/** An object with one of these is meant as `hookSpecificOutput`, whatever it is called. */
const WRAPPED = ["permissionDecision", "hookEventName"];
const KEYS = [...NESTED, "hookSpecificOutput", "hookEventName"];

export const outputFieldMisplaced: Rule = {
  name: "output-field-misplaced",
  severity: "error",
  summary: "A field of the JSON answer that is in the wrong place, or misspelt.",
  *hook({ programs, event }) {
    for (const program of programs.filter(({ isHelper }) => !isHelper)) {
      const { objects, place, words } = program;
      const printed = answers(program);
      // An answer that a library prints is still wrong if the wrapper is nowhere.
      const suspects =
        words.includes("hookSpecificOutput") || printed.length > 0
          ? printed
          : objects.filter(({ entries }) => entries.has("permissionDecision") && program.prints.length > 0);
      for (const { entries } of suspects) {
        const inner = entries.get("hookSpecificOutput")?.object?.entries;
        const key = NESTED.find((name) => entries.has(name) && !inner?.has(name));
        if (key && !/^(block|approve)$/.test(entries.get("decision")?.string ?? "")) {
          yield {
            ...place(entries.get(key)?.at ?? 0),
            message: `\`${key}\` is at the top level of the answer, outside \`hookSpecificOutput\`, so Claude Code ignores it${key === "permissionDecision" ? " and the call goes ahead" : ""}.`,
            fix: specificFields(event).includes(key)
              ? `Print {"hookSpecificOutput": {"hookEventName": "${event}", "${key}": ...}}.`
              : `${event} takes no \`${key}\` there either. Remove it, or move the hook to an event that does, such as ${key === "additionalContext" ? "SessionStart" : "PreToolUse"}.`,
          };
        }
        const decision = inner?.get("decision");
        if (decision?.string && !entries.has("decision") && !inner?.has("permissionDecision")) {
          const right =
            event === "PreToolUse"
              ? "Write `permissionDecision` there."
              : event === "PermissionRequest"
                ? 'Write `"decision": {"behavior": "deny"}`.'
                : "Move it to the top level.";
          yield {
            ...place(decision.at),
            message: `A \`decision\` of ${quoted(decision.string)} inside \`hookSpecificOutput\` decides nothing.`,
            fix: right,
          };
        }
        for (const [name, { at, object }] of [...entries, ...(inner ?? [])]) {
          const isWrapper =
            !inner && !entries.has("decision") && WRAPPED.some((key) => object?.entries.has(key));
          const meant = isWrapper ? "hookSpecificOutput" : respelt(name, KEYS);
          if (!meant || entries.has(meant) || inner?.has(meant) || meant === "hookEventName") continue;
          yield {
            ...place(at),
            message: `Claude Code ignores ${quoted(name)} in the answer, with all that it holds.`,
            fix: `Write \`${meant}\`.`,
          };
        }
      }
    }
  },
};
