import { decisionsOf } from "../../inspect/guards.ts";
import { enclosing, isInside } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { outcomeOf, Simulation, simulating } from "../../inspect/script/simulate.ts";
import { samplesFor } from "../../inspect/script/test-samples.ts";
import {
  type Block,
  fieldsIn,
  holdsInput,
  optionsOf,
  STOP_FLAG_NAME,
  type Value,
} from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";
import { specificOutputsOn } from "../specific-outputs.ts";
import { testsOf } from "../trial-calls.ts";

const LIMIT_NAME =
  /attempt|retr(y|ies)|tries|max_?(blocks|runs|iter|loops)|count|marker|sentinel|stamp|flag|state|already|seen|once|previous/i;

/** A script that keeps its own count in a file, or leaves itself a marker, also ends. */
const keepsCount = ({ files, words }: RunningProgram) =>
  files.marks || (files.reads && files.keeps && LIMIT_NAME.test(words));

const testsFlag = ({ tests }: RunningProgram) =>
  tests
    .slice(0, 100)
    .some((test) => fieldsIn(test).includes("stop_hook_active") || test.args.some(isChosenByFlag));

const isChosenByFlag = (value: Value) =>
  optionsOf(value).some(({ path }) => path && fieldsIn(path.test).includes("stop_hook_active"));

/** Whether a search of the input's text tells a first stop from a later one. */
function searchesFlag(program: RunningProgram): boolean {
  const holds = (test: Value, stop_hook_active: boolean) =>
    new Simulation({ input: { stop_hook_active } }).holds(test);
  const searches = program.tests.slice(0, 100).filter(holdsInput);
  return Boolean(
    simulating(program, () => searches.some((test) => holds(test, true) && holds(test, false) === false)),
  );
}

/** Whether the script names the flag and, as far as can be told, lets it decide something. */
function heedsFlag(program: RunningProgram, programs: number): boolean {
  const { words, shell, inputReads, literals, mayReadStopFlag } = program;
  if (!STOP_FLAG_NAME.test(words)) return false;
  const isRead =
    testsFlag(program) ||
    searchesFlag(program) ||
    inputReads.some(({ path }) => path[0] === "stop_hook_active");
  // A field of a class may bear its name, and never be filled.
  const mayBeRead = shell || mayReadStopFlag || literals.some(({ text }) => STOP_FLAG_NAME.test(text));
  if (programs > 2 || program.isPartial || (!isRead && mayBeRead)) return true;
  return simulating(program, () => isChangedByFlag(program)) ?? true;
}

/** Whether the flag rules out a step that may refuse, or goes into a condition that cannot be worked out. */
function isChangedByFlag(program: RunningProgram): boolean {
  // It may act for one agent only.
  const [agent_type = null] = testsOf(program, "agent_type").slice(0, 1).flatMap(samplesFor);
  const stop = (stop_hook_active: boolean) => ({ input: { agent_type, stop_hook_active } });
  const [first, again] = [stop(false), stop(true)];
  const { refusals } = outcomeOf(program, again);
  if (refusals.length === 0) return true;
  const run = new Simulation(again);
  const isInDoubt = ({ test }: Block) => !isSettled(test, run);
  if ([...program.exits, ...program.prints].some(({ path }) => [...enclosing(path)].some(isInDoubt)))
    return true;
  return outcomeOf(program, first).refusals.some((step) => !refusals.includes(step));
}

/** In `flag and other`, the doubt may all be the other's. */
function isSettled(test: Value, run: Simulation): boolean {
  if (run.holds(test) !== undefined || !fieldsIn(test).includes("stop_hook_active")) return true;
  const isLogic = test.kind === "operation" && /^(and|or|not|status)$/.test(test.operator);
  return isLogic && test.args.every((arg) => isSettled(arg, run));
}

export const stopHookLoop: Rule = {
  name: "stop-hook-loop",
  severity: "warning",
  summary: "A Stop hook that blocks without checking `stop_hook_active`.",
  *hook({ event, programs, handler }) {
    if ((event !== "Stop" && event !== "SubagentStop") || (handler.type === "command" && handler.async))
      return;
    // Code that only fetches the flag for a shell has been followed into that shell's tests.
    const deciding = programs.some((one) => one.shell && testsFlag(one))
      ? programs.filter((one) => one.shell || !one.isHelper)
      : programs;
    if (programs.some(keepsCount) || deciding.some((program) => heedsFlag(program, deciding.length))) return;
    for (const program of programs) {
      const { exits, place, status, commands } = program;
      // A check that is run as a process fails by throwing, so there the handler is the verdict.
      const exit = exits.find(
        (one) => one.code === 2 && (commands.length > 0 || !isInside(one, "error-handler")),
      );
      const at =
        (status === "lost" ? undefined : exit?.at) ??
        decisionsOf(program).find(({ word }) => word === "block")?.at ??
        // Context sends Claude back to work too.
        specificOutputsOn(event, program)
          .map(({ object }) => object?.entries.get("additionalContext"))
          .find(Boolean)?.at;
      if (at === undefined) continue;
      yield {
        ...place(at),
        message: `This ${event} hook blocks without checking \`stop_hook_active\`. A turn that cannot satisfy it loops, until Claude Code overrules the hook on its ninth run.`,
        fix: "Exit 0 when `stop_hook_active` is true in the input.",
      };
      return;
    }
  },
};
