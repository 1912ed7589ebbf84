import { EVENTS, type HookEvent } from "../../client/events.ts";
import { quoted } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { answerEntry, answers, decides, exitsAfterInput } from "../../inspect/guards.ts";
import { checkIn } from "../../inspect/script/checkers.ts";
import { encloses, isInside, type Print } from "../../inspect/script/facts.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { printed } from "../../inspect/script/printed.ts";
import { outcomeOf, type Scenario, Simulation, simulating } from "../../inspect/script/simulate.ts";
import { isOperation, partsOf, possible, wordsOf } from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";
import { callsOfInterest } from "../trial-calls.ts";

/** The events on which a hook talks to Claude, and can do so with `additionalContext`. */
const SPOKEN_TO: HookEvent[] = [
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "SubagentStart",
  "Stop",
  "SubagentStop",
  "SessionStart",
  "UserPromptSubmit",
];
const ADVISES =
  /\b(remind(er)?|remember|don'?t forget|do not forget|make sure|(check|verify|ensure) that|be sure|please|consider|you (should|must|need|may want)|(should|must|needs? to) be|prefer|instead|avoid|heads.up|(tip|hint|suggestion|important|blocked):)|(^\W*|[.:;!,\u2014-]\s+)((now|then|also|next,?) )?(re-?run|run|try|use|update|add|fix|regenerate|keep|remove|never|always|do not|don't|ask) (?!(failed|complete|finished|skipped|done|of|id|took|time|ok|was|is|(start|end|succeed|pass|complet|appli|record|logg)ed)\b)[\w`'"./]/i;
/** These start a log line too, so they count only after a first sentence. */
const THEN_ORDERS =
  /^\W*Claude[:,]|[a-z][.;!] +(create|split|move|rename|review|write|commit|wrap|replace|extract|switch|rebuild|restart|document|bump) (an?|the|it|them|this|your|to)\b/i;
const advises = (text: string) => ADVISES.test(text) || THEN_ORDERS.test(text);
/** Only the one whose turn it is can follow this. */
const BEFORE_STOPPING =
  /^\W*Claude[:,]|\bbefore (you )?(stop|finish|end(ing)? (the|your|this) turn|wrap|hand(ing)? (off|over|back))/i;
const OWN_TROUBLE =
  /not (installed|found|available)|\binstall\b(?![.`]| (to|after|again|and|now|before|so)\b)|skipp|\bdebug\b|usage:|is (missing|required)/i;

