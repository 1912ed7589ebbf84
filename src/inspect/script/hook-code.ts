import { parse } from "unbash";
import type { Place } from "../../core/fault.ts";
import { remembered } from "../../core/remembered.ts";
import { enclosing, type Facts, type Language, noFacts, type Step } from "./facts.ts";
import { readerFor } from "./parsers.ts";
import { MAX_CODE_KIB } from "./script-text.ts";
import type { ShellProgram } from "./shell/context.ts";
import { shellFacts } from "./shell/walk.ts";
import { Simulation, simulating } from "./simulate.ts";
import { Sources, type Surroundings } from "./sources.ts";
import { type Block, isOperation, partsOf } from "./values.ts";

/** A piece of hook code: an inline command, a script, or code that one of them hands to an interpreter. */
export interface CodePiece extends Facts {
  language: Language;
  source: string;
  place(at: number): Place;
  /** The files that it imports or sources, whose steps are among its own. */
  included: string[];
  shell?: ShellProgram;
  syntaxError?: { message: string; pos: number };
  /** It is too long or too deeply nested to be read or, outside the shell, does not parse. */
  isUnread?: boolean;
}

/** Leaves out what a script does only with other arguments than it gets, such as a self-test. */
function asStarted<Read extends Facts>(facts: Read, source: string): Read {
  // A script that looks for its input among them has a fault of its own.
  if (facts.stdinReads.length + facts.inputReads.length === 0 || !/\bargv\b|\$\{?\d/.test(facts.words))
    return facts;
  const run = new Simulation({});
  const isOff = remembered(
    ({ test }: Block) =>
      partsOf(test).some((part) => isOperation(part, "arguments")) &&
      simulating({ source }, () => run.holds(test)) === false,
  );
  const runs = ({ path }: Step) => ![...enclosing(path)].some(isOff);
  return { ...facts, exits: facts.exits.filter(runs), prints: facts.prints.filter(runs) };
}

/** Call it inside `withParsers`. */
export function readCode(source: string, language: Language, around: Surroundings): CodePiece {
  // CRLF is a rule of its own. Spaces keep the offsets, and let the other rules see the script.
  const plain = source
    .replaceAll("\\\r\n", " \\\n")
    // The word that ends a here-document must stand alone on its line.
    .replace(/^(\t*\w+)\r$/gm, "$1\n")
    .replaceAll("\r\n", " \n")
    .replace(/^\uFEFF(#!)?/, (mark) => (mark.length > 1 ? "#! " : " "));
  const sources = new Sources(plain, around);
  const piece = (facts: Facts & Partial<CodePiece>): CodePiece => ({
    ...asStarted(facts, source),
    language,
    source,
    place: (at) => sources.place(at),
    included: sources.included.map(({ path }) => path),
  });
  if (source.length > MAX_CODE_KIB * 1024) return piece({ ...noFacts(), isUnread: true });
  try {
    if (language !== "shell") return piece(readerFor(language)(sources));
    const script = parse(plain);
    const facts = shellFacts(script, sources);
    return piece({ ...facts, syntaxError: source.includes("\r\n") ? undefined : script.errors?.[0] });
  } catch (error) {
    if (error instanceof RangeError) return piece({ ...noFacts(), isUnread: true });
    if (!(error instanceof SyntaxError)) throw error;
    const pos = "pos" in error ? Number(error.pos) : Number(/\d+$/.exec(error.message)?.[0] ?? 0);
    return piece({ ...noFacts(), isUnread: true, syntaxError: { message: error.message, pos } });
  }
}
