import type { Checkout } from "../core/checkout.ts";
import { IS_WINDOWS } from "../core/platform.ts";
import { Refusal } from "../core/refusal.ts";
import { remembered } from "../core/remembered.ts";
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

const variablesOf = remembered(({ home, start }: Checkout) => ({
  ...Object.fromEntries(KNOWN_VARIABLES.map((name) => [name, process.env[name]])),
  HOME: home,
  CLAUDE_PROJECT_DIR: start,
}));

/** Throws a Refusal for a line that cannot be read, or that runs code which cannot be seen. */
export function readCommandLine(bash: string, checkout: Checkout, sharedBy?: object): CommandLine {
  const variables = variablesOf(checkout);
  const analyze = (source: string | SimpleCommand, cwd: string | undefined) =>
    analyzeShell(source, { cwd, variables, sharedBy }, ["transparent", "launcher"]);
  const { commands, unwrapped, redirects, assignments, problems } = analyze(bash, checkout.cwd);
  // Arithmetic on a value and the like is everyday scripting, and no accident hides in it.
  const problem = problems.find(({ kind }) => kind !== "evaluated");
  if (problem) throw new Refusal(problem.message);
  if (commands.some(runsUnseenCode))
    throw new Refusal("the command runs code that cannot be seen; write it out");
  const line = { commands, unwrapped, redirects, assignments, checkout, pathsSeen: 0 };
  for (const script of scriptsWrittenAndRun(commands)) {
    const inner = analyze(script, script.cwd);
    line.commands = line.commands.concat(inner.commands);
    line.redirects = line.redirects.concat(inner.redirects);
  }
  return line;
}

/** Whether the command is, or runs, text that another command prints. */
function runsUnseenCode(command: SimpleCommand): boolean {
  const [program, first] = command.words;
  if (programOf(command)?.language === "shell")
    return first?.pieces.some((piece) => typeof piece === "object" && piece.kind === "pipe") ?? false;
  return bareName(command) === UNTOLD || (!first && solePart(program)?.kind === "output");
}