const ONLY_LOOKS =
  /^((echo|printf|cat|jq|e?grep|rg|\[|test|exit|set|local|declare|readonly|command|basename|dirname|true|:|return|break|continue|shift|read|mapfile|cd|pwd|head|tail|wc|sort|uniq|cut|tr|awk|paste|fold|fmt|column|nl|comm|realpath|ls|date|stat|du)( |$)|$|sed (?!.*-i)|find (?!.*-(delete|exec))|git( -C \S+)? (status|log|diff|show|grep|rev-parse|rev-list|ls-files|describe|symbolic-ref|stash list|branch --show-current)\b)/;
/** Library calls that send or store something, and leave no step. */
const ACTS = /\b(fetch|urlopen|requests?|httpx|socket|sqlite3?|createWriteStream)\b/;
const LOG_LINE =
  /^\W*(audit|log|debug|trace)\b|\bhook (ran|done|finished|complete)|\b(could not|couldn't|cannot|unable to|failed to) (parse|read|open)|\b(invalid|malformed|empty|no) (hook )?(json|input|payload)/i;

/** A hook that does nothing but say a sentence about some calls, or about the session, exists to say it, however it is worded. */
function isSoleEffect(print: Print, program: RunningProgram, { event }: CheckedHook): boolean {
  const { commands, files, prints, inputReads, exits, words, shell } = program;
  const { textIsContext } = EVENTS[event];
  const isForSomeCalls =
    inputReads.length > 0 &&
    (print.block.kind === "branch" ||
      print.path.kind === "rest" ||
      exits.some(({ code, order, block }) => code === 0 && order < print.order && block.kind === "branch"));
  const length = print.text.trim().split(/\s+/).length;
  const isSentence = length >= (print.value.kind === "literal" ? 5 : 3) || /\bwarning:/i.test(print.text);
  return (
    (isForSomeCalls || (Boolean(textIsContext) && commands.length + Number(files.reads ?? 0) > 0)) &&
    isSentence &&
    !files.writes &&
    !program.actsUnseen &&
    !LOG_LINE.test(print.text) &&
    !ACTS.test(shell ? "" : words) &&
    prints.every(({ form, stream }) => form !== "json" && !(textIsContext && stream === "stdout")) &&
    exitsAfterInput(program).every(({ code }) => code !== 2) &&
    commands
      .map(({ argv }) => wordsOf(argv))
      .every((line) => ONLY_LOOKS.test(line.join(" ")) || shell?.functions.includes(line[0] ?? ""))
  );
}

/** Advice in an answer that has nothing for Claude. Except after a tool call, the user is as likely to be meant. */
function adviceForUser(
  { objects, stream }: Print,
  program: RunningProgram,
  { event }: CheckedHook,
): string | undefined {
  if (!objects.some(({ entries }) => entries.has("systemMessage"))) return undefined;
  const hasContext = answers(program).some((answer) => answerEntry(answer, "additionalContext"));
  if (stream !== "stdout" || hasContext || objects.some(decides)) return undefined;
  const isOrder = (text: string) =>
    event === "PreToolUse"
      ? /\b(instead|prefer)\b/i.test(text)
      : event.startsWith("PostTool") && advises(text);
  const isForClaude = (text: string) =>
    /^\W*Claude[:,]/.test(text) ||
    (isOrder(text) && !OWN_TROUBLE.test(text) && !/\b(Claude|review|merge|heads.up)\b/i.test(text));
  return objects
    .flatMap(({ entries }) => (entries.has("stopReason") ? [] : (entries.get("systemMessage") ?? [])))
    .map(({ value }) => printed(value).text)
    .find(isForClaude);
}

/** What a linter or a test run said, printed only when it has failed. */
function isFailureReport({ value, block, form }: Print, program: RunningProgram): boolean {
  const failing = form === "json" ? undefined : checkIn(value, program);
  if (!failing || checkIn(block.test, program) !== failing) return false;
  return simulating(program, () => new Simulation({ failing }).holds(block.test)) === true;
}

/** What a print may say. Notes that were gathered in different places are each a message of their own. */
function messagesOf({ value, text }: Print): string[] {
  const [list] = isOperation(value, "join") ? value.args : [];
  if (list?.kind !== "list")
    return value.kind === "either" ? possible(value).map((option) => printed(option).text) : [text];
  return [...new Set(list.items.map(({ path }) => path))].map((path) =>
    list.items.flatMap((item) => (item.path === path ? printed(item.value).text : [])).join(" "),
  );
}

/** Whether some call is known to reach the print, and to end with nothing that would show it. */
function endsQuietly(print: Print, program: RunningProgram, hook: CheckedHook): boolean {
  const calls = callsOfInterest(hook, program);
  const isQuiet = (call: Scenario) => {
    const { mayRefuse, fails } = outcomeOf(program, call);
    return !mayRefuse && !fails;
  };
  return Boolean(
    simulating(program, () => calls.some((call) => new Simulation(call).takes(print.path) && isQuiet(call))),
  );
}

/** It is about a missing program or an error, or may never run. */
const isAside = (print: Print) =>
  partsOf(print.block.test).some((part) => isOperation(part, "installed")) ||
  isInside(print, "error-handler") ||
  isInside(print, "function");

function isUnseenAdvice(print: Print, program: RunningProgram, hook: CheckedHook): boolean {
  const { exits } = program;
  const isReport = hook.event === "PostToolUse" && isFailureReport(print, program);
  if (print.form !== "text" && !isReport) return false;
  const isAdvice = OWN_TROUBLE.test(print.text)
    ? messagesOf(print).some((text) => advises(text) && !OWN_TROUBLE.test(text))
    : advises(print.text) || isSoleEffect(print, program, hook);
  if (!isAdvice && !isReport) return false;
  if (isAside(print)) return false;
  // A later exit that may be a failure shows the text, to Claude or to the user.
  for (const exit of exits.filter(({ order }) => order > print.order)) {
    const isSure = encloses(exit.path, print.path) || exit.block === print.block;
    const mayFollow = isSure || encloses(print.block, exit.block) || exit.block.kind !== "error-handler";
    if (mayFollow && exit.code !== 0 && !exit.isImplicit)
      return !isSure && print.block.kind === "branch" && endsQuietly(print, program, hook);
    if (isSure && exit.code === 0) break;
  }
  return true;
}

export const adviceUnseen: Rule = {
  name: "advice-unseen",
  severity: "warning",
  summary: "Advice for Claude, printed where Claude never sees it.",
  *hook(hook) {
    const { event, programs, handler } = hook;
    if (!SPOKEN_TO.includes(event) || handler.type !== "command" || handler.async) return;
    const { textIsContext } = EVENTS[event];
    const asContext = `{"hookSpecificOutput": {"hookEventName": "${event}", "additionalContext": "..."}}`;
    for (const program of programs) {
      if (program.isHelper || program.status === "blocks" || program.stdout === "elsewhere") continue;
      const { prints } = program;
      const isAlsoAnswered = ({ block }: Print) =>
        prints.some(
          (other) =>
            other.form === "json" &&
            other.stream === "stdout" &&
            encloses(other.block, block) &&
            other.objects.some(
              ({ entries }) =>
                entries.has("hookSpecificOutput") || entries.has("reason") || entries.has("systemMessage"),
            ) &&
            (other.block === block || /Context/.test(program.words)),
        );
      const print = prints.find(
        (one) =>
          !(textIsContext && one.stream === "stdout") &&
          isUnseenAdvice(one, program, hook) &&
          !isAlsoAnswered(one),
      );
      for (const answer of print || event.endsWith("Stop") ? [] : prints) {
        const text = adviceForUser(answer, program, hook);
        if (
          text &&
          !isAside(answer) &&
          !program.exits.some(({ code, block }) => code === 2 && block === answer.block)
        )
          yield {
            ...program.place(answer.at),
            message: `${quoted(text.trim())} reads as advice, but a \`systemMessage\` is shown to the user and never reaches Claude.`,
            fix: `Print ${asContext}.`,
          };
      }
      if (!print) continue;
      yield {
        ...program.place(print.at),
        // At the end of a turn, a note may well be for the user.
        severity: event.endsWith("Stop") && !BEFORE_STOPPING.test(print.text) ? "info" : "warning",
        message: `${print.form === "text" ? `${quoted(print.text.trim())} reads as advice` : "This passes on what a failed check said"}, but when a ${event} hook exits 0, text on its ${print.stream} never reaches Claude.`,
        fix: textIsContext
          ? "Print it on stdout."
          : `Print ${asContext}${event.endsWith("Stop") ? ' or, for the user, {"systemMessage": "..."}' : ""}.`,
      };
    }
  },
};
