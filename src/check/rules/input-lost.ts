import { isInside, runsBefore, type Step } from "../../inspect/script/facts.ts";
import { partsOf, STDIN } from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";

/** As in `[ -n "$input" ] || input=$(cat)`, or a test of whether the parsed input is at hand. */
const isIfEmpty = ({ block: { test } }: Step) =>
  partsOf(test, ["search", "glob", "contains", "run", "unknown"]).some(
    (part) => part === STDIN || (part.kind === "field" && part.path.length === 0),
  );

export const inputLost: Rule = {
  name: "input-lost",
  severity: "error",
  summary: "A hook looks for its input where there is none.",
  *hook({ programs }) {
    const touchesStdin = programs.some(
      ({ stdinReads, inputReads, words }) =>
        stdinReads.length + inputReads.length > 0 || /stdin|\bread\b/.test(words),
    );
    for (const program of programs) {
      const { argumentReads, stdinReads, hasArguments, place, stdin, words } = program;
      const [argument] = argumentReads;
      if (
        argument !== undefined &&
        !hasArguments &&
        !touchesStdin &&
        !/\bset +--|\$#|len sys argv|argv length/.test(words)
      ) {
        const message =
          "The hook takes its input from its first argument, but Claude Code passes none: the input is JSON on stdin.";
        yield { ...place(argument), message, fix: "Read and parse stdin." };
      }
      // A handler reads again because the first try failed.
      const isSpent = stdin === "spent" && !hasArguments && program.inputReads.length > 0;
      const again = stdinReads.find(
        (later, index) =>
          !isInside(later, "error-handler") &&
          !isIfEmpty(later) &&
          !later.isDiscarded &&
          ((isSpent && later.block.kind === "top") ||
            stdinReads
              .slice(0, index)
              .some((earlier) => !(earlier.isLine && later.isLine) && runsBefore(earlier, later))),
      );
      if (again && stdin !== "other") {
        const message =
          "stdin is read a second time here, but the first read took all of it, so this one gets nothing.";
        yield {
          ...place(again.at),
          message,
          fix: "Read it once into a variable, as in `input=$(cat)`, and use that.",
        };
      }
      if (program.isFed && stdinReads[0]) {
        const message =
          "This code arrives on stdin as a here-document, so reading stdin gives nothing, and never the hook's input.";
        yield {
          ...place(stdinReads[0].at),
          message,
          fix: "Pass the code with `-c` or `-e`, or put it in a file.",
        };
      }
    }
  },
};
