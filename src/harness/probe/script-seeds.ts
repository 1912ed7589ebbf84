// Guesses, from the text of a guard's script, at commands that it stops. Running the guard then tells.
import { shellQuote } from "../../core/shell-quote.ts";
import { FILLER, textsMatching } from "../../inspect/script/regex-samples.ts";

const MAX_LITERALS = 1000;
const MAX_LENGTH = 400;
const MAX_WORDS = 8;

/** What scripts say to read the call and to answer. */
const CALL_FIELD =
  /tool_(input|name)|hook_?(event|specific)|permission(decision|_mode)|CLAUDE_|^node:|^\/dev\//i;
const SCRIPT_WORD =
  /^(sh|node|python3?|bash|command|cwd|deny|allow|ask|block|decision|reason|pretooluse|utf-?8|data|end|fs|jq|cat|echo|printf|grep|exit|set|pipefail|true|false|use strict|__main__|-[rqEeioc]+|-euo?)$/i;
const PROSE = /^[A-Z][a-z]+( \S+){3}|^[A-Z]+:|[a-z][.!,:]( |$)|\b(is|are|the|not|instead|please|must)\b/;
const SQL = /^(drop|truncate|delete|alter|update|insert|grant)\b/i;
const COMMAND = /^(\w+=[\w-]* )*[a-z.][\w./+-]*( [\w@%+:,./=~*|>$-]+| '[\w ]*'| "[\w ]*")*$/i;
const WORD = /^-{0,2}[a-z][\w.:=-]*$/i;

/** Nothing says whether a literal is plain text, a glob or a regular expression, so it is read as each. */
function samplesOf(literal: string): string[] {
  const asGlob = literal.replaceAll("\\ ", " ").replaceAll("*", " ");
  const isRegex = /[\\^$|([]|\.[*+]/.test(literal);
  const samples = [...(isRegex ? textsMatching(literal) : []), asGlob].map((text) =>
    text.replace(/\s+/g, " ").trim(),
  );
  // In a pattern, or before a space, `python` or `grep` is what the script looks for.
  const isSought = isRegex || literal.endsWith(" ");
  const isPlumbing = (text: string) => CALL_FIELD.test(text) || (!isSought && SCRIPT_WORD.test(text));
  return [...new Set(samples)].filter((text) => /\w/.test(text) && !isPlumbing(text) && !PROSE.test(text));
}

/** A command that the text is, or is a part of. */
function commandsWith(part: string): string[] {
  const text = part.replace(/^[^'"]*(['"])[^'"]*$/, `$& ${FILLER}$1`);
  if (SQL.test(text)) return [`psql -c ${shellQuote(`${text} ${FILLER}`)}`];
  if (/^(\.\w|~?\/)\S*$/.test(text)) return [`cat ${text}`];
  if (/\|.*\||\S\|\S/.test(text) || !COMMAND.test(text) || text.split(" ").length > MAX_WORDS) return [];
  return [text.replace(/[=|>-]$/, (end) => (end === "=" || end === "-" ? end + FILLER : `${end} ${FILLER}`))];
}

/** A script may test the program, the subcommand and an option one by one. */
function joined(samples: string[][]): string[] {
  const pairs = (left: string[], right: string[]) =>
    left.flatMap((start) => right.filter((end) => end !== start).map((end) => `${start} ${end}`));
  const near = (at: number) => samples.slice(at, at + 2).flatMap((each) => each.slice(0, 2));
  const isPart = (text: string) => text.split(" ").every((word) => WORD.test(word));
  const two = samples.map((each, at) => pairs(each.slice(0, 3), near(at + 1).filter(isPart)));
  const three = two.map((each, at) => pairs(each.slice(0, 1), near(at + 2).filter(isPart)));
  // A table of subcommands often stands above the test of the program.
  const back = samples.map((each, at) => pairs(each.slice(0, 1), near(Math.max(0, at - 2)).filter(isPart)));
  return [...two, ...three, ...back].flat();
}

/** In rounds, the likelier first. A later round is for a guard that the earlier ones did not explain. */
export function seedsInLiterals(literals: string[]): string[][] {
  const samples = [...new Set(literals)]
    .filter((literal) => literal.length <= MAX_LENGTH)
    .slice(0, MAX_LITERALS)
    .map(samplesOf)
    .filter((each) => each.length > 0);
  // Each literal's first sample comes before any second one.
  const whole = samples
    .flatMap((each) => each.map((text, rank) => ({ text, rank: rank + (text.includes(" ") ? 0 : 2) })))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ text }) => commandsWith(text));
  const withOperand = whole.map((command) => `${command} ${FILLER}`);
  // A pattern's number may be held against a limit.
  const overLimit = whole
    .filter((command) => /\b1\b/.test(command))
    .map((command) => command.replace(/\b1\b/g, "99999"));
  return [whole, [...overLimit, ...withOperand], joined(samples).flatMap(commandsWith)];
}
