import { join } from "node:path";
import { findCheckout } from "../../core/checkout.ts";
import { UsageError } from "../../core/errors.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import { matchRules, rulesOn } from "../../hooks/house-rules/judge.ts";
import type { Example, Match, Rule } from "../../hooks/house-rules/schema.ts";
import { DEADLINE_SECONDS, withDeadline } from "../../hooks/runtime/deadline.ts";
import { effectsReaderFor } from "../../hooks/shared/effects.ts";
import { sampleOf } from "../../hooks/shared/sample-paths.ts";
import type { Context } from "../items/context.ts";
import type { RuleAnswers } from "./answers.ts";
import { writing } from "./ready-made/ready-made.ts";

const MAX_EXAMPLES = 4;

const commandLike = (pattern: string) => pattern.replace(/ \*$/, "").replaceAll("*", "example");

/** Text that a plain regular expression may match: its first choices, without the marks. */
const textLike = (expression: string) =>
  expression
    .replace(/^\(\?i\)|\\b|\\s\*/g, "")
    .replace(/(?<!\\)\((?:\?:)?([^|()]*)[^()]*\)/g, "$1")
    .replace(/(?<!\\)\|.*|(?<!\\)[$^+?]/g, "")
    .replace(/\\(.)/g, (_, mark: string) => ({ s: " ", d: "1", w: "a" })[mark] ?? mark);

/** Calls near an entry, on both sides of it. */
function candidates({ command = [], movesBranch = [], path, content, except = [] }: Match): Example[] {
  const commands = command.map(commandLike);
  const files = (path ?? (content ? ["example.txt"] : [])).flatMap(sampleOf);
  const excepted = except.flatMap<Example>((each) =>
    command.length > 0 ? commandLike(each) : sampleOf(each).map((file) => writing(file)),
  );
  return [
    ...commands,
    ...excepted,
    ...commands.slice(0, 1).flatMap((each) => [`sh -c ${shellQuote(each)}`, `echo ${shellQuote(each)}`]),
    ...movesBranch.map(commandLike).flatMap((name) => [`git push origin HEAD:${name}`, `git log ${name}`]),
    ...files.flatMap((file) => [
      writing(file, content && textLike(content)),
      `echo x >> ${file}`,
      `cat ${file}`,
    ]),
  ];
}

/** First examples for a rule of the user's own. */
export async function examplesFor(rule: Rule, context: Context): Promise<Required<Rule>["examples"]> {
  const { stops, passes } = await sortedBy(rule, rule.match.flatMap(candidates), context);
  return { stops: stops.slice(0, MAX_EXAMPLES), passes: passes.slice(0, MAX_EXAMPLES) };
}

/** Refuses a rule that would not do what the user's own examples say. */
export async function assertExamplesHold(
  rule: Rule,
  { stops = [], passes = [] }: RuleAnswers,
  context: Context,
): Promise<void> {
  const sorted = await sortedBy(rule, [...stops, ...passes], context);
  const missed = stops.find((each) => sorted.passes.includes(each));
  if (missed) {
    const hint = 'Widen or add a pattern. One that ends in " *" takes any further arguments.';
    throw new UsageError("invalid-rule", `That rule would not stop ${quote(missed)}.`, hint);
  }
  const stopped = passes.find((each) => sorted.stops.includes(each));
  if (stopped)
    throw new UsageError(
      "invalid-rule",
      `That rule would stop ${quote(stopped)}.`,
      "Narrow the pattern, or add --except.",
    );
}

/** The calls by what the rule makes of them. One that cannot be told is on neither side. */
async function sortedBy(rule: Rule, calls: Example[], { target }: Context) {
  const examples = { stops: [] as Example[], passes: [] as Example[] };
  // What such a rule answers changes with the repo, or runs its checks.
  if (rule.unless || rule.match.some(({ onBranch, committed }) => onBranch ?? committed)) return examples;
  const cwd = target.projectDir;
  const checkout = findCheckout({ cwd }, join(cwd, ".claude", "hooks"));
  const trials = await Promise.all(
    calls.map(async (example) => {
      const { tool, input } =
        typeof example === "string" ? { tool: "Bash", input: { command: example } } : example;
      const call = { event: "PreToolUse", tool, input, cwd, agent: undefined, payload: {} };
      return { example, call, effectsOf: await effectsReaderFor(call) };
    }),
  );
  const rules = [{ name: "", file: "", text: "", rule }];
  const sort = () => {
    for (const { example, call, effectsOf } of trials) {
      const isStopped =
        rulesOn(call, rules).length > 0 && matchRules(call, rules, checkout, effectsOf).length > 0;
      (isStopped ? examples.stops : examples.passes).push(example);
    }
  };
  try {
    // One deadline for all, since each starts a thread.
    withDeadline(DEADLINE_SECONDS, sort);
  } catch (error) {
    // A call that is too slow to judge is no example.
    if (!(error instanceof Refusal)) throw error;
  }
  return examples;
}
