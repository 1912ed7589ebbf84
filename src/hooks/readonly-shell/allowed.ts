import { elevates, readerFor } from "../../programs/reading/read-only.ts";
import { couldBeOption, whyNotReading } from "../../programs/reading/rule.ts";
import { mayBeOption } from "../../programs/reading/unknown-words.ts";
import { allowRuleOf } from "../../programs/registry.ts";
import { withoutLaunchers } from "../../programs/wrapping/follow.ts";
import { matchesPattern, patternWords } from "../../shell/pattern.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal, show } from "../../shell/word.ts";
import { CHANGES, whyExtraWrites } from "./extra-arguments.ts";
import { asDiscardingBuild } from "./go-build.ts";
import { eachGoal, splitPassedOn, whyGoalsWrite } from "./goals.ts";
import { respellings } from "./respell.ts";
import { SELECTION, whyNotSelection } from "./selection.ts";

const CHANGING_SCRIPT = /(^|[:_-])(fix|write|update|deploy|publish|release)($|[:_-])/;

/** True when a pattern lets the command pass; why not, when one matches it in a writing form; else undefined. */
export function allowedBy(
  patterns: string[],
  command: SimpleCommand,
  project: string,
): true | string | undefined {
  if (patterns.length === 0) return undefined;
  const elevated = command.wrappers.filter(elevates).map((name) => literal(name));
  const program = command.name === undefined ? command.words.slice(0, 1) : [literal(command.name)];
  const words = [...elevated, ...program, ...command.args];
  const forms = [
    words,
    ...respellings(words),
    ...asDiscardingBuild(words, command.cwd),
    [...elevated, ...command.words],
  ];
  const verdict = verdictOn(forms, patterns, command, project);
  if (verdict === true) return true;
  const each = eachGoal(words).map((form) => verdictOn([form], patterns, command, project));
  if (each.length > 0 && each.every((one) => one === true)) return true;
  return verdict ?? each.find((one) => typeof one === "string");
}

/** The other spellings that `allowedBy` accepts, which a denial must cover too. */
export function otherSpellings(words: Word[]): Word[][] {
  return [...respellings(words), ...eachGoal(words)];
}

function verdictOn(forms: Word[][], patterns: string[], command: SimpleCommand, project: string) {
  let why: string | undefined;
  for (const written of patterns) {
    const pattern = written.endsWith(SELECTION) ? written.replace(SELECTION, " *") : written;
    const matched = forms.find((form) => matchesPattern(pattern, form));
    if (!matched) continue;
    why = whyFormWrites(pattern, withWords(command, matched), project);
    if (pattern !== written)
      why ??= whyNotSelection(matched[0]?.text ?? "", matched.slice(patternWords(pattern).fixed.length));
    if (!why) return true;
  }
  return why;
}

/** A pattern vouches for the words it spells. What a `*` stands for is checked. */
function whyFormWrites(pattern: string, command: SimpleCommand, project: string): string | undefined {
  const { fixed } = patternWords(pattern);
  const extra = command.words.slice(fixed.length);
  const filled = command.words.filter((_, index) => fixed[index]?.includes("*"));
  if (extra.length + filled.length === 0) return undefined;

  const reader = readerFor(command.name ?? "");
  const spelled = command.words.slice(1, fixed.length);
  const namesReader =
    reader && (spelled.length > 0 || !reader.verbs) && !whyNotReading(reader, command, spelled);
  if (namesReader) return whyNotReading(reader, command);

  const script = [...filled, ...(fixed.at(-1) === "run" ? extra.slice(0, 1) : [])].find(
    (word) =>
      CHANGING_SCRIPT.test(word.text) &&
      !CHANGING_SCRIPT.test(pattern.replace(/[ *]/g, ":")) &&
      !word.text.includes("/"),
  );
  if (script) return `${show([script])} ${CHANGES}`;
  const unsure = [...filled, ...extra].find((word) => !word.known && mayBeOption(word, command.cwd));
  if (unsure) return couldBeOption(unsure).replace(/;.*/, "; spell the value out");

  const [path = "", ...verbs] = withoutLaunchers(fixed);
  const tool = path.slice(path.lastIndexOf("/") + 1);
  const added = [...filled.filter(({ text }) => text[0] === "-"), ...extra];
  // `pnpm nx` is nx.
  const { goals } = allowRuleOf(allowRuleOf(tool).runsScripts ? verbs[0] : tool);
  if (!goals) return whyExtraWrites({ tool, verbs, project }, added);
  const [own, passedOn] = splitPassedOn(goals, added);
  return whyGoalsWrite(goals, verbs, own) ?? whyExtraWrites({ tool: "", verbs, project }, passedOn);
}
