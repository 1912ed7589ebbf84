import { EVENTS, isToolEvent } from "../../client/events.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { blocks, canPrevent, REFUSAL, refusesInJson } from "../../inspect/guards.ts";
import { type Exit, isInside } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { Simulation, simulating } from "../../inspect/script/simulate.ts";
import type { Rule } from "../rule.ts";

const SAYS_BLOCKED = /\b(blocked|denied|refused|not allowed)\b/i;
const LOST = {
  subshell: {
    message:
      "This `exit 2` is in a pipe or a `$(...)`, so it leaves only that subshell. The script goes on, and nothing is blocked.",
    fix: "Pass the status on, with `|| exit 2` after it.",
  },
  return: {
    message: "This returns 2, but nothing makes that the script's exit status, so nothing is blocked.",
    fix: "Exit with what the function returns.",
  },
  exitCode: {
    message: "The exit code is set to 2 here, but a later exit gives its own, so nothing is blocked.",
    fix: "Call `process.exit()` with no code, or let the script end.",
  },
};

function refusalText({ programs }: CheckedHook): boolean {
  return programs.some(
    ({ prints, exits }) =>
      exits.some(({ code }) => code === 2) && prints.some(({ text }) => SAYS_BLOCKED.test(text)),
  );
}

/** An exit 2 for a missing program, or for an error of the script's own, refuses no agent. */
function mayRefuseAgent(program: RunningProgram): boolean {
  const usual = new Simulation({});
  const isVerdict = ({ code, path }: Exit) => code === 2 && usual.takes(path) !== false;
  return refusesInJson(program) || Boolean(simulating(program, () => program.exits.some(isVerdict)));
}

/** It gives Claude a reason, and nothing after it can refuse. */
function isNeverPassedOn(
  step: RunningProgram["heldRefusals"][number],
  { prints, exits, isPartial, isHelper, status, words }: RunningProgram,
): boolean {
  const { block, order, by } = step;
  return (
    !isPartial &&
    !isInside(step, "function") &&
    !isInside(step, "error-handler") &&
    !isHelper &&
    status === "kept" &&
    !/\bset +(-\w*e|-o errexit)|\bkill\b/.test(words) &&
    prints.some(
      (print) =>
        print.block === block && print.stream === "stderr" && (by !== "return" || REFUSAL.test(print.text)),
    ) &&
    !prints.some((print) => print.order > order && print.stream === "stdout" && print.form !== "text") &&
    !exits.some((exit) => exit.order > order && (exit.code === 2 || exit.code === undefined))
  );
}

export const guardCannotBlock: Rule = {
  name: "guard-cannot-block",
  severity: "error",
  summary: "A hook that refuses, wired so that its refusal has no effect.",
  *hook(hook) {
    const { handler, event, programs } = hook;
    if (handler.type !== "command") return;
    for (const program of canPrevent(event) ? programs : []) {
      const lost = program.heldRefusals.find((step) => isNeverPassedOn(step, program));
      if (lost)
        yield {
          ...program.place(lost.at),
          ...LOST[lost.by],
        };
    }
    if (!blocks(hook)) return;
    if (!EVENTS[event].block) {
      // Elsewhere exit 2 is also a way to show the user a message.
      if (!(event === "SubagentStart" && programs.some(mayRefuseAgent)) && !refusalText(hook)) return;
      const message = `This hook refuses with exit 2, but a ${event} hook cannot block: everything goes ahead.`;
      yield {
        ...hook.place("command"),
        message,
        fix: "Wire it to an event that can, such as PreToolUse or UserPromptSubmit.",
      };
    }
    if (!canPrevent(event)) return;
    if (handler.async || (handler.asyncRewake && isToolEvent(event))) {
      const key = handler.async ? "async" : "asyncRewake";
      const message = `With \`${key}\`, Claude Code does not wait for this ${event} hook, so its refusal blocks nothing.`;
      if (!handler.asyncRewake || isToolEvent(event))
        yield { ...hook.place(key), message, fix: `Remove \`${key}\`.` };
    }
    for (const { exits, place } of programs) {
      const exit = exits.find(({ code, isSwallowed }) => code === 2 && isSwallowed);
      const message =
        "A bare `except:` around this exit catches its `SystemExit`, so the hook does not end with 2 and nothing is blocked.";
      if (exit) yield { ...place(exit.at), message, fix: "Write `except Exception:`." };
    }
    // What a script starts in the background, and gives no input, is no guard.
    const isGuard = ({ source, stdinReads, stdin }: RunningProgram) =>
      (stdin !== "other" && stdinReads.length > 0) ||
      !hook.scripts.some(({ text, isEntry }) => text === source && !isEntry);
    const refusers = programs.filter(
      (program) => isGuard(program) && program.exits.some(({ code }) => code === 2),
    );
    if (
      refusers.length > 0 &&
      refusers.every(({ status }) => status === "lost") &&
      !programs.some(refusesInJson)
    ) {
      const message =
        "The script refuses with exit 2, but the command discards its status (`|| true`, a pipe or `&`), so nothing is blocked.";
      yield { ...hook.place("command"), message, fix: "Let the script's exit status be the command's." };
    }
  },
};
