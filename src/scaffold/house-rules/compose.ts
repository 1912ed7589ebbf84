import { isAbsolute } from "node:path";
import { UsageError, UserError } from "../../core/errors.ts";
import { didYouMean } from "../../core/nearest.ts";
import { below } from "../../core/real-paths.ts";
import { checkRule } from "../../hooks/house-rules/read.ts";
import type { Match, Rule } from "../../hooks/house-rules/schema.ts";
import type { Context } from "../items/context.ts";
import type { RuleAnswers } from "./answers.ts";
import { READY_MADE } from "./ready-made/index.ts";

const LISTS = ["command", "movesBranch", "path"] as const;

function ownEntries({ command, movesBranch, path, content, committed }: RuleAnswers): Match[] {
  const files = (path ?? content) !== undefined && { path, content, committed };
  return [command && { command }, movesBranch && { movesBranch }, files].flatMap((match) => match || []);
}

/** The ready-made rule of this name, with what the flags name added to it. */
function readyMade(name: string, answers: RuleAnswers, context: Context): Rule | undefined {
  const ready = READY_MADE.get(name);
  const own = ownEntries(answers);
  const rule = ready?.fit(context);
  if (own.length === 0 && ready?.unfit && !rule) throw new UserError("nothing-to-hold", ...ready.unfit);
  const [first, ...rest] = rule?.match ?? [];
  if (!rule || !first) return undefined;
  // Of the rule's own kind, an entry joins the first, and so gets its exceptions and conditions.
  const key = LISTS.find((each) => first[each]) ?? "command";
  const joining = own.find((entry) => entry[key] && entry.content === undefined);
  const joined = { ...first, [key]: [...new Set([...(joining?.[key] ?? []), ...(first[key] ?? [])])] };
  const match = [joined, ...rest, ...own.filter((entry) => entry !== joining)];
  const isChanged = own.length > 0 || answers.except || answers.onBranch || answers.unless;
  return { ...rule, match, examples: isChanged ? undefined : rule.examples };
}

/** A glob that starts with `/` does so at the project's root, but people paste whole paths. */
function fromRoot(glob: string, { target }: Context): string {
  const inside = target.scope === "project" && isAbsolute(glob) && below(target.projectDir, glob);
  return inside ? `/${inside}` : glob;
}

function assertUsable(rule: Rule): void {
  if (rule.unless?.length === 0) {
    const hint = "Give the check yourself, as in --unless 'make test'.";
    throw new UserError("nothing-to-hold", "No lint or test command was found here.", hint);
  }
  const { fault } = checkRule(rule);
  const cause = fault?.message.replace(/^match\[\d+\]\.(\w+)(\[\d+\])?/, "--$1");
  if (cause)
    throw new UsageError("invalid-rule", `That is no rule: ${cause}.`, "See create-agent rule --help.");
}

/** The rule that a name and flags stand for in this repo. */
export async function composeRule(name: string, given: RuleAnswers, context: Context): Promise<Rule> {
  const answers = { ...given, path: given.path?.map((glob) => fromRoot(glob, context)) };
  const base = readyMade(name, answers, context) ?? { match: ownEntries(answers) };
  if (base.match.length === 0) {
    throw new UsageError(
      "unknown-rule",
      `No ready-made rule is named "${name}".${didYouMean(name, READY_MADE.keys())}`,
      "create-agent catalog lists them. For one of your own, give --command, --path or --content.",
    );
  }
  const match = base.match.map((entry) => {
    const except = [...(entry.except ?? []), ...(answers.except ?? [])];
    return { ...entry, onBranch: answers.onBranch, except: except.length > 0 ? except : undefined };
  });
  const rule: Rule = {
    action: answers.action ?? base.action ?? "block",
    message: answers.message ?? base.message,
    agents: answers.agents?.map((agent) => agent.name),
    match,
    unless: answers.unless ?? base.unless,
  };
  assertUsable(rule);
  const found = base.examples ?? (await (await import("./examples.ts")).examplesFor(rule, context));
  const sides = (["stops", "passes"] as const).map((side) => [
    side,
    [...(found[side] ?? []), ...(answers[side] ?? [])],
  ]);
  return { ...rule, examples: Object.fromEntries(sides) };
}
