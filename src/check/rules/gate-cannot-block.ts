import { EVENTS } from "../../client/events.ts";
import { quoted } from "../../core/wording.ts";
import { canPrevent, refuses } from "../../inspect/guards.ts";
import { outcomeOf, simulating } from "../../inspect/script/simulate.ts";
import { wordsOf } from "../../inspect/script/values.ts";
import type { Problem, Rule } from "../rule.ts";

export const gateCannotBlock: Rule = {
  name: "gate-cannot-block",
  severity: "warning",
  summary: "A test or lint command as a gate, whose failure is not exit 2.",
  *hook({ event, handler, programs, wiring, command, args, exec, place }) {
    const isFailureBlocking =
      (handler.onFailure === "block" && !EVENTS[event].ignoresOnFailure) || wiring?.guard;
    if (
      (!canPrevent(event) && event !== "PostToolUse") ||
      event === "WorktreeCreate" ||
      isFailureBlocking ||
      (handler.type === "command" && handler.async)
    )
      return;
    const problem = (words: string[]): Omit<Problem, "path" | "line"> => ({
      message: `The hook ends with the status of ${quoted(words.join(" "))}. A failing run exits 1, which does not block, so ${event === "PreToolUse" ? "the call goes ahead" : "nothing is held back"} and Claude is not told.`,
      fix: `Exit 2 when it fails, as in \`... >&2 || exit 2\`${event.endsWith("Stop") ? ", unless `stop_hook_active` is true" : ""}.`,
    });
    if (args && exec?.isCheck && canPrevent(event))
      yield { ...place("command"), ...problem([command, ...args]) };
    for (const program of programs.filter(({ status, isHelper }) => status === "kept" && !isHelper)) {
      const hasAnswer = programs.some(
        (one) => refuses(one) || one.prints.some(({ form }) => form === "json"),
      );
      // `npm test | tail` ends with the status of `tail`. With `|| true` or `&`, the author has chosen not to wait for a verdict.
      const piped = program.shell?.commands.find(
        ({ argv, status, isTested }) => status === "lost" && !isTested && program.checks.has(argv),
      );
      if (piped && canPrevent(event) && !hasAnswer && !/\|\||&\s*$|pipefail/m.test(program.words)) {
        yield {
          ...program.place(piped.at),
          ...problem(wordsOf(piped.argv)),
          message: `The status of ${quoted(wordsOf(piped.argv).join(" "))} is lost in a pipe, so a failing run does not block, and Claude is not told.`,
        };
      }
      for (const { failed, block, order, isImplicit, thrown } of program.exits) {
        // After a call, a check's own status is a fair way to tell the user. A script that words a report on stderr means it for Claude.
        const isReported = () =>
          !isImplicit &&
          !thrown &&
          program.prints.some(
            (print) => print.stream === "stderr" && print.block === block && print.order < order,
          );
        if (!canPrevent(event) && !isReported()) continue;
        // A failure may have been dealt with before the status is passed on.
        const isReached = () =>
          outcomeOf(program, { failing: failed, reached: block }).course.split(" ").includes(`${order}`);
        if (failed && program.checks.has(failed.args) && simulating(program, isReached))
          yield { ...program.place(failed.at), ...problem(wordsOf(failed.args)) };
      }
    }
  },
};
