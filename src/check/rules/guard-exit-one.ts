import { EVENTS, isToolEvent } from "../../client/events.ts";
import { quoted } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { canPrevent, exitsAfterInput, REFUSAL, refusesInJson } from "../../inspect/guards.ts";
import { type Exit, isInside, type Print } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { Simulation, simulating } from "../../inspect/script/simulate.ts";
import {
  fieldsIn,
  holdsInput,
  isOperation,
  partsOf,
  sketchOf,
  type Value,
} from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";
import { trialCall } from "../trial-calls.ts";

const INPUT = String.raw`(json|input|input_data|payload|stdin|raw|data|event|config\w*|file.?path|path|command|cmd)`;
const NEEDED = String.raw`(jq|python3?|node|git|config\w*|\.json|_dir|_root)`;
/** Signs that an exit is about the script's own trouble. */
const TROUBLE = new RegExp(
  [
    String.raw`command -v|\bwhich\b|not installed|(found|available|not) [io]n \W?PATH|command not found|usage:|\bskipping\b|isatty|isTTY|^(! )?(cd|mkdir|cp|mv|touch|tee|source|\.) `,
    String.raw`\b(invalid|malformed|bad|empty|missing|no|unexpected|unreadable) (hook )?(json|input|payload|stdin|config|event)`,
    String.raw`${NEEDED}\W* (file )?(is )?(missing|required|needed|not (found|set|available))|(requires?|needs?) ${NEEDED}`,
    String.raw`\blog\w* (\w+ ){0,3}(fail|writable)|version_info|process\.version|\d or (newer|later)`,
    String.raw`^\[+ -z "?\$\{?${INPUT}\b|^(not |!)${INPUT}\b(?![.(\[])`,
    "(could not|couldn't|cannot|unable to|failed to) (parse|read|load|open|find|create)|timed out|timeout|unreachable",
  ].join("|"),
  "i",
);
const ONLY_WARNS = /\bwarn|\bnote:|\btip:|\bremember\b|\breminder|\bconsider\b|heads.up|non-?blocking/i;
const SAYS_BLOCKED =
  /\b(blocked|blocking|denied|refus(ed|ing)|not (allowed|permitted)|forbidden|(cannot|can't) (edit|modify|be (edited|modified)))\b/i;

/** `blocked.txt` and "the forbidden paths" name what a guard goes by, and are no verdict. */
const NAMES_A_LIST =
  /\b(block(ed)?|den(y|ied)|forbidden|protected)([\w-]*\.\w{2,4}\b|[ -]?(list|paths|patterns|commands|words)\b(?! (found|detected)))/gi;

function saidBefore({ block, order }: Exit, { prints }: RunningProgram): Print[] {
  return prints.filter((print) => print.block === block && print.order < order);
}

const textOf = (prints: Print[]) => prints.map((print) => print.text).join(" ");

/** Whether a condition compares what the call holds with something, and does not only ask whether it is there. */
function judgesCall(test: Value, depth = 0): boolean {
  return partsOf(test, ["run"]).some((part) => {
    if (part.kind === "taken") return depth < 3 && judgesCall(part.path.test, depth + 1);
    const options = part.kind === "either" ? part.options : part.kind === "list" ? part.items : [];
    if (depth < 3 && options.slice(0, 5).some(({ path }) => path && judgesCall(path.test, depth + 1)))
      return true;
    if (
      part.kind !== "operation" ||
      !/^(equals|contains|startsWith|endsWith|search|glob)$/.test(part.operator)
    )
      return false;
    const isOfCall = (side: Value) =>
      holdsInput(side) ||
      fieldsIn(side).some((name) => !/^(tool_name|tool_input|hook_event_name)$/.test(name));
    return (
      part.args.some(isOfCall) &&
      !part.args.some((side) => /^(null)?$/.test(sketchOf(side))) &&
      !(
        isOperation(part.args[0], "length") &&
        part.args[0].args[0]?.kind === "field" &&
        sketchOf(part.args[1] ?? part) === "0"
      )
    );
  });
}

const isPattern = (test: Value) =>
  isOperation(test, "search") || (isOperation(test, "glob") && sketchOf(test.args[1] ?? test).includes("*"));

function isTrouble(exit: Exit, program: RunningProgram): boolean {
  const { head, test } = exit.block;
  const context = `${head} ${textOf(saidBefore(exit, program))} ${exit.source}`;
  if (isInside(exit, "error-handler") || ONLY_WARNS.test(context)) return true;
  if (/\b(?<!(tests?|checks?|lint|validation) )failed (to|for)\b/i.test(context) && !REFUSAL.test(context))
    return true;
  // Under a test of the call, "cannot read" is a verdict on it and not the script's own trouble.
  return (
    !judgesCall(test) &&
    !partsOf(test).some(isPattern) &&
    (TROUBLE.test(context) ||
      (head !== "" &&
        partsOf(test, ["equals", "glob", "search"]).some((part) => isOperation(part, "installed"))))
  );
}

/** Whether the script knows how to refuse, so that another exit code is more likely meant as an error. */
function refusesRightly(program: RunningProgram): boolean {
  return (
    refusesInJson(program) ||
    exitsAfterInput(program).some((exit) => exit.code === 2 && !isTrouble(exit, program))
  );
}

/** A script that writes a file, and compares and imports nothing, has no verdict to give. */
function onlyLogs({ files, tests, shell, source }: RunningProgram): boolean {
  return (
    !shell &&
    Boolean(files.writes) &&
    tests.length === 0 &&
    !/\brequire\(["']\.|^from (?!pathlib|datetime)/m.test(source)
  );
}

/** Whether the hook judges something, so that a bare failure may be its verdict. */
function isJudging({ event, handler, programs, scripts }: CheckedHook): boolean {
  if (!isToolEvent(event) || handler.if || scripts.length === 0) return true;
  return programs.some(
    ({ words, stdinReads, inputReads, checks }) =>
      stdinReads.length + inputReads.length + checks.size > 0 || /stdin|tool_input/.test(words),
  );
}

function isRefusal(exit: Exit, program: RunningProgram, mustSaySo: boolean, isPreventing: boolean): boolean {
  const { block, path, source, thrown, within = "" } = exit;
  // A script that ends on a search of its input gives that as its verdict. `test && exit 2` only falls off the end.
  if (exit.isImplicit)
    return (
      !mustSaySo &&
      !program.exits.some(({ code }) => code === 2) &&
      /(^|\| *|^! *)(grep|jq) [^&|]*$|^\[[^&|]*$/.test(source.replace(/'[^']*('|$)/g, "")) &&
      judgesCall(path.test)
    );
  if (exit.failed) return false;
  const said = saidBefore(exit, program);
  if (said.some(({ form, stream }) => form === "json" && stream === "stdout") && refusesInJson(program))
    return false;
  const text = textOf(said).replace(NAMES_A_LIST, "it");
  if (
    SAYS_BLOCKED.test(text) &&
    !/non-?blocking|not blocking|permission denied/i.test(text) &&
    !isInside(exit, "error-handler")
  )
    return true;
  if (mustSaySo && source.startsWith("assert")) return false;
  if (/^[\w.]+[ (]\W*\w*(block|deny)/i.test(source) && !thrown) return true;
  if (isTrouble(exit, program)) return false;
  if (/block|deny|refuse|reject/i.test(within)) return true;
  if (block.kind === "function") return false;
  if (isPreventing && judgesCall(block.test) && (!mustSaySo || text !== "")) return true;
  if (block.head.startsWith("catch ") && !mustSaySo)
    return REFUSAL.test(`${text} ${block.head}`) || judgesCall(block.test) || program.checks.size > 0;
  if (thrown || mustSaySo) return REFUSAL.test(`${text} ${source.replace(NAMES_A_LIST, "it")}`);
  return true;
}

/** An exit for an event or a tool that the wiring never sends. */
function isForOtherWiring({ block: { test } }: Exit, hook: CheckedHook): boolean {
  const fields = fieldsIn(test);
  const tools = /^[A-Z][\w|]*$/.test(hook.matcher ?? "") && !hook.matcher?.includes("mcp") ? hook.tools : [];
  const isKnown = (name: string) => name === "hook_event_name" || (name === "tool_name" && tools.length > 0);
  const isOff = (tool: string) => new Simulation(trialCall(hook, tool)).holds(test) === false;
  return (
    fields.length > 0 &&
    fields.every(isKnown) &&
    !holdsInput(test) &&
    !partsOf(test).some((part) => isOperation(part, "env")) &&
    (tools.length > 0 ? tools : [""]).every(isOff)
  );
}

export const guardExitOne: Rule = {
  name: "guard-exit-one",
  severity: "error",
  summary: "A guard that refuses with an exit code other than 2.",
  *hook(hook) {
    const { event, handler, wiring, programs } = hook;
    const isFailureBlocking = handler.onFailure === "block" && !EVENTS[event].ignoresOnFailure;
    if (!EVENTS[event].block || event === "WorktreeCreate" || isFailureBlocking || wiring?.guard) return;
    // After a call, exit 1 is a fair way to tell the user that a formatter failed.
    const mustSaySo = programs.some(refusesRightly) || !canPrevent(event) || !isJudging(hook);
    for (const program of programs) {
      // A helper's status is for the script that calls it to read.
      if (program.status !== "kept" || program.isHelper) continue;
      const isLogger = onlyLogs(program);
      const reported = new Set<number>();
      for (const exit of program.exits) {
        const { at, code } = exit;
        const isMild = mustSaySo || (isLogger && !fieldsIn(exit.block.test).length);
        if (!code || code === 2 || reported.has(at) || !isRefusal(exit, program, isMild, canPrevent(event)))
          continue;
        if (simulating(program, () => isForOtherWiring(exit, hook))) continue;
        reported.add(at);
        yield {
          ...program.place(at),
          severity: canPrevent(event) ? "error" : "warning",
          message: `The hook refuses with ${quoted(exit.source)}, but exit ${exit.code} does not block: Claude Code reports a hook error and goes ahead. Only exit 2 blocks.`,
          fix: "Print the reason on stderr, and exit 2.",
        };
      }
    }
  },
};
