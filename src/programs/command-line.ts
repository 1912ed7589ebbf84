import type { Checkout } from "../core/checkout.ts";
import { IS_WINDOWS } from "../core/platform.ts";
import { Refusal } from "../core/refusal.ts";
import type { Analysis, SimpleCommand } from "../shell/types.ts";
import { solePart } from "../shell/word.ts";
import { analyzeShell } from "./analyze.ts";
import { UNTOLD } from "./paths/wildcards.ts";
import { bareName, programOf } from "./registry.ts";
import { scriptsWrittenAndRun } from "./wrapping/written-scripts.ts";

/** A command line as the guards that refuse by list see it: through every wrapper that runs its command here. */
export interface CommandLine extends Omit<Analysis, "problems"> {
  checkout: Checkout;
  /** Each path costs several system calls, so their number is limited. */
  pathsSeen: number;
}

/** Paths are made of these, and they are the same for the command as for the guard. */
const KNOWN_VARIABLES = IS_WINDOWS
  ? ["TMPDIR", "USER", "TEMP", "TMP", "USERNAME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"]
  : ["TMPDIR", "USER"];

/** Throws a Refusal for a line that cannot be read, or that runs code which cannot be seen. */
export function readCommandLine(bash: string, checkout: Checkout, sharedBy?: object): CommandLine {
  const inherited = Object.fromEntries(KNOWN_VARIABLES.map((name) => [name, process.env[name]]));
  const variables = { ...inherited, HOME: checkout.home, CLAUDE_PROJECT_DIR: checkout.start };
  const analyze = (source: string | SimpleCommand, cwd: string | undefined) =>
    analyzeShell(source, { cwd, variables, sharedBy }, ["transparent", "launcher"]);
  const { problems, ...found } = analyze(bash, checkout.cwd);
  // Arithmetic on a value and the like is everyday scripting, and no accident hides in it.
  const problem = problems.find(({ kind }) => kind !== "evaluated");
  if (problem) throw new Refusal(problem.message);
  if (found.commands.some(runsUnseenCode))
    throw new Refusal("the command runs code that cannot be seen; write it out");
  for (const script of scriptsWrittenAndRun(found.commands)) {
    const { commands, redirects } = analyze(script, script.cwd);
    found.commands = found.commands.concat(commands);
    found.redirects = found.redirects.concat(redirects);
  }
  return { ...found, checkout, pathsSeen: 0 };
}

/** Whether the command is, or runs, text that another command prints. */
function runsUnseenCode(command: SimpleCommand): boolean {
  const [program, first] = command.words;
  if (programOf(command)?.language === "shell")
    return first?.pieces.some((piece) => typeof piece === "object" && piece.kind === "pipe") ?? false;
  return bareName(command) === UNTOLD || (!first && solePart(program)?.kind === "output");
}
