import type { Goals } from "../../programs/allowing/rule.ts";
import { allowRuleOf } from "../../programs/registry.ts";
import { withoutLaunchers } from "../../programs/wrapping/follow.ts";
import type { Word } from "../../shell/types.ts";
import { isSingle, literal, show } from "../../shell/word.ts";

const MAX_GOALS = 16;

/** Why the added words could make a build tool do more than its allowed goal. */
export function whyGoalsWrite(
  { flags, valued = [], setting }: Goals,
  goals: string[],
  added: Word[],
): string | undefined {
  // A pattern that names no goal, such as `make *`, allows them all.
  const allowsAny = goals.every((goal) => goal[0] === "-");
  for (let index = 0; index < added.length; index++) {
    const word = added[index] as Word;
    const option = word.text.split("=", 1)[0] as string;
    const value = added[index + 1];
    if (word.known && valued.includes(word.text) && value && isSingle(value) && value.text[0] !== "-")
      index++;
    else if (word.known && ([...flags, ...valued].includes(option) || setting?.test(word.text))) continue;
    else if (!allowsAny || !word.known || /^-|=/.test(word.text))
      return `${show([word])} could run another goal or program; only options that choose tests may follow`;
  }
  return undefined;
}

/** Go's options, which would read as clusters of letters where the tool behind a goal is not known. */
const GO_TEST_OPTION = /^-(run|count|timeout|short|skip)(=|$)/;

/** The tool's own words, and those after `--` that it hands to the goal's command. */
export function splitPassedOn({ passesOn }: Goals, added: Word[]): [own: Word[], passedOn: Word[]] {
  const end = added.findIndex(({ known, text }) => known && text === "--");
  // To mise, `:::` starts another task wherever it stands.
  if (!passesOn || end < 0 || added.some(({ known, text }) => !known || text === ":::")) return [added, []];
  return [added.slice(0, end), added.slice(end + 1).filter(({ text }) => !GO_TEST_OPTION.test(text))];
}

/** `mvn -q clean compile test` as `mvn compile -q` and `mvn test -q`; nothing for a tool without goals. */
export function eachGoal(words: Word[]): Word[][] {
  const texts = words.map(({ known, text }) => (known ? text : ""));
  let start = texts.length - withoutLaunchers(texts).length;
  // `pnpm nx` is nx.
  if (allowRuleOf(texts[start]).runsScripts) start++;
  const tool = allowRuleOf(texts[start++]?.split("/").at(-1)).goals;
  if (!tool) return [];
  while (tool.listedAfter?.includes(texts[start] ?? "")) start++;
  const args = words.slice(start);
  const { length } = splitPassedOn(tool, args)[0];
  const isGoal = ({ known, text }: Word, index: number) =>
    known &&
    index < length &&
    !/^-|=|^\d+$/.test(text) &&
    !tool.valued?.includes(args[index - 1]?.text ?? "");
  const goals = args.filter(isGoal).flatMap(({ text }) => (tool.listedAfter ? text.split(",") : text));
  if (goals.length > MAX_GOALS) return [];
  const options = args.filter((word, index) => !isGoal(word, index));
  return goals
    .filter((goal) => !tool.resets?.includes(goal))
    .map((goal) => [...words.slice(0, start), literal(goal), ...options]);
}
