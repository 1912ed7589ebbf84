import { parse } from "unbash";
import { callFunction, run } from "./command.ts";
import { whyUnreadable } from "./limits.ts";
import { workOn, wouldRepeat } from "./share.ts";
import { withWords } from "./simple-command.ts";
import { Unreadable, type Walk } from "./state.ts";
import type { Analysis, ProgramLookUp, ShellOptions, SimpleCommand } from "./types.ts";
import { walkText } from "./walk.ts";
import { literal, OPAQUE, unknown } from "./word.ts";

/** Steps of analysis for any command; a longer one gets more. */
const BASE_WORK = 60_000;
const MAX_WORK = 500_000;

/** Everything that a line of Bash, or one command, could run, open or set. It runs nothing and never throws. */
export function analyzeWith(
  programs: ProgramLookUp,
  source: string | SimpleCommand,
  options: ShellOptions,
): Analysis {
  const text = typeof source === "string" ? source : source.words.map((word) => word.text).join(" ");
  const done = workOn(text, typeof source === "string" ? options : {});
  const same = done.walks.find((walk) => wouldRepeat(walk, programs, options));
  if (same) return same.found;
  const walk: Walk = {
    programs,
    options,
    found: { commands: [], unwrapped: [], redirects: [], assignments: [], problems: [] },
    asked: { variables: new Set(), commands: [], wrappers: new Map() },
    state: { variables: new Map(), functions: new Map(), cwd: options.cwd, cwdInDoubt: false },
    stdin: { kind: "none" },
    wrappers: [],
    isElsewhere: options.isElsewhere ?? false,
    escapes: [],
    aborted: undefined,
    readonlyNames: new Set(),
    arrayNames: new Set(),
    exportedNames: new Set(),
    uncalled: new Set(),
    calls: 0,
    depth: 0,
    work: Math.min(BASE_WORK + text.length, MAX_WORK),
  };
  try {
    const why = whyUnreadable(text);
    if (why) throw new Unreadable(why);
    if (typeof source === "string") {
      done.script ??= parse(text);
      walkText(walk, text, done.script);
    } else {
      // A walk changes the command that it is given, which belongs to another analysis.
      run(walk, { ...source }, false);
    }
    walkUncalled(walk);
  } catch (error) {
    const message =
      error instanceof Unreadable ? error.message : "the command is too involved to parse; simplify it";
    walk.found.problems.unshift({ kind: "unreadable", message });
  }
  done.walks.push(walk);
  return walk.found;
}

/** The shell calls some functions by itself, such as `command_not_found_handle`. */
function walkUncalled(walk: Walk): void {
  for (const node of walk.uncalled) {
    const call = withWords(
      {
        env: walk.state.variables,
        stdin: { kind: "unknown" },
        redirects: [],
        mixesOutput: false,
        cwd: undefined,
        wrappers: [],
      },
      [literal(node.name.value), unknown({ ...OPAQUE, splits: true }, "$@")],
    );
    callFunction(walk, node, call);
  }
}
