import { EVENTS } from "../../client/events.ts";
import { quoted } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { answerEntry, decides } from "../../inspect/guards.ts";
import { printsOnStdout } from "../../inspect/script/checkers.ts";
import {
  type Command,
  encloses,
  enclosing,
  hasConditionsOf,
  type Print,
  runsBefore,
  type Step,
} from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { Simulation, simulating } from "../../inspect/script/simulate.ts";
import {
  type Block,
  holdsInput,
  isBoolean,
  isOperation,
  MAX_OPTIONS,
  type ObjectValue,
  type Operation,
  operation,
  optionsOf,
  partsOf,
  stringOf,
  type Value,
  wordsOf,
} from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";
import { callsOfInterest } from "../trial-calls.ts";

const dependsOn = ({ test }: Block, { argv }: Command) =>
  partsOf(test).find(
    (part): part is Operation => isOperation(part, "run") && part.args.at(-1) === argv.at(-1),
  );

/** A program that prints on the hook's stdout, and the trial calls on which it runs and fails. */
interface Talker {
  command: Command;
  failures: Simulation[];
}

const MAX_TALKERS = 30;

function talkersIn(program: RunningProgram, hook: CheckedHook): Talker[] {
  const commands = program.commands.filter(
    ({ stdout, argv }) => stdout === "stdout" && printsOnStdout(argv, program, Boolean(program.shell)),
  );
  const checks = new Set(commands.filter(({ argv }) => program.checks.has(argv)).slice(0, MAX_TALKERS));
  const calls = checks.size > 0 ? [{ input: {} }, ...callsOfInterest(hook, program)] : [];
  return commands.map((command) => ({
    command,
    failures: (checks.has(command) ? calls : [])
      .map((call) => new Simulation({ ...call, failing: operation("run", command.argv) }))
      .filter((run) => run.takes(command.path)),
  }));
}

/** Whether it has printed by the time that the answer is given. */
function isChatter({ command, failures }: Talker, answer: Print, program: RunningProgram): boolean {
  const mayEndFirst = (run: Simulation) =>
    program.exits.some(
      ({ order, block, path }) =>
        order < answer.order && block.kind !== "error-handler" && run.takes(path) !== false,
    );
  if (!runsBefore(command, answer) && !hasConditionsOf(command, answer))
    return (
      command.order < answer.order && failures.some((run) => run.takes(answer.path) && !mayEndFirst(run))
    );
  const failing = [...enclosing(answer.path)].map((block) => dependsOn(block, command)).find(Boolean);
  const mayFollowFailure = new Simulation({ failing }).takes(answer.path) !== false;
  const verdicts = program.exits.filter(
    ({ order, block }) => order < answer.order && dependsOn(block, command),
  );
  // A check may print nothing when it passes, and another program nothing when it fails.
  if (program.checks.has(command.argv) || wordsOf(command.argv).includes("tsc"))
    return verdicts.length === 0 && mayFollowFailure;
  const endsOnSuccess = ({ block }: Step) =>
    new Simulation({ failing: dependsOn(block, command) }).holds(block.test) === false;
  return (!failing || !mayFollowFailure) && !verdicts.some(endsOnSuccess);
}

/** A test's result, the input, what every call holds, or where jq is. */
const isNeverBlank = (value: Value) =>
  isBoolean(value) ||
  holdsInput(value) ||
  (value.kind === "field" &&
    /^(tool_name|tool_input|file_path|command|prompt|)$/.test(value.path.at(-1) ?? "")) ||
  (isOperation(value, "and") &&
    isOperation(value.args[0], "installed") &&
    stringOf(value.args[0].args[0]) === "jq");

/** Whether a print that is not written out shows something whenever the answer is given, as that of `grep` or `tee` does. */
function showsSomething({ value }: Print, answer: Print): boolean {
  const tests = [...enclosing(answer.path)].map(({ test }) => test);
  const isOn = ({ test }: Block) => tests.includes(test) || isOperation(test, "installed");
  if (new Simulation({}).takes(answer.path) === false) return false;
  const shows = (one: Value): boolean =>
    one.kind === "either"
      ? one.options.some(
          ({ value, path }) => (!path || isOn(path)) && (path?.kind === "branch" || shows(value)),
        )
      : isNeverBlank(one);
  return optionsOf(value).length <= MAX_OPTIONS && shows(value);
}

export const textAroundJson: Rule = {
  name: "text-around-json",
  severity: "error",
  summary: "Other output on stdout beside a JSON answer.",
  *hook(hook) {
    const { block, textIsContext } = EVENTS[hook.event];
    if (!block) return;
    // Where plain text is context too, context that is read as text still arrives.
    const matters = (answer: ObjectValue) =>
      decides(answer) || (!textIsContext && answerEntry(answer, "additionalContext"));
    for (const program of hook.programs) {
      const { prints, exits, place, isHelper } = program;
      let runs: Simulation[] | undefined;
      let talkers: Talker[] | undefined;
      /** Whether some call is known to reach both, and not to end with exit 2. */
      const meet = (text: Step, answer: Step) => {
        runs ??= callsOfInterest(hook, program).map((call) => new Simulation(call));
        const last = Math.max(text.order, answer.order);
        return runs.some(
          (run) =>
            run.takes(text.path) &&
            run.takes(answer.path) &&
            exits.every(({ order, code, path }) => (order > last && code !== 2) || run.takes(path) === false),
        );
      };
      const onStdout = isHelper ? [] : prints.filter(({ stream }) => stream === "stdout");
      /** Whether `last` is sure to be printed once `first` has been. */
      const follows = (first: Step, last: Step) =>
        encloses(last.path, first.path) &&
        !exits.some(
          (exit) => exit.order > first.order && exit.order < last.order && encloses(exit.block, first.block),
        );
      const isBeside = (print: Print, answer: Print) =>
        print.order < answer.order ? runsBefore(print, answer) : follows(answer, print);
      for (const answer of onStdout.filter(({ objects }) => objects.some(matters)).slice(0, 50)) {
        if (
          exits.some(
            (exit) =>
              exit.code === 2 &&
              exit.order > answer.order &&
              (encloses(exit.path, answer.path) || exit.block === answer.block),
          )
        )
          continue;
        const text =
          onStdout.find(
            (print) =>
              print !== answer &&
              isBeside(print, answer) &&
              (print.form !== "unknown" || simulating(program, () => showsSomething(print, answer))),
          ) ??
          (onStdout.some(({ form }) => form === "text")
            ? simulating(program, () =>
                onStdout.find((print) => print.form === "text" && meet(print, answer)),
              )
            : undefined);
        const child = text
          ? undefined
          : simulating(program, () => {
              talkers ??= talkersIn(program, hook);
              return talkers.find((one) => isChatter(one, answer, program))?.command;
            });
        const at = (text ?? child)?.at;
        if (at === undefined) continue;
        const what = child
          ? `The output of ${quoted(wordsOf(child.argv).slice(0, 3).join(" "))}`
          : text?.form === "unknown"
            ? "What this prints"
            : text?.text.trim()
              ? quoted(text.text.trim())
              : "A second answer";
        yield {
          ...place(at),
          severity: child && "warning",
          message: `${what} goes to stdout along with the JSON answer. Claude Code then cannot read it as one answer, and its decision or context is lost.`,
          fix: "Print everything but the one JSON answer on stderr.",
        };
      }
    }
  },
};
