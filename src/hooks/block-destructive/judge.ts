import { type Checkout, shown } from "../../core/checkout.ts";
import { concatMap } from "../../core/concat-map.ts";
import { isNullDevice } from "../../core/path-spelling.ts";
import { quote } from "../../core/refusal.ts";
import { analyzeElsewhere } from "../../programs/analyze.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { whyDestroys } from "../../programs/dangers/losses.ts";
import { changesOf } from "../../programs/paths/changes.ts";
import { patternsOf } from "../../programs/paths/patterns.ts";
import { targetsOf, targetsOfPatterns } from "../../programs/paths/targets.ts";
import { UNTOLD } from "../../programs/paths/wildcards.ts";
import { matchesPattern } from "../../shell/pattern.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { show } from "../../shell/word.ts";
import { whyDestroysData } from "../../sql/destroying/command.ts";
import type { Call } from "../runtime/payload.ts";
import { commandLineOf } from "../shared/command-line.ts";
import { LEAVE_CONFIG_OUT, whyWriteLoosens } from "../shared/loosening.ts";
import { isOwnMemory } from "../shared/reserved.ts";
import { whyLostElsewhere } from "./elsewhere.ts";
import { whyLost, whyReserved } from "./paths.ts";
import type { DestructivePolicy } from "./policy.ts";
import { restoresWithoutLoss } from "./restore.ts";

/** A program that the line does not name, such as `$PYTHON`, is judged as each that its arguments suit. */
function readings(command: SimpleCommand, line: CommandLine): SimpleCommand[] {
  const [program] = command.words;
  if (command.name !== undefined || !program) return [command];
  const suits = command.args.some(({ text }) => /^-(rf|fr|r|R|Rf|-recursive)$/.test(text)) ? ["rm"] : [];
  const asGit = command.args[0]?.known ? ["git"] : [];
  return patternsOf(program, line, command)
    .flatMap((name) => (name.includes(UNTOLD) ? [...suits, ...asGit] : [name]))
    .map((name) => ({ ...command, name }));
}

function whyRefused(
  command: SimpleCommand,
  line: CommandLine,
  isAllowed: boolean,
  agent: string | undefined,
) {
  const { checkout } = line;
  const destroys = !isAllowed && (whyDestroys(command, line) ?? whyDestroysData(command));
  if (destroys && !restoresWithoutLoss(command, line, destroys)) return destroys;
  for (const { effect, patterns, swept } of changesOf(command, line)) {
    for (const target of targetsOfPatterns(patterns, line, { cwd: command.cwd, command })) {
      const why =
        whyReserved(effect, target, checkout, agent) ??
        (isAllowed ? undefined : whyLost(effect, target, checkout, agent));
      if (why) return why;
    }
    const reached = swept.find((file) => !isOwnMemory(checkout, agent, file));
    if (reached)
      return `would also change ${quote(shown(checkout, reached))}, and .claude/ defines the agents and their guards. ${LEAVE_CONFIG_OUT}`;
  }
  return undefined;
}

export function judgeDestructive(
  call: Call,
  policy: DestructivePolicy,
  checkout: Checkout,
): string | undefined {
  const line = commandLineOf(call, checkout);
  if (!line) return whyWriteLoosens(call, checkout);
  const isAllowed = ({ words }: SimpleCommand) =>
    policy.allow.some((pattern) => matchesPattern(pattern, words));
  for (const command of line.commands) {
    for (const reading of readings(command, line)) {
      const why = whyRefused(reading, line, isAllowed(command), call.agent);
      if (why) return `${show(command.words)} ${why}.`;
    }
  }
  const remote = line.commands.filter((command) => !isAllowed(command));
  for (const command of concatMap(remote, (each) => analyzeElsewhere(each)?.commands ?? [])) {
    const why = !isAllowed(command) && whyLostElsewhere(command, line);
    if (why) return `${show(command.words)}, run through ${command.wrappers[0]}, ${why}.`;
  }
  for (const { mode, path, cwd } of line.redirects) {
    if (mode === "read" || (path.known && isNullDevice(path.text))) continue;
    const effect = mode === "write" ? "overwrite" : "write";
    for (const target of targetsOf(path, line, { cwd })) {
      const why =
        whyReserved(effect, target, checkout, call.agent) ?? whyLost(effect, target, checkout, call.agent);
      if (why) return `Output to ${show([path])} ${why}.`;
    }
  }
  return undefined;
}
