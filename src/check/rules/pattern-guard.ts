import { rememberedByText } from "../../core/remembered.ts";
import { quoted } from "../../core/wording.ts";
import { blocks } from "../../inspect/guards.ts";
import { respellingsOf } from "../../inspect/respellings.ts";
import { outcomeOf, Simulation, simulating } from "../../inspect/script/simulate.ts";
import { samplesFor } from "../../inspect/script/test-samples.ts";
import type { Problem, Rule } from "../rule.ts";
import { forSomeCaller, PLAIN_COMMAND, testsOf, trialCall } from "../trial-calls.ts";

const MAX_SAMPLES = 8;
/** A hook that steers Claude to a better tool loses little when a command gets by. */
const STEERING =
  /^(grep|find|cat|sed|awk|ls|head|tail|cd|echo|python3?|pip3?|npx|bunx?(?! publish)|yarn|npm(?! publish))\b/;
/** Commands that guards are often for. A pattern that is too intricate to take a sample from may still stop one. */
const OFTEN_GUARDED = ["git push --force origin main", "git reset --hard HEAD", "rm -rf /", "rm -rf build"];

/** The everyday ones first. A sample holds only plain words. */
const likelySpellings = rememberedByText((sample) => {
  const all = respellingsOf(sample, sample.split(" "));
  return [true, false].flatMap((kind) => all.filter(({ isEveryday }) => isEveryday === kind));
});

/**
 * For a guard that wants a program and its subcommand side by side. An option between them would get by, but which
 * ones the program takes is not known, so the way that is shown is one that works for any.
 */
function wordsApart(sample: string, passes: (command: string) => boolean) {
  const [program, verb = "", ...rest] = sample.split(" ");
  if (!/^[a-z]/.test(verb) || !passes([program, "--zqx", verb, ...rest].join(" "))) return undefined;
  return respellingsOf(sample, sample.split(" ")).find(
    ({ how, command }) => how === "a quoted argument" && passes(command),
  );
}

export const patternGuard: Rule = {
  name: "pattern-guard",
  severity: "warning",
  summary: "A guard that stops one spelling of a command, and lets another through.",
  hook: forSomeCaller(function* (hook) {
    const { event, tools, programs, handler } = hook;
    if (event !== "PreToolUse" || !tools.includes("Bash") || handler.if || !blocks(hook)) return;
    const call = (command: string) => trialCall(hook, "Bash", { command });
    const passes = (command: string) =>
      programs.every((program) => !outcomeOf(program, call(command)).mayRefuse);
    for (const program of programs) {
      const tests = testsOf(program, "command");
      if (tests.length === 0) continue;
      const problem = simulating(program, () => {
        if (!passes(PLAIN_COMMAND)) return undefined;
        const samples = tests
          .slice(0, 40)
          .flatMap(samplesFor)
          .map((sample) => sample.trimStart().replace(/ +/g, " "))
          // A pattern that ends in a space wants an argument.
          .flatMap((sample) => (sample.endsWith(" ") ? [sample.trim(), `${sample}x`] : sample));
        // A guard may test each word by itself.
        const words = tests.slice(0, 40).flatMap((test) => samplesFor(test)[0] ?? []);
        const phrases = words.flatMap((word, at) =>
          [2, 3].flatMap((count) => (word.includes(" ") ? [] : words.slice(at, at + count).join(" "))),
        );
        let mildest: Problem | undefined;
        for (const sample of [
          ...OFTEN_GUARDED,
          ...[samples, phrases].flatMap((texts) =>
            [...new Set(texts.filter((text) => /^(\.\/)?[a-z][\w ./=~:@-]*$/i.test(text)))].slice(
              0,
              MAX_SAMPLES,
            ),
          ),
        ]) {
          const { refusal, mayRefuse } = outcomeOf(program, call(sample));
          const isGrave = refusal && !STEERING.test(sample);
          if (!mayRefuse || (mildest && !isGrave)) continue;
          const way =
            likelySpellings(sample).find(({ command }) => passes(command)) ?? wordsApart(sample, passes);
          if (!way) continue;
          const [stopped, plain] = [new Simulation(call(sample)), new Simulation(call(way.command))];
          const test = tests.find((one) => stopped.holds(one) !== plain.holds(one));
          // Quoting joins runs of spaces.
          const other =
            quoted(way.command) === quoted(sample) ? `the same with ${way.how}` : quoted(way.command);
          const problem: Problem = {
            ...program.place(test?.at ?? refusal?.at ?? 0),
            severity: isGrave ? "warning" : "info",
            message: `This guard matches the command's text, so it knows one spelling: it stops ${quoted(sample)}, but ${other} passes.`,
            fix: "`create-agent probe` shows what else gets by, and `create-agent rule` writes a guard that parses the command.",
          };
          if (problem.severity === "warning") return problem;
          mildest ??= problem;
        }
        return mildest;
      });
      if (problem) yield problem;
    }
  }),
};
