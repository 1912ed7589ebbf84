import { EVENTS } from "../../client/events.ts";
import { quoted } from "../../core/wording.ts";
import { decides } from "../../inspect/guards.ts";
import { encloses, type Print, runsBefore, type Step } from "../../inspect/script/facts.ts";
import { Simulation, simulating } from "../../inspect/script/simulate.ts";
import type { Rule } from "../rule.ts";
import { callsOfInterest } from "../trial-calls.ts";

export const textAroundJson: Rule = {
  name: "text-around-json",
  severity: "error",
  summary: "Other output on stdout beside a JSON decision.",
  *hook(hook) {
    if (!EVENTS[hook.event].block) return;
    for (const program of hook.programs) {
      const { prints, exits, place, isHelper } = program;
      let runs: Simulation[] | undefined;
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
      for (const answer of onStdout.filter(({ objects }) => objects.some(decides)).slice(0, 50)) {
        if (exits.some((exit) => exit.code === 2 && runsBefore(answer, exit))) continue;
        const text =
          onStdout.find((print) => print !== answer && print.form !== "unknown" && isBeside(print, answer)) ??
          (onStdout.some(({ form }) => form === "text")
            ? simulating(program, () =>
                onStdout.find((print) => print.form === "text" && meet(print, answer)),
              )
            : undefined);
        if (!text) continue;
        yield {
          ...place(text.at),
          message: `${text.text.trim() ? quoted(text.text.trim()) : "A second answer"} goes to stdout along with the JSON decision. Claude Code then cannot read it as one answer, and the decision is lost.`,
          fix: "Print everything but the one JSON answer on stderr.",
        };
      }
    }
  },
};
