import { rowOf } from "../../core/record.ts";
import { fits } from "../../programs/forms.ts";
import { IN_NODE_MODULES, IN_VENV } from "../../programs/reading/read-only.ts";
import { isOneValue } from "../../programs/reading/unknown-words.ts";
import { allowRuleOf } from "../../programs/registry.ts";
import { parseOptions } from "../../shell/options.ts";
import type { Word } from "../../shell/types.ts";
import { isSingle, literal } from "../../shell/word.ts";

const MAX_SELECTORS = 16;

const textsOf = (words: Word[]) => words.map(({ known, text }) => (known ? text : ""));

/** Other ways to type the same command, so that one pattern covers them all. */
export function respellings(typed: Word[]): Word[][] {
  const usual = withoutSelectors(withUsualNames(typed));
  const [program = "", first = "", second = ""] = textsOf(usual);
  const { runsScripts, execIs } = allowRuleOf(program);
  const forms = [usual];
  if (runsScripts) {
    if (first === "run" && second === "test") forms.push(usual.toSpliced(1, 1));
    if (first === "test") forms.push(usual.toSpliced(1, 0, literal("run")));
  }
  // Without the `--`, npm takes the tool's options for its own.
  if (execIs && first === "exec" && (second === "--" || usual.every(isOperand)))
    forms.push([literal(execIs), ...usual.slice(second === "--" ? 3 : 2)]);
  return [...forms, ...forms.flatMap(withCheckFirst), ...forms.flatMap(withTargetFirst)];
}

/** `nx run app:test` is `nx test app`. With a second colon, `test` may be only a configuration. */
function withTargetFirst(words: Word[]): Word[][] {
  const texts = textsOf(words);
  const at = texts.indexOf("run");
  const [, project, target = ""] = /^([\w@][^:]*):([^:]+)$/.exec(texts[at + 1] ?? "") ?? [];
  if (at < 1 || !project || !allowRuleOf(texts[at - 1]).projectTargets?.includes(target)) return [];
  return [words.toSpliced(at, 2, literal(target), literal(project))];
}

const isOperand = ({ known, text }: Word) => known && text[0] !== "-";

function withUsualNames(words: Word[]): Word[] {
  const [program = "", first = ""] = textsOf(words);
  const start = (count: number, ...names: string[]) => [
    ...names.map((name) => literal(name)),
    ...words.slice(count),
  ];
  if (IN_NODE_MODULES.test(program)) return start(1, "npx", program.replace(IN_NODE_MODULES, ""));
  if (IN_VENV.test(program)) return withUsualNames(start(1, program.replace(IN_VENV, "")));
  if (/^\.\/\w*\.?\w+\//.test(program)) return start(1, program.slice(2));
  if (/^python3\.\d+$/.test(program)) return start(1, "python3");
  const { aliases = {}, selectingWords = [] } = allowRuleOf(program);
  const alias = rowOf(aliases, first);
  if (alias !== undefined) return start(2, program, alias);
  const end = 1 + selectingWords.length;
  return end > 1 && fits(textsOf(words.slice(1, end)), selectingWords) ? start(end, program) : words;
}

function withoutSelectors(words: Word[]): Word[] {
  const { selectors } = allowRuleOf(textsOf(words)[0]);
  if (!selectors) return words;
  const { flags = [], valued = [], alsoAfterRun } = selectors;
  const skip = (from: number): number => {
    const word = words[from];
    const name = word?.known ? (word.text.split("=", 1)[0] as string) : "";
    if (from > MAX_SELECTORS) return from;
    if (word?.known && flags.includes(word.text)) return skip(from + 1);
    if (!valued.includes(name)) return from;
    const [option] = parseOptions(words.slice(from, from + 2), { valued }).options;
    const value = option?.value;
    const isValue = value && (isSingle(value) || isOneValue(value)) && value.text[0] !== "-";
    return isValue ? skip(from + (name === word?.text ? 2 : 1)) : from;
  };
  const verb = skip(1);
  const runs = alsoAfterRun && textsOf(words)[verb] === "run";
  return [
    ...words.slice(0, 1),
    ...words.slice(verb, runs ? verb + 1 : verb),
    ...words.slice(runs ? skip(verb + 1) : verb),
  ];
}

/** `tsc -p . --noEmit` is `tsc --noEmit -p .`, unless a neighbour takes the option or turns it off. */
function withCheckFirst(words: Word[]): Word[][] {
  const texts = textsOf(words);
  const at = texts.findIndex((text) =>
    ["--noEmit", "--check", "--check-only", "--diff", "--dry-run", "--verify-no-changes"].includes(text),
  );
  const follows = /^([^-].*|--.+=.*|--(strict|pretty|skipLibCheck))$/.test(texts[at - 1] ?? "");
  if (!follows || texts.slice(0, at).includes("--") || /^(false|null|)$/.test(texts[at + 1] ?? "end"))
    return [];
  const rest = words.toSpliced(at, 1);
  return [1, 2, 3, 4].filter((to) => to < at).map((to) => rest.toSpliced(to, 0, words[at] as Word));
}
