import { analyzeShell } from "../../programs/analyze.ts";
import { readPowerShell, whyNotReadOnlyInPowerShell } from "../../programs/powershell/readers.ts";
import { isDiscarded, whyShellWrites } from "../../programs/reading/effects.ts";
import { readerFor, whyNotReadOnly } from "../../programs/reading/read-only.ts";
import { wrappedBy } from "../../programs/wrapping/follow.ts";
import { parseOptions } from "../../shell/options.ts";
import { mayMatchPattern } from "../../shell/pattern.ts";
import type { Analysis, SimpleCommand, Word } from "../../shell/types.ts";
import { literal, show } from "../../shell/word.ts";
import type { Call } from "../runtime/payload.ts";
import { type ShellCall, shellCallOf } from "../shared/shell-call.ts";
import { allowedBy, otherSpellings } from "./allowed.ts";
import type { ReadonlyShellPolicy } from "./policy.ts";
import { isScratchFile, movesCacheToScratch } from "./scratch.ts";
import { scratchUse, withScratchDiscarded } from "./scratch-use.ts";

const MAX_PATTERNS_SHOWN = 8;

/** The reason to block the call, or undefined to let it pass. */
export function judgeShell(call: Call, policy: ReadonlyShellPolicy): string | undefined {
  const shell = shellCallOf(call);
  const why = shell && (shell.isPowerShell ? whyPowerShellBlocked : whyBashBlocked)(shell, policy);
  return why && `Blocked ${why[0] === "`" ? "" : "because "}${why}. ${whatPasses(policy, why)}`;
}

function whyBashBlocked(
  { command, cwd, sharedBy }: ShellCall,
  policy: ReadonlyShellPolicy,
): string | undefined {
  const analysis = analyzeShell(command, { cwd, sharedBy });
  const assignments = analysis.assignments.filter((each) => !movesCacheToScratch(each, cwd));
  return whyAnalysisBlocked({ ...analysis, assignments }, cwd, policy);
}

function whyAnalysisBlocked(
  analysis: Analysis,
  project: string,
  policy: ReadonlyShellPolicy,
  isElsewhere = false,
): string | undefined {
  const redirects = analysis.redirects.filter(
    ({ mode, path, cwd }) =>
      isElsewhere || mode === "read" || isDiscarded(path) || !isScratchFile(path, project, cwd),
  );
  const whyNotReader = (command: SimpleCommand) => {
    const why = whyNotReadOnly(command);
    return why && (isElsewhere || whyNotReadOnly(withScratchDiscarded(command, project))) ? why : undefined;
  };
  const whyNotThere = (command: SimpleCommand, why: string) => {
    const inner = analysisElsewhere(command);
    return inner ? whyAnalysisBlocked(inner, project, policy, true) : why;
  };
  const why = whyShellWrites({ ...analysis, redirects }, policy.allow.length > 0);
  return (
    why?.replace(/to \/dev\/null$/, isElsewhere ? "$&" : "$& or a scratch file such as /tmp/out.txt") ??
    firstReason(analysis, project, policy, whyNotReader, whyNotThere)
  );
}

function whyPowerShellBlocked({ command, cwd }: ShellCall, policy: ReadonlyShellPolicy): string | undefined {
  const { bash, refused } = readPowerShell(command);
  if (refused) return refused;
  const analysis = analyzeShell(bash, { cwd });
  return (
    whyShellWrites(analysis, policy.allow.length > 0) ??
    firstReason(analysis, cwd, policy, whyNotReadOnlyInPowerShell, (_, why) => why)
  );
}

function firstReason(
  analysis: Analysis,
  project: string,
  policy: ReadonlyShellPolicy,
  whyNotReader: (command: SimpleCommand) => string | undefined,
  whyNotThere: (command: SimpleCommand, why: string) => string | undefined,
): string | undefined {
  const scratch = scratchUse(analysis, project);
  const isAllowed = (command: SimpleCommand) => allowedBy(policy.allow, command, project) === true;
  for (const command of analysis.commands) {
    const denied = policy.deny.find((pattern) =>
      spellings(command).some((words) => mayMatchPattern(pattern, words)),
    );
    if (denied) return `${show(command.words)}: the policy denies ${show(denied)}`;
    const why = policy.readers
      ? whyNotReader(command)
      : `${show(command.words)}: the policy does not allow it`;
    const verdict = why && allowedBy(policy.allow, command, project);
    const whyHere =
      verdict === true
        ? scratch.whyAllowedLoads(command, isAllowed)
        : (verdict ?? scratch.whyReaderLoads(command));
    if (whyHere) return `${show(command.words)}: ${whyHere}`;
    const whyThere = why && !verdict && whyNotThere(command, why);
    if (whyThere) return whyThere;
  }
  return undefined;
}

/** What `ssh` or `docker exec` runs, if that is all it does. `su` is no such program: it runs its command here. */
function analysisElsewhere(command: SimpleCommand): Analysis | undefined {
  if (!wrappedBy(command, ["elsewhere"])) return undefined;
  const analysis = analyzeShell(command, { isElsewhere: true }, ["transparent", "elsewhere"]);
  const changesUser = analysis.unwrapped.some(
    (each) => wrappedBy(each, ["elsewhere"]) && wrappedBy(each, ["launcher"]),
  );
  return changesUser ? undefined : analysis;
}

/** The command as typed, under each of its wrappers, and without the options before its subcommand. */
function spellings({ name = "", words, args, wrappers }: SimpleCommand): Word[][] {
  const reader = readerFor(name);
  const bare = reader?.verbs ? [[literal(name), ...parseOptions(args, reader, true).operands]] : [];
  const wrapped = wrappers.map((wrapper) => [literal(wrapper), ...words]);
  return [words, ...bare, ...wrapped, ...otherSpellings([literal(name), ...args])];
}

function whatPasses({ allow: patterns, readers }: ReadonlyShellPolicy, why: string): string {
  // Those for the blocked program come first, since the list is cut short.
  const isNear = (pattern: string) => Number(why.startsWith(`\`${pattern.split(" ", 1)[0]} `));
  const allow = patterns.toSorted((a, b) => isNear(b) - isNear(a));
  const more = allow.length > MAX_PATTERNS_SHOWN ? ` and ${allow.length - MAX_PATTERNS_SHOWN} more` : "";
  const allowed = `${allow.slice(0, MAX_PATTERNS_SHOWN).map(show).join(", ")}${more}`;
  if (!readers) return allowed ? `Only these pass: ${allowed}.` : "The policy passes no command.";
  return `This agent is read-only: git diff/log/show, grep, find, cat and other readers pass${allowed && `, as do ${allowed}`}. Report any change you need instead of making it.`;
}

export const loosening = async () => (await import("../shared/loosening.ts")).whyWriteLoosens;
