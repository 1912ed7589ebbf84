// Objects that a library makes, whose methods a hook then calls.
import { DEVICE } from "../facts.ts";
import {
  anyOf,
  literal,
  NOTHING,
  nameOf,
  newObject,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { argument, type Call, invoke, keyword } from "./call.ts";
import { memberOf } from "./members.ts";
import { exit, logLine, STREAMS, spaced, stream, streamOf, write } from "./process.ts";

function withMethods(made: Call, methods: Record<string, (call: Call) => Value>): Value {
  const object = { ...newObject(made.at), open: true };
  for (const [name, method] of Object.entries(methods))
    setEntry(
      object,
      name,
      { kind: "function", call: (args, named) => method({ ...made, args, named }) },
      made.at,
    );
  return object;
}

export function richConsole(made: Call): Value {
  const toStderr = keyword(made, "stderr");
  const file = keyword(made, "file") ?? stream(toStderr?.kind === "literal" && toStderr.value ? 2 : 1);
  return withMethods(made, { print: (call) => write(call, file, spaced(call)) });
}

/** Node's `new Console(stdout, stderr)`. */
export function ownConsole(made: Call): Value {
  const given = argument(made, 0);
  const [out, errors = out] =
    given.kind === "object" ? ["stdout", "stderr"].map((key) => given.entries.get(key)?.value) : made.args;
  const to = (file?: Value) => (call: Call) => write(call, file, logLine(call));
  const onOut = ["log", "info", "debug", "table", "timeEnd"].map((name) => [name, to(out)]);
  return withMethods(made, { ...Object.fromEntries(onOut), warn: to(errors), error: to(errors) });
}

/** `picomatch(globs)` and `new Bun.Glob(glob)`. */
export function globMatcher(made: Call, name: string): Value {
  const globs = argument(made, 0);
  const patterns = globs.kind === "list" ? globs.items.map(({ value }) => value) : [globs];
  const fits = ([path = unknown()]: Value[]) =>
    anyOf(patterns.map((glob) => made.trace.compare("glob", path, glob, made.at)));
  return name.endsWith("Glob")
    ? withMethods(made, { match: ({ args }) => fits(args) })
    : { kind: "function", call: fits };
}

export function emitter(made: Call): Value {
  const listeners: Value[][] = [];
  const on = ({ args }: Call) => {
    listeners.push(args);
    return self;
  };
  const self = withMethods(made, {
    on,
    once: on,
    emit({ trace, args: [event = unknown(), ...args], at }) {
      for (const [name = unknown(), listener] of listeners.slice(0, 20))
        trace.choose(
          trace.compare("equals", event, name, at),
          "",
          () => invoke(listener, ...args),
          () => NOTHING,
        );
      return unknown();
    },
  });
  return self;
}

/** The wiring may pass options, so the parsers of arguments follow only such a default. */
const isOwnStream = (value: Value) => DEVICE.test(stringOf(value) ?? "") || STREAMS.includes(nameOf(value));

/** Node's `parseArgs`. */
export function parsedArguments({ trace, args: [config = unknown()], at }: Call): Value {
  const [parsed, values] = [
    { ...newObject(at), open: true },
    { ...newObject(at), open: true },
  ];
  const options = memberOf(trace, config, literal("options"), at);
  for (const [name, { object }] of options.kind === "object" ? options.entries : []) {
    const value = object?.entries.get("default")?.value;
    if (value && isOwnStream(value)) setEntry(values, name, value, at);
  }
  setEntry(parsed, "values", values, at);
  return parsed;
}

export function argumentParser(made: Call): Value {
  const options = { ...newObject(made.at), open: true };
  function leave(call: Call, status: Value, message?: Value): Value {
    if (message) write(call, stream(2), message);
    return exit({ ...call, args: [status], source: `exit(${sketchOf(status)})` }, "sys.exit");
  }
  return withMethods(made, {
    add_argument(call) {
      const [value, name] = [keyword(call, "default"), keyword(call, "dest") ?? call.args.at(-1)];
      if (!value || !name || !isOwnStream(value)) return unknown();
      const isOpened = keyword(call, "type") && !/^(str|pathlib)/.test(nameOf(keyword(call, "type")));
      const key = sketchOf(name).replace(/^-+/, "").replaceAll("-", "_");
      setEntry(options, key, (isOpened && streamOf(call, value)) || value, call.at);
      return unknown();
    },
    parse_args: () => options,
    exit: (call) =>
      leave(
        call,
        call.args[0] ?? keyword(call, "status") ?? literal(0),
        call.args[1] ?? keyword(call, "message"),
      ),
    error: (call) => leave(call, literal(2), call.args[0]),
  });
}
