import { type Block, isOperation, type ObjectValue, type Operation, type Value } from "./values.ts";

export type Language = "shell" | "python" | "javascript" | "typescript";

/** Something that the code does. What a function does is a step at each of its calls. */
export interface Step {
  /** An offset in the text that was read. */
  at: number;
  /** Steps run in this order. */
  order: number;
  /** All that must hold for it to run. */
  path: Block;
  /** The branch that a reader would say it is in. */
  block: Block;
}

export interface Exit extends Step {
  /** Undefined when it is only known at run time. */
  code: number | undefined;
  /** As written, such as `sys.exit(1)`. */
  source: string;
  /** The name of the function that holds it. */
  within?: string;
  /** An uncaught exception, which also ends with status 1. */
  thrown?: boolean;
  /** Nothing says so: it is the status of the last command, or of one under `set -e`. */
  isImplicit?: boolean;
  /** A bare `except:` around it catches it, and carries on. */
  isSwallowed?: boolean;
  /** The `run` operation whose failure it passes on. */
  failed?: Operation;
}

export interface Print extends Step {
  stream: "stdout" | "stderr";
  value: Value;
  /** The literal parts of what is printed. */
  text: string;
  form: "text" | "json" | "unknown";
  /** Why a decision in it cannot be read: the object is in the language's own notation, encoded twice, badly written by hand, or inside other text. */
  flaw?: "raw" | "twice" | "malformed" | "wrapped";
  objects: ObjectValue[];
  /** The values that are put between quotes in JSON that is written by hand. */
  pasted: Value[];
}

/** A program that the code starts. */
export interface Command extends Step {
  argv: Value[];
  /** Where its own stdout leads, if that is known. */
  stdout?: "stdout" | "stderr" | "elsewhere";
}

export interface VariableRead {
  at: number;
  name: string;
  /** Something else is used when it is not set. */
  hasFallback: boolean;
}

/** A path into the JSON on stdin, such as `["tool_input", "command"]`. */
export interface InputRead {
  at: number;
  path: string[];
}

/** A way in which the input is spoilt on its way to the code that judges it. */
export interface Mishandling {
  at: number;
  how:
    | ("echo" | "escapes" | "format" | "read" | "unquoted" | "in-code")
    | ("rewritten" | "edited" | "evaluated" | "truncated" | "cut-at-quote");
  path: Block;
}

/** What a hook's code does, as far as reading it shows, in the same terms for every language. */
export interface Facts {
  exits: Exit[];
  /** Each status of 2 that blocks only if later code passes it on. */
  heldRefusals: (Step & { by: "subshell" | "return" | "exitCode" })[];
  prints: Print[];
  commands: Command[];
  /** The `argv` of each command or `run` operation that runs a project's tests or linters. */
  checks: Set<Value[]>;
  /** Each comparison of a text with another, or with a pattern. */
  tests: Operation[];
  objects: ObjectValue[];
  /** Reads of the environment. */
  variables: VariableRead[];
  /** The names that the code gives a value to. */
  assigned: Set<string>;
  inputReads: InputRead[];
  /** Values that are tried in turn, as in `a or b`. */
  fallbacks: Value[];
  /** Where stdin is read. The input is one line, so reading a line takes all of it, though asking for the next is no fault. */
  stdinReads: (Step & { isLine?: boolean; isDiscarded?: boolean })[];
  /** A library function that was not followed is called for its effect. */
  actsUnseen?: boolean;
  /** `stop_hook_active` is looked up in something that was not followed. */
  mayReadStopFlag?: boolean;
  /** Where one of the hook's own streams is opened by name, as `/dev/stdin`. */
  devices: (Step & { name: string })[];
  mishandlings: Mishandling[];
  /** Where the first command-line argument is read. */
  argumentReads: number[];
  /** What shows how a JavaScript file expects to be loaded. */
  moduleUses: { at: number; name: string; type: "module" | "commonjs" }[];
  /** Every string and regular expression that is written out. A shell pattern counts as a string. */
  literals: { at: number; text: string; isRegex?: boolean }[];
  /** It reads a file, and writes one: it may keep state between runs. */
  files: {
    reads?: boolean;
    writes?: boolean;
    /** It writes one that is not named like a log. */
    keeps?: boolean;
    /** It makes a file that it has looked for. */
    marks?: boolean;
  };
  /** Some calls were not followed, so it may do more than the steps show. */
  isPartial?: boolean;
  /** Names and strings, without comments. */
  words: string;
}

export function noFacts(): Facts {
  return {
    exits: [],
    heldRefusals: [],
    prints: [],
    commands: [],
    checks: new Set(),
    tests: [],
    objects: [],
    variables: [],
    assigned: new Set(),
    inputReads: [],
    fallbacks: [],
    stdinReads: [],
    devices: [],
    mishandlings: [],
    argumentReads: [],
    moduleUses: [],
    literals: [],
    files: {},
    words: "",
  };
}

export const DEVICE = /^\/dev\/(std(in|out|err)|fd\/[012])$|^\/proc\/self\/fd\/[012]$/;
export const isStdinDevice = (name = "") => DEVICE.test(name) && /(in|0)$/.test(name);

export function* enclosing(block: Block): Generator<Block> {
  for (let outer: Block | undefined = block; outer; outer = outer.parent) yield outer;
}

export function encloses(outer: Block, inner: Block): boolean {
  let block: Block | undefined = inner;
  while (block && block.depth > outer.depth) block = block.parent;
  return block === outer;
}

/** Whether reaching `later` means that `earlier` has run. */
export function runsBefore(earlier: Step, later: Step): boolean {
  return (
    earlier.order < later.order && (encloses(earlier.path, later.path) || encloses(earlier.path, later.block))
  );
}

/** Whether the conditions of `later` hold all those of `earlier`, as in `if (a && run())`. */
export function hasConditionsOf(earlier: Step, later: Step): boolean {
  const sure = new Set([...enclosing(later.path)].map(({ test }) => test));
  for (const test of sure) if (isOperation(test, "and")) for (const arg of test.args) sure.add(arg);
  return earlier.order < later.order && [...enclosing(earlier.path)].every(({ test }) => sure.has(test));
}

export function isInside({ block }: Step, kind: Block["kind"]): boolean {
  return [...enclosing(block)].some((outer) => outer.kind === kind);
}
