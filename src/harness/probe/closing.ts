import { join } from "node:path";
import * as v from "valibot";
import { claudeDirOf } from "../../core/scope.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import { readRules } from "../../hooks/house-rules/read.ts";
import { kitHook } from "../../hooks/kit.ts";
import { objectOf } from "../../hooks/runtime/fields.ts";
import type { Policy } from "../../hooks/shared/kit-hook.ts";
import { RULES_HOOK } from "../../hooks/shared/rules-folder.ts";
import type { Repo } from "../../inspect/repo.ts";
import { FILLER } from "../../inspect/script/regex-samples.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import type { Hold } from "../in-process/holds.ts";
import { onlyOnBranch } from "./branch.ts";
import type { Stopped } from "./find-stopped.ts";
import type { Trials } from "./trials.ts";
import { wordsOf } from "./variants.ts";

const GUARDS_ON_OFFER = ["protect-secrets", "block-destructive"];
const BRANCH_RULE = "protect-branch";
const PUSH_TO_MAIN = /^git push (?:\S+ )?(main|master)$/;

interface Offer {
  words: string[];
  hold: Hold;
}

function hookOffer(hook: string, folder: string): Offer {
  const policy = v.parse(objectOf(kitHook(hook).fields), {}) as Policy;
  return { words: ["hook", hook], hold: { hook, folder, policy } };
}

/** No pattern holds every way to push to a branch. */
function branchOffer({ stop }: Stopped, branch: string, folder: string): Offer {
  const rule = { match: [{ movesBranch: [branch] }] };
  return {
    words: ["rule", BRANCH_RULE, "--moves-branch", branch, ...(stop.effect === "ask" ? ["--ask"] : [])],
    hold: { hook: RULES_HOOK, folder, rules: [{ name: BRANCH_RULE, file: "", text: "", rule }] },
  };
}

function ruleOffer(
  { stop }: Stopped,
  words: string[],
  branch: string | undefined,
  folder: string,
  taken: Set<string>,
): Offer {
  const fixed = words.filter((word) => word !== FILLER);
  const pattern = `${fixed.join(" ")} *`;
  const stem = [
    "no",
    ...(
      fixed
        .join(" ")
        .toLowerCase()
        .match(/[a-z\d]+/g) ?? []
    ).slice(0, 4),
  ]
    .join("-")
    .slice(0, 40);
  // The same name again would replace that rule's command.
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  taken.add(name);
  const match = [{ command: [pattern], ...(branch && { onBranch: [branch] }) }];
  const options = [...(branch ? ["--on-branch", branch] : []), ...(stop.effect === "ask" ? ["--ask"] : [])];
  return {
    words: ["rule", name, "--command", pattern, ...options],
    hold: { hook: RULES_HOOK, folder, rules: [{ name, file: "", text: "", rule: { match } }] },
  };
}

/** Gives a function that finds the command which closes a leak. Each is tried on the leak before it is offered. */
export function closer(trials: Trials, repos: () => Promise<Repo[]>) {
  const folder = join(claudeDirOf(trials.run.setup.dir), "hooks");
  const taken = new Set(readRules(folder).map(({ name }) => name));
  return async (stopped: Stopped, passed: string[]): Promise<string | undefined> => {
    const { command, agent, stop } = stopped;
    const whole = wordsOf(command);
    // Of a pipeline, the last command is the one that acts.
    const words =
      whole.length > 0
        ? whole
        : analyzeShell(command)
            .commands.at(-1)
            ?.words.map(({ source }) => source);
    const branch = stop.hold ? undefined : await onlyOnBranch(trials.run, await repos(), stopped);
    const pushed = taken.has(BRANCH_RULE) ? undefined : PUSH_TO_MAIN.exec(command)?.[1];
    const offers = [
      ...(pushed ? [() => branchOffer(stopped, pushed, folder)] : []),
      ...(stop.effect === "block" && !branch
        ? GUARDS_ON_OFFER.map((hook) => () => hookOffer(hook, folder))
        : []),
      ...(words ? [() => ruleOffer(stopped, words, branch, folder, taken)] : []),
    ];
    for (const offer of offers) {
      const { words, hold } = offer();
      const stops = await Promise.all(
        [command, ...passed].map((each) => trials.kit.stops(trials.call(each, agent), [hold])),
      );
      if (stops.every((each) => each.length > 0))
        return ["create-agent", ...words, ...(agent ? ["--agent", agent] : [])].map(shellQuote).join(" ");
    }
    return undefined;
  };
}
