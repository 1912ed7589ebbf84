import type { History, Jumps } from "../flow.ts";
import type { Sources } from "../sources.ts";
import type { Trace } from "../trace.ts";
import {
  newObject,
  type ObjectValue,
  optionsOf,
  setEntry,
  sketchOf,
  unknown,
  type Value,
} from "../values.ts";

/** A call of something that the script does not define. */
export interface Call {
  trace: Trace;
  sources: Sources;
  args: Value[];
  named?: ObjectValue;
  at: number;
  source: string;
  /** The names and strings of the whole script. */
  words: string[];
  isPython: boolean;
  /** Nothing takes what it gives. */
  isStatement: boolean;
  /** A handler is in force that would catch `SystemExit`, and not pass it on. */
  swallowsExit: boolean;
  /** `process.exitCode` */
  exitCode: History;
  /** Calls a method with other arguments, for a function that stands for one. */
  asMethod(self: Value, name: string, args: Value[]): Value;
  /** Throws an error where the call is. */
  raise(error: Value): void;
  /** Where an exit leads inside a `try` that catches `SystemExit` by name. */
  caughtExits?: Jumps;
  /** Streams that were pointed elsewhere, and the listeners for `exit` and `uncaughtException`, by their names. */
  redirects: Map<string, Value>;
}

export const argument = ({ args }: Call, index: number): Value => args[index] ?? unknown();
export const keyword = ({ named }: Call, name: string): Value | undefined => named?.entries.get(name)?.value;
export const invoke = (callee: Value | undefined, ...args: Value[]): Value =>
  callee?.kind === "function" ? callee.call(args) : unknown(...args);

/** What is not known may call any function that it is given, and may fill any object. */
export function unknownCall({ trace, args, named, at }: Call, ...owner: Value[]): Value {
  for (const arg of args)
    if (arg.kind === "function") trace.when(unknown(), "", () => invoke(arg), "function");
  for (const arg of args) mayExitWith(trace, arg, at);
  return unknown(...owner, ...args, ...[...(named?.entries.values() ?? [])].map(({ value }) => value));
}

/** A library that is handed a function's status of 2 may exit with it. */
export function mayExitWith(trace: Trace, status: Value, at: number): Value {
  if (
    optionsOf(status).some(({ value, site }) => site?.source.startsWith("return") && sketchOf(value) === "2")
  )
    trace.when(unknown(), "", () => {
      trace.exit(unknown(), at, "");
      return status;
    });
  return status;
}

export const isErrorClass = (name: string) => /(Error|Exception)$/.test(name);

/** A function or method that changes files or sends something, and leaves no step. */
export const isAction = (name: string) =>
  /(^|\.)(unlink|rm|rmdir|rmtree|rename|copy(2|[fF]ile|tree)|cp|move|mkdir|makedirs|chmod|utimes?|symlink\w*|send\w*|post|execute|kill)(Sync)?$|^(shutil\.copy|os\.remove|os\.replace)$/.test(
    name,
  );

/** One of the language's own errors. */
export function errorOf(name: string, message: Value, at: number): Value {
  const error = { ...newObject(at), classes: [name.split(".").at(-1) ?? name] };
  setEntry(error, "message", message, at);
  return error;
}
