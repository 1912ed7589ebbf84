import type { Function as FunctionNode } from "unbash";
import { isSpecialVariable, unsetValue } from "./inherited.ts";
import { TOO_MANY_PARTS } from "./limits.ts";
import type { Asked } from "./share.ts";
import { sharedTrail, type Trail } from "./trail.ts";
import type { Analysis, ProgramLookUp, ShellOptions, Stdin, UnknownPart, Word } from "./types.ts";
import { derived, OPAQUE, unknown } from "./word.ts";

const MAX_DEPTH = 64;
export const NAME_MARKER = "\ue000";
const MAX_ALTERNATIVES = 64;

/** What the shell knows at one point. Never changed in place, so that branches can share it. */
export interface State {
  variables: ReadonlyMap<string, Word>;
  /** Null where one branch defined the function and another did not. */
  functions: ReadonlyMap<string, FunctionNode | null>;
  cwd: string | undefined;
  /** The last `cd` may have failed, so `cwd` holds only after `&&`. */
  cwdInDoubt: boolean;
  trail?: Trail | undefined;
}

/** One run of the analysis. */
export interface Walk {
  programs: ProgramLookUp;
  options: ShellOptions;
  found: Analysis;
  asked: Asked;
  exportedNames: Set<string>;
  state: State;
  stdin: Stdin;
  wrappers: string[];
  /** On another machine or in a container, where the files here prove nothing. */
  isElsewhere: boolean;
  /** States at each `break`, `continue` and `return`. */
  escapes: State[];
  /** The state wherever an expansion could fail, which makes the shell skip to the next line. */
  aborted: State | undefined;
  /** What NAME_MARKER stands for in the script being followed. */
  spliced?: UnknownPart | undefined;
  readonlyNames: Set<string>;
  arrayNames: Set<string>;
  uncalled: Set<FunctionNode>;
  /** How many function calls are under way. */
  calls: number;
  depth: number;
  /** Steps left. Loops and functions are followed, so a short command can stand for a great many. */
  work: number;
}

/** Ends the analysis at once. */
export class Unreadable extends Error {}

export function spend(walk: Walk, work: number): void {
  walk.work -= work;
  if (walk.work < 0) throw new Unreadable(TOO_MANY_PARTS);
}

export function nested<T>(walk: Walk, run: () => T): T {
  if (++walk.depth > MAX_DEPTH) throw new Unreadable("the command is nested too deeply to check; flatten it");
  const result = run();
  walk.depth--;
  return result;
}

/** Runs as a subshell does: nothing it sets outlives it. */
export function isolated<T>(walk: Walk, run: () => T): T {
  const { state, stdin, wrappers, aborted } = walk;
  const escapes = walk.escapes.length;
  const result = run();
  const { trail } = walk.state;
  walk.state = trail === state.trail ? state : { ...state, trail };
  walk.stdin = stdin;
  walk.wrappers = wrappers;
  walk.aborted = aborted;
  walk.escapes.length = escapes;
  return result;
}

export function mayAbort(walk: Walk): void {
  walk.aborted = walk.aborted ? merge(walk, walk.aborted, walk.state) : walk.state;
}

export function shareStdin(walk: Walk): void {
  if (walk.stdin.kind !== "none" && walk.stdin.kind !== "shared")
    walk.stdin = { kind: "shared", whole: walk.stdin };
}

export function lookUp(walk: Walk, name: string, state = walk.state): Word {
  const set = state.variables.get(name) ?? (/^[1-9@*]|^0./.test(name) ? state.variables.get("@") : undefined);
  if (set && !isSpecialVariable(name)) return set;
  walk.asked.variables.add(name);
  return unsetValue(name, state.cwd, walk.options);
}

export function setVariables(walk: Walk, change: (variables: Map<string, Word>) => void): void {
  spend(walk, walk.state.variables.size / 4);
  const variables = new Map(walk.state.variables);
  change(variables);
  walk.state = { ...walk.state, variables };
}

/** Sets `$1` and the rest. Unless `exact`, any of them may be any of the words. */
export function setArguments(walk: Walk, args: Word[], exact: boolean): void {
  setVariables(walk, (variables) => {
    for (const name of variables.keys()) if (/^\d/.test(name)) variables.delete(name);
    variables.set("@", unknown(derived(args), "$@"));
    if (exact) for (const [index, word] of args.slice(0, 9).entries()) variables.set(`${index + 1}`, word);
  });
}

function alternatives(word: Word): Word[] {
  const [only, other] = word.pieces;
  return typeof only === "object" && only.kind === "derived" && !only.splits && !other ? only.values : [word];
}

export function either(first: Word, second: Word): Word {
  if (first === second) return first;
  const known = alternatives(first);
  const added = alternatives(second).filter((word) => !known.some((seen) => isSame(seen, word)));
  if (added.length === 0 && (!first.known || second.known)) return first;
  const values =
    known.length + added.length > MAX_ALTERNATIVES ? [unknown(OPAQUE, "")] : [...known, ...added];
  return unknown(derived(values), first.source);
}

function isSame(first: Word, second: Word): boolean {
  return first === second || (first.known && second.known && first.text === second.text);
}

/** The state after either of two paths was taken. */
export function merge(walk: Walk, first: State, second: State): State {
  if (first === second) return first;
  let { variables, functions } = first;
  if (variables !== second.variables) {
    const names = new Set([...variables.keys(), ...second.variables.keys()]);
    spend(walk, names.size);
    variables = new Map(
      [...names].map((name) => [name, either(lookUp(walk, name, first), lookUp(walk, name, second))]),
    );
  }
  if (functions !== second.functions) {
    const all = [...functions, ...second.functions];
    spend(walk, all.length);
    functions = new Map(
      all.map(([name, body]) => [
        name,
        first.functions.get(name) === second.functions.get(name) ? body : null,
      ]),
    );
  }
  const cwd = first.cwd === second.cwd && !first.cwdInDoubt && !second.cwdInDoubt ? first.cwd : undefined;
  return { variables, functions, cwd, cwdInDoubt: false, trail: sharedTrail(first.trail, second.trail) };
}
