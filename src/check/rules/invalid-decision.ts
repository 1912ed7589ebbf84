import { EVENTS, type HookEvent } from "../../client/events.ts";
import { listInWords, quoted } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { answerEntry, answers, eventsOf } from "../../inspect/guards.ts";
import type { Print, Step } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { possibleAt, simulating } from "../../inspect/script/simulate.ts";
import {
  isBoolean,
  isOperation,
  type ObjectValue,
  optionsOf,
  possible,
  stringOf,
  taken,
  type Value,
} from "../../inspect/script/values.ts";
import type { Flaw, Rule } from "../rule.ts";

const VALUES = {
  permissionDecision: ["allow", "deny", "ask", "defer"],
  decision: ["approve", "block"],
  behavior: ["allow", "deny"],
};
const VOIDED = "One bad field voids the whole answer, so nothing is blocked.";
const UNREADABLE = {
  raw: "is printed as an object, which does not come out as JSON",
  twice: "is turned into JSON twice, which makes it a string",
  malformed: "is written by hand and is not valid JSON",
  wrapped: "is printed inside other text",
};
/** How other tools' hooks say no. */
const FOREIGN =
  /^((action|status|result|permission|verdict):(block(ed)?|den(y|ied)|reject(ed)?)|(block(ed)?|deny):true|(allow(ed)?|approved?):false)$/i;

/** A decision as it comes out, if that is known. */
function wordOf(value: Value, _: number, choices: Value[]): string | undefined {
  // Only a literal with a place was written by the script.
  if (value.kind === "literal")
    return stringOf(value) ?? (value.value === null || value.at === 0 ? undefined : String(value.value));
  if (isOperation(value, "upper"))
    return (value.args.flatMap(possible).map(stringOf).find(Boolean) ?? "deny").toUpperCase();
  // Among several choices, a test of its type may rule it out.
  return choices.length === 1 && value.kind === "operation" && isBoolean(value) ? "true" : undefined;
}

function* flawsOf(
  answer: ObjectValue,
  choicesOf: (value: Value) => Value[],
  { event }: CheckedHook,
  events: HookEvent[],
): Iterable<Flaw & { at: number }> {
  const right =
    event === "PreToolUse"
      ? '`"permissionDecision": "deny"` in `hookSpecificOutput`'
      : '`"decision": "block"`';
  const inner = answer.entries.get("hookSpecificOutput")?.object?.entries;
  const [permission, decision] = [inner?.get("permissionDecision"), answer.entries.get("decision")];
  for (const [key, entry] of [
    ["permissionDecision", permission],
    ["decision", decision],
    [
      "behavior",
      event === "PermissionRequest" ? inner?.get("decision")?.object?.entries.get("behavior") : undefined,
    ],
  ] as const) {
    const wrong =
      entry &&
      choicesOf(entry.value)
        .map(wordOf)
        .find((word) => word && !VALUES[key].includes(word));
    const value = wrong ?? entry?.string ?? entry?.atom;
    if (!entry || value === undefined || VALUES[key].includes(value)) continue;
    const isHarmless = /^(allow|continue|pass|null|none)$/i.test(value) && key === "decision";
    const outcome = isHarmless ? "The whole answer is discarded with a hook error." : VOIDED;
    yield {
      at: entry.at,
      severity: isHarmless ? "warning" : "error",
      message: `\`${key}\` cannot be ${quoted(value)}. ${outcome}`,
      fix: `Use ${listInWords(VALUES[key].map(quoted), "or")}.`,
    };
  }
  if (
    permission?.string === "deny" &&
    !events.includes("PreToolUse") &&
    !decision &&
    event !== "PreSkillShellCommand"
  ) {
    const fix =
      event === "PermissionRequest"
        ? 'Write `"decision": {"behavior": "deny"}` there.'
        : `Use ${right}, or wire the hook to PreToolUse.`;
    yield {
      at: permission.at,
      message: `\`permissionDecision\` belongs to PreToolUse, and blocks nothing on ${event}.`,
      fix,
    };
  }
  for (const key of ["permissionDecisionReason", "reason"]) {
    const entry = answerEntry(answer, key);
    const isList = entry && possible(entry.value).every(({ kind }) => kind === "list");
    if ((entry?.atom || isList) && (permission || decision))
      yield {
        at: entry.at,
        message: `\`${key}\` must be text, but is ${entry.atom ?? "a list"}. ${VOIDED}`,
        fix: "Give it a string, or leave it out.",
      };
  }
  const goOn = answer.entries.get("continue");
  if (goOn?.string !== undefined)
    yield {
      at: goOn.at,
      message: `\`continue\` must be true or false, but is the text ${quoted(goOn.string)}. ${VOIDED}`,
      fix: "Remove the quotes.",
    };
  if (inner || decision || answer.entries.has("permissionDecision")) return;
  if (event === "PreToolUse" && /^false$/i.test(goOn?.atom ?? "")) {
    yield {
      at: goOn?.at ?? 0,
      message: "`continue: false` does not stop the call: it runs, and only then does the turn end.",
      fix: `Add ${right}.`,
    };
  }
  for (const [key, { string, atom, at }] of answer.entries) {
    if (FOREIGN.test(`${key}:${string ?? atom}`))
      yield {
        at,
        message: `${quoted(key)} means nothing to Claude Code, so this answer blocks nothing.`,
        fix: `Use ${right}.`,
      };
  }
}

