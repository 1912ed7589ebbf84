import { nameOf, newObject, type ObjectValue, operation, STDIN, unknown, type Value } from "../values.ts";
import { argument, type Call, errorOf, invoke, isAction, isErrorClass, unknownCall } from "./call.ts";
import { filtered, mapped, merge } from "./collections.ts";
import { ASSERTING } from "./library/assertions.ts";
import { DATA } from "./library/data.ts";
import { INPUT } from "./library/input.ts";
import { LIFECYCLE } from "./library/lifecycle.ts";
import { OUTPUT } from "./library/output.ts";
import { PATHS } from "./library/paths.ts";
import type { Row } from "./library/row.ts";
import { TEXT } from "./library/text.ts";
import { STREAMS } from "./process.ts";

/** The functions that call another, which may be a library's too. */
const CALLING: Row[] = [
  [
    ["functools.partial"],
    (call) => {
      const [target, ...first] = call.args;
      const bound = (args: Value[], more?: ObjectValue) => {
        const named = newObject(call.at);
        merge(named, call.named, more);
        const all = [...first, ...args];
        return target?.kind === "function"
          ? target.call(all, named)
          : callLibrary(nameOf(target), { ...call, args: all, named });
      };
      return { kind: "function", call: bound };
    },
  ],
  [
    ["filter", "map"],
    (call, name) =>
      name === "map" ? mapped(argument(call, 1), withCallbacks(call)) : filtered(argument(call, 1), call),
  ],
  [["asyncio.to_thread"], (call) => invoke(withCallbacks(call).args[0], ...call.args.slice(1))],
];

/** What the standard libraries of Python, Node, Bun and Deno do. */
const LIBRARY = [OUTPUT, INPUT, LIFECYCLE, PATHS, TEXT, DATA, ASSERTING, CALLING].flat();

const BUILTINS = new Map(
  LIBRARY.flatMap(([names, builtin]) => names.map((name) => [name, builtin] as const)),
);

/** The call, with each library function that it is given made callable, as in `forEach(console.log)`. */
export function withCallbacks(call: Call): Call {
  const callable = (arg: Value): Value =>
    arg.kind === "name"
      ? { kind: "function", call: (args) => callLibrary(arg.name, { ...call, args: args.slice(0, 1) }) }
      : arg;
  return { ...call, args: call.args.map(callable) };
}

export const isInLibrary = (name: string) => BUILTINS.has(name);

export function callLibrary(name: string, call: Call): Value {
  // A bare name may come from `import *`, or from a module that is loaded in a way that was not followed.
  const builtin =
    BUILTINS.get(name) ??
    ["json", "child_process", "stream/consumers"]
      .map((module) => BUILTINS.get(`${module}.${name}`))
      .find(Boolean);
  if (builtin) return builtin(call, name);
  const [self, ...args] = call.args;
  if (self && name.startsWith("str.")) return call.asMethod(self, name.slice(4), args);
  if (isErrorClass(name)) return errorOf(name, argument(call, 0), call.at);
  // A helper from a package, such as `get-stdin`.
  if (
    /(read|get)[-_]?(all)?[-_]?stdin/i.test(name) ||
    name === "process.stdin.getReader" ||
    nameOf(call.args[0]) === STREAMS[0]
  )
    return unknown(STDIN);

  if (/merge|assign|defaults|extend|define|set(attr)?$/i.test(name))
    for (const part of call.args.slice(0, 1).flatMap(objectsIn)) part.open = true;
  if (isAction(name) || (call.isStatement && !/^(process|sys|logging|time)\./.test(name)))
    call.trace.facts.actsUnseen = true;
  // Few functions are known to hand on a text with its quotes.
  const keepsText = /^(repr|textwrap\.|pathlib\.|shlex\.|path\.(?!get|is))/.test(name);
  return keepsText ? unknownCall(call) : unknown(operation("escaped", [unknownCall(call)]));
}

/** An object, and those directly in it. */
function objectsIn(value: Value): ObjectValue[] {
  return value.kind === "object"
    ? [value, ...[...value.entries.values()].flatMap(({ object }) => object ?? [])]
    : [];
}
