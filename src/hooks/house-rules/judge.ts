import { gitAsker } from "../../core/ask-git.ts";
import type { Checkout } from "../../core/checkout.ts";
import { below } from "../../core/real-paths.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { withSteadyDisk } from "../../core/steady-disk.ts";
import { type Answer, shownFile } from "../runtime/answer.ts";
import { DEADLINE_SECONDS, withDeadline } from "../runtime/deadline.ts";
import { type Call, shellCommand } from "../runtime/payload.ts";
import { type Effects, type EffectsReader, effectsReaderFor } from "../shared/effects.ts";
import { writtenFile } from "../shared/tool-paths.ts";
import { whyLoosens } from "./loosening.ts";
import { firstMatch, type Matched } from "./match.ts";
import { type RuleFile, readRules } from "./read.ts";
import { ACTIONS, type Action, DEFAULT_TIMEOUT_SECONDS, type Rule } from "./schema.ts";

export type Usable = RuleFile & { rule: Rule };

/** A rule that a call runs into. */
export interface Finding {
  name: string;
  file: string;
  action: Action;
  reason: string;
  /** Set while the call may yet pass, if the rule's `unless` commands succeed. */
  pending?: Rule;
}

const VERBS = { block: "stops", ask: "asks before", warn: "warns of" };
const actionOf = ({ rule }: Usable) => rule.action ?? "block";
const strength = (usable: Usable) => ACTIONS.indexOf(actionOf(usable));
const strongest = (rules: Usable[]) =>
  rules.reduce((best, each) => (strength(each) >= strength(best) ? each : best));

function holds({ name, agents }: RuleFile, { agent, payload }: Call): boolean {
  // `create-agent test` sets `only_rule` to hear one rule's answer. A tool call cannot.
  return name === (payload.only_rule ?? name) && (!agents || (agent !== undefined && agents.includes(agent)));
}

async function brokenRule({
  name,
  file,
  text,
  fault = { message: "", path: [] },
}: RuleFile): Promise<Finding> {
  const { line, message } = (await import("./locate.ts")).locateFault(text, fault);
  const reason = `cannot use the rule ${shownFile(file)}:${line}: ${message}. Ask the user to fix it.`;
  return { name, file, action: "block", reason };
}

/** Checks that ran first would not see what an earlier command of the same call changes. */
function changesFirst({ command }: Matched, { shell, changes }: Effects, { root }: Checkout): boolean {
  const earlier = command && shell?.commands.slice(0, shell.commands.indexOf(command));
  const editors = new Set(earlier?.filter(({ program }) => program !== "git").map(({ source }) => source));
  return changes().some(
    (change) =>
      change.command &&
      editors.has(change.command) &&
      change.paths.some((path) => /^(?!\.git\/)./.test(below(root, path) ?? "")),
  );
}

function findingOf(usable: Usable, matched: Matched, effects: Effects, checkout: Checkout): Finding {
  const { name, file, rule } = usable;
  const action = actionOf(usable);
  const message = rule.message?.replace(/(?![\n\t])\p{Cc}/gu, "");
  const reason = [`the rule ${name} ${VERBS[action]} ${matched.what}.`, message].filter(Boolean).join(" ");
  if (!rule.unless) return { name, file, action, reason };
  if (!changesFirst(matched, effects, checkout)) return { name, file, action, reason, pending: rule };
  return {
    name,
    file,
    action,
    reason: `${reason} Its checks run before the call, so change files in a call of their own.`,
  };
}

/** Those of the rules that hold the caller, if rules can concern the call at all. */
export function rulesOn(call: Call, all: RuleFile[]): RuleFile[] {
  const held = all.filter((each) => holds(each, call));
  return held.length > 0 && (shellCommand(call) ?? writtenFile(call)) !== undefined ? held : [];
}

/** Those of `rules`, which are at least one, that the call runs into. */
export function matchRules(
  call: Call,
  rules: Usable[],
  checkout: Checkout,
  effectsOf: EffectsReader,
): Finding[] {
  const repository = { checkout, git: checkout.git ?? gitAsker() };
  const findings: Finding[] = [];
  // The rules that cannot tell what the call does, should judging fail here.
  let undecided = rules;
  try {
    const effects = effectsOf(call, checkout);
    withDeadline(DEADLINE_SECONDS, () => {
      const { name, file } = strongest(rules);
      const loosens = actionOf(strongest(rules)) !== "warn" && whyLoosens(effects, checkout, call.agent);
      if (loosens) findings.push({ name, file, action: "block", reason: loosens });
      for (const [at, usable] of rules.entries()) {
        undecided = rules.slice(at);
        const matched = firstMatch(usable.rule.match, effects, repository);
        if (matched) findings.push(findingOf(usable, matched, effects, checkout));
      }
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const [{ name, file }] = undecided as [Usable];
    const reason = `the rule ${name} cannot judge this call: ${error.message}.`;
    findings.push({ name, file, action: actionOf(strongest(undecided)), reason });
  }
  return findings;
}

/** The rules that a call runs into. It runs nothing but git, and writes nothing. */
async function findRules(call: Call, all: RuleFile[], checkout: Checkout): Promise<Finding[]> {
  const held = rulesOn(call, all);
  if (held.length === 0) return [];
  const broken = held.filter(({ fault }) => fault);
  if (broken.length > 0) return Promise.all(broken.map(brokenRule));
  const effectsOf = await effectsReaderFor(call);
  return withSteadyDisk(() => matchRules(call, held as Usable[], checkout, effectsOf));
}

async function failedCheck({ unless = [], timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: Rule, cwd: string) {
  const { runCommand } = await import("../runtime/run-program.ts");
  const endsAt = Date.now() + timeoutSeconds * 1000;
  for (const command of unless) {
    const failure = await runCommand(command, { cwd, endsAt });
    if (failure) return `${quote(command)} ${failure.how}.\n${failure.output}`.trim();
  }
  return undefined;
}

export async function judgeRules(call: Call, checkout: Checkout): Promise<Answer[]> {
  const findings = await findRules(call, readRules(checkout.scriptFolder), checkout);
  const isBlocked = findings.some(({ action, pending }) => action === "block" && !pending);
  const answers: Answer[] = [];
  for (const { action, reason, file, pending } of findings) {
    const failure = pending && !isBlocked && (await failedCheck(pending, checkout.root));
    if (!pending || failure)
      answers.push({ [action]: failure ? `${reason} ${failure}` : reason, policyFile: file });
  }
  return answers;
}