/** Of several verdicts that a script builds, it may print only some. */
function printable(print: Print, program: RunningProgram): ObjectValue[] {
  const [choice] = isOperation(print.value, "json") ? print.value.args : [];
  const left = choice?.kind === "either" && simulating(program, () => possibleAt(choice, print, program));
  return left ? print.objects.filter((object) => left.includes(object)) : print.objects;
}

/** The print, under the conditions that choose this answer from among several. */
function stepOf(answer: ObjectValue, print: Print): Step {
  const [own, other] = optionsOf(print.value)
    .flatMap(({ value, path }) =>
      isOperation(value, "json") ? value.args.flatMap(optionsOf).map((inner) => ({ path, ...inner })) : [],
    )
    .filter(({ value }) => value === answer);
  return own?.path && !other
    ? { ...print, path: { ...print.path, parent: print.path, test: taken(own.path) } }
    : print;
}

export const invalidDecision: Rule = {
  name: "invalid-decision",
  severity: "error",
  summary: "A JSON answer whose value Claude Code refuses, or does not take for a block.",
  *hook(hook, repo) {
    if (!EVENTS[hook.event].block) return;
    for (const program of hook.programs) {
      const { prints, exits, place } = program;
      // Exit 2 blocks whatever was printed.
      const isBackedByExit = (print: Print) =>
        exits.some((exit) => exit.code === 2 && exit.block === print.block && exit.order > print.order);
      for (const print of prints.filter(({ objects, flaw }) => objects.length > 0 || flaw)) {
        if (isBackedByExit(print) || program.isHelper) continue;
        if (print.stream === "stdout" && print.flaw) {
          const encoder =
            { python: "json.dumps", shell: "jq -n" }[program.language as string] ?? "JSON.stringify";
          yield {
            ...place(print.at),
            message: `The decision ${UNREADABLE[print.flaw]}, so it is lost.`,
            fix: `Print it through one \`${encoder}\`, with nothing around it.`,
          };
        } else if (print.stream === "stdout") {
          for (const { at, ...flaw } of printable(print, program).flatMap((answer) => [
            ...flawsOf(
              answer,
              (value) =>
                value.kind === "either"
                  ? (simulating(program, () => possibleAt(value, stepOf(answer, print), program)) ?? [])
                  : [value],
              hook,
              eventsOf(hook, repo),
            ),
          ]))
            yield { ...place(at), ...flaw };
        } else if (
          answers(program).length === 0 &&
          exits.every(({ code }) => code === 0 || code === 1) &&
          print.objects.some(
            (answer) =>
              answerEntry(answer, "permissionDecision") || answer.entries.get("decision")?.string === "block",
          )
        ) {
          yield {
            ...place(print.at),
            message:
              "The JSON answer is printed on stderr, where Claude Code does not look for one, so nothing is blocked.",
            fix: "Print it on stdout.",
          };
        }
      }
    }
  },
};
