import type { For } from "unbash";
import { concatMap } from "../core/concat-map.ts";
import { expandWord } from "./expand.ts";
import { either, lookUp, merge, type State, setVariables, type Walk } from "./state.ts";
import type { SimpleCommand, Word } from "./types.ts";
import { assign } from "./variables.ts";
import { anyTimes, walkList } from "./walk.ts";
import { derived, fromPieces, isSingle, NUMBER, OPAQUE, unknown } from "./word.ts";

const MAX_UNROLLED = 64;

export function walkFor(walk: Walk, node: For): SimpleCommand[] {
  const name = node.name.value;
  const items = node.wordlist
    ? concatMap(node.wordlist, (word) => expandWord(walk, word))
    : [lookUp(walk, "@")];
  const round = (item: Word) => {
    assign(walk, name, item);
    return walkList(walk, node.body);
  };
  if (node.wordlist && items.length <= MAX_UNROLLED && items.every(isSingle)) {
    const escapes = walk.escapes.length;
    return concatMap(items, (item) => {
      const writers = round(item);
      mergeEscapes(walk, escapes);
      return writers;
    });
  }
  const [only] = items;
  const item = only && items.length === 1 && only.glob ? oneMatch(only) : unknown(derived(items), `$${name}`);
  return walkRepeatedly(walk, () => round(item));
}

function oneMatch(glob: Word): Word {
  const { pieces, source } = glob;
  return fromPieces(
    pieces.map((piece) =>
      typeof piece === "string" || piece.kind !== "glob" ? piece : { ...piece, matchOf: glob },
    ),
    source,
  );
}

export function mergeEscapes(walk: Walk, from: number): void {
  for (const state of walk.escapes.slice(from)) walk.state = merge(walk, walk.state, state);
}

/**
 * Walks a body that runs any number of times. What one round changes, the next can see, so the body
 * is walked again with each changed variable widened, until a round changes nothing new.
 */
export function walkRepeatedly(walk: Walk, round: () => SimpleCommand[]): SimpleCommand[] {
  const widened = new Map<string, Word>();
  for (;;) {
    const before = walk.state;
    const escapes = walk.escapes.length;
    const commands = walk.found.commands.length;
    const writers = round();
    mergeEscapes(walk, escapes);
    const after = merge(walk, before, walk.state);
    const stale = changedNames(before, walk.state).filter((name) => {
      const wide = widened.get(name);
      return !wide || (walk.programs.isNumeric(wide) && !isCounter(walk, lookUp(walk, name)));
    });
    const isSettled = stale.length === 0 && after.cwd === before.cwd && sameFunctions(before, after);
    if (isSettled) {
      walk.state = after;
      return anyTimes(writers);
    }
    for (const name of stale) {
      const counts = isCounter(walk, lookUp(walk, name)) && !widened.has(name);
      widened.set(name, unknown(counts ? NUMBER : OPAQUE, `$${name}`));
    }
    walk.state = { ...after, variables: before.variables };
    setVariables(walk, (variables) => {
      for (const name of stale) variables.set(name, either(lookUp(walk, name), widened.get(name) as Word));
    });
    walk.found.commands.length = commands;
  }
}

function isCounter(walk: Walk, word: Word): boolean {
  if (walk.programs.isNumeric(word)) return true;
  const [only, other] = word.pieces;
  if (typeof only !== "object" || other) return false;
  return (
    only.kind === "derived" &&
    only.values.every((value) => walk.programs.isNumeric(value) || isInherited(value))
  );
}

function isInherited({ pieces }: Word): boolean {
  return pieces.every((piece) => typeof piece === "object" && piece.kind === "inherited");
}

function changedNames(before: State, after: State): string[] {
  return [...after.variables]
    .filter(([name, value]) => before.variables.get(name) !== value)
    .map(([name]) => name);
}

function sameFunctions(before: State, after: State): boolean {
  return [...after.functions].every(([name, body]) => before.functions.get(name) === body);
}
