import type { CheckedHook } from "../checked-hook.ts";
import { canPrevent, refusesInJson } from "../guards.ts";
import type { Rule } from "../rule.ts";
import type { RunningProgram } from "../script/follow.ts";
import { jqCall } from "../script/jq.ts";

/** Whether the script looks for jq, or stops with exit 2 when it fails. */
function handlesMissingJq({ words, shell }: RunningProgram, hook: CheckedHook): boolean {
  if (
    /\b(command +-[vV]|which|type( +-\w)?|hash) +["']?(jq\b|\$)|\bjq +--version|\b(require|need|ensure|check)\w* +jq\b/.test(
      words,
    )
  )
    return true;
  if (/\btrap +["'][^"']*exit 2[^"']*["'] +ERR/.test(words)) return true;
  const stopsOnError = /\bset +-\w*e|errexit/.test(words);
  if (
    stopsOnError &&
    (hook.handler.onFailure === "block" ||
      hook.wiring?.guard ||
      hook.programs.some(({ status }) => status === "blocks"))
  )
    return true;
  const calls = shell?.commands.filter(jqCall) ?? [];
  return calls.some(({ status }) => status === "blocks") || refusesEmptyValue(hook);
}

/** `if [ -z "$path" ]; then exit 2` or `if ! path=$(jq ...); then exit 2` */
function refusesEmptyValue({ programs }: CheckedHook): boolean {
  return programs.some(({ exits }) =>
    exits.some(
      ({ code, block: { head } }) => code === 2 && /-z |^! .*\bjq\b|-n [^|]*\|\| *$|\$\? +-ne/.test(head),
    ),
  );
}

export const jqUnchecked: Rule = {
  name: "jq-unchecked",
  severity: "warning",
  summary: "A guard that passes everything on a machine without jq.",
  *hook(hook) {
    if (!canPrevent(hook.event) || /Stop$/.test(hook.event)) return;
    if (
      !hook.programs.some((program) => refusesInJson(program) || program.exits.some(({ code }) => code === 2))
    )
      return;
    if (hook.programs.some((program) => handlesMissingJq(program, hook))) return;
    for (const { shell, place } of hook.programs) {
      const call = shell?.commands.find(
        (command) => command.stdin !== "other" && jqCall(command)?.readsStdin,
      );
      if (!call) continue;
      yield {
        ...place(call.at),
        message:
          "This guard reads its input with `jq` and never checks that jq is installed. Without it every value comes back empty, and the guard allows everything.",
        fix: 'Start with `command -v jq >/dev/null || { echo "jq is missing" >&2; exit 2; }`.',
      };
    }
  },
};
