import { quoted } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { canPrevent, refuses } from "../../inspect/guards.ts";
import { enclosing, type Step } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { withoutPrefixes } from "../../inspect/script/shell/command.ts";
import { outcomeOf, type Scenario, Simulation, simulating } from "../../inspect/script/simulate.ts";
import { type Block, EMPTY, isOperation, partsOf, sketchOf, wordsOf } from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";
import { trialCall } from "../trial-calls.ts";

const FIX = 'Start with `command -v jq >/dev/null || { echo "jq is missing" >&2; exit 2; }`.';

const UNCHECKED =
  "This guard reads its input with `jq` and never checks that jq is installed. Without it every value comes back empty, and the guard allows everything.";

const isFailureBlocking = ({ handler, wiring }: CheckedHook, { status }: RunningProgram) =>
  handler.onFailure === "block" || wiring?.guard || status === "blocks";

/** The jq that Python or JavaScript starts in place of a parser, if nothing is refused without it. */
function uncheckedInCode(program: RunningProgram, scenario: Scenario): Step | undefined {
  const call = program.commands.find(({ argv }) => wordsOf(argv)[0] === "jq");
  if (!call || program.isHelper || program.inputReads.length > 0 || /\.error\b(?!\()/.test(program.source))
    return undefined;
  return simulating(program, () => outcomeOf(program, scenario).mayRefuse) === false ? call : undefined;
}

/** Whether a branch hangs on `command -v` or its kin. */
const looksUp = ({ test }: Block) =>
  partsOf(test, ["equals", "glob"]).some((part) => isOperation(part, "installed") && part.at === 0);

export const jqUnchecked: Rule = {
  name: "jq-unchecked",
  severity: "warning",
  summary: "A guard that passes everything on a machine without jq.",
  *hook(hook) {
    const { event, programs, tools } = hook;
    if (!canPrevent(event) || event.endsWith("Stop") || !programs.some(refuses)) return;
    const withJq = trialCall(hook, tools.includes("Bash") ? "Bash" : (tools[0] ?? ""));
    const scenario = { ...withJq, missing: "jq" };
    for (const program of programs) {
      const started =
        program.shell || isFailureBlocking(hook, program) ? undefined : uncheckedInCode(program, scenario);
      if (started)
        yield {
          ...program.place(started.at),
          message: UNCHECKED,
          fix: "Parse the input in the script itself.",
        };
      const calls =
        program.shell?.commands.filter(
          ({ argv, stdin }) =>
            /(^|\/)jq$/.test(sketchOf(withoutPrefixes(argv)[0] ?? EMPTY)) && stdin !== "other",
        ) ?? [];
      if (calls.length === 0) continue;
      const problem = simulating(program, () => {
        const outcomes = programs.map((one) => outcomeOf(one, scenario));
        if (outcomes.some(({ refusal, fails }) => refusal || (fails && isFailureBlocking(hook, program))))
          return undefined;
        const [run, usual] = [new Simulation(scenario), new Simulation(withJq)];
        const call = calls.find(({ path }) => run.takes(path) !== false);
        const wayOut = program.exits.find(
          ({ path, block, order }) =>
            run.takes(path) &&
            !usual.takes(path) &&
            (looksUp(block) || calls.every((one) => order < one.order)),
        );
        if (wayOut && (!call || wayOut.order < call.order)) {
          const message = `On a machine without jq this guard ends with ${quoted(wayOut.source)}, which allows everything.`;
          const tellsUser = program.prints.some(({ path, form }) => path === wayOut.path && form === "json");
          return {
            ...program.place(wayOut.at),
            severity: tellsUser ? ("info" as const) : undefined,
            message,
            fix: FIX,
          };
        }
        // It may have another parser to fall back on.
        const looksForJq = programs.some(({ words }) =>
          /\b(command +-[vV]|which|type|hash) +["']?jq\b|\|\| *[^\n]*(python|node|sed|grep)\b[^\n]*(tool_input|command|file_path)/.test(
            words,
          ),
        );
        const isForMissingJq = ({ path }: Step) =>
          run.takes(path) &&
          [...enclosing(path)].some((block) => looksUp(block) && usual.takes(block) === false);
        const lost = program.heldRefusals.find((step) => step.by === "subshell" && isForMissingJq(step));
        if (lost && !outcomes.some(({ mayRefuse }) => mayRefuse)) {
          const message =
            "Without jq this `exit 2` ends only a subshell, such as `$(...)`. The guard goes on with empty values, and allows everything.";
          return { ...program.place(lost.at), message, fix: FIX };
        }
        const withoutJq = program.commands.filter(isForMissingJq);
        const onlyComplains =
          withoutJq.length > 0 &&
          withoutJq.every(({ argv: [name] }) => name && /^(echo|printf)$/.test(sketchOf(name)));
        if (call && looksForJq && onlyComplains && run.takes(call.path) && !program.isPartial) {
          const message =
            "Without jq this guard only prints a note and goes on. Every value then comes back empty, and it allows everything.";
          return { ...program.place(call.at), message, fix: FIX };
        }
        if (!call || looksForJq || program.isPartial) return undefined;
        return { ...program.place(call.at), message: UNCHECKED, fix: FIX };
      });
      if (problem) yield problem;
    }
  },
};
