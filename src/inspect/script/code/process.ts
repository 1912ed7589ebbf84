import { isAbsolute } from "node:path";
import { isChecker, isCheckingScript } from "../checkers.ts";
import { type Command, enclosing, isStdinDevice } from "../facts.ts";
import type { Trace } from "../trace.ts";
import {
  across,
  concat,
  EMPTY,
  either,
  FILE_TEXT,
  isBoolean,
  isOperation,
  literal,
  NOTHING,
  nameOf,
  newObject,
  not,
  type Operation,
  operation,
  partsOf,
  possible,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
  wordsOf,
} from "../values.ts";
import { type Call, invoke, keyword, unknownCall } from "./call.ts";
import { asText, fromJson } from "./collections.ts";
import { countedStatus, flagOf, formatted } from "./operators.ts";

export const STREAMS = ["process.stdin", "process.stdout", "process.stderr"];
export const stream = (descriptor: number): Value => ({ kind: "name", name: STREAMS[descriptor] ?? "" });

/** The stream that a descriptor, a device's name or a stream object stands for. */
export function streamOf({ trace, at }: Call, file: Value | undefined): Value | undefined {
  if (STREAMS.includes(nameOf(file))) return file;
  if (file?.kind === "literal" && typeof file.value === "number") return stream(file.value);
  const device = trace.opensDevice(file, at);
  return device ? stream(isStdinDevice(device) ? 0 : /(out|1)$/.test(device) ? 1 : 2) : undefined;
}

export const readStdin = ({ trace, at, isStatement, args }: Call): Value =>
  trace.readStdin(at, { isDiscarded: isStatement && args.length === 0 });

/** Only a JSON file that is named like a policy is read. Another may be state, which changes between runs. */
function policyIn({ sources, at }: Call, file: Value = unknown()): Value {
  const path = sources.pathIn(file) ?? "";
  const isPolicy =
    isAbsolute(path) && /(polic|rule|pattern|deny|allow|block|guard|protect)[^/\\]*\.json$/.test(path);
  const text = isPolicy && sources.around.read?.(path);
  return text ? literal(text, at) : unknown(FILE_TEXT);
}

export function read(call: Call): Value {
  const [file, ...rest] = call.args;
  const isStdin = nameOf(streamOf(call, file)) === STREAMS[0];
  if (!isStdin) call.trace.opens();
  const text = isStdin ? readStdin(call) : policyIn(call, isOperation(file, "file") ? file.args[0] : file);
  invoke(rest.at(-1), NOTHING, text);
  return text;
}

export function write(call: Call, file: Value | undefined, text: Value): Value {
  for (const option of file ? possible(file) : []) {
    const name = nameOf(streamOf(call, call.redirects.get(nameOf(option)) ?? option));
    if (name) call.trace.print(name === STREAMS[1] ? "stdout" : "stderr", text, call.at);
    else call.trace.writesTo(option);
  }
  return NOTHING;
}

export function spaced({ args, isPython }: Call): Value {
  const shown = (one: Value) =>
    isPython && one.kind === "object" && one.entries.has("__str__") ? asText(one) : one;
  return concat(
    args
      .map((arg) => (possible(arg).some(({ kind }) => kind === "object") ? across(arg, shown) : arg))
      .flatMap((arg, index) => (index > 0 ? [literal(" "), arg] : arg)),
  );
}

/** What `console.log` and `util.format` make of their arguments. */
export function logLine(call: Call): Value {
  const [format = EMPTY, ...values] = call.args;
  const holes = stringOf(format)?.match(/%[sdj]/g)?.length ?? 0;
  if (holes === 0 || values.length === 0) return spaced(call);
  const line = formatted(format, /(%[sdj%])/, (hole, index) =>
    hole === "%j" ? operation("json", [values[index] ?? NOTHING]) : values[index],
  );
  return spaced({ ...call, args: [line, ...values.slice(holes)] });
}

/** What a library gives back is marked as escaped. */
function isFromLibrary(text: Value): boolean {
  const parts = partsOf(text);
  return (
    parts.some((part) => isOperation(part, "escaped")) &&
    !parts.some((part) => nameOf(part).startsWith("process.stdin"))
  );
}

/** However it was read: a script that has turned to stdin, and to nothing else, has only that to parse. */
function mustBeInput({ awaitsInput, facts, path }: Trace, text: Value): boolean {
  const hasOtherSource =
    facts.files.reads ||
    facts.commands.length > 0 ||
    partsOf(text).some(
      (part) =>
        part.kind === "field" ||
        (part.kind === "operation" && /^(env|arguments|json|ownPath)$/.test(part.operator)),
    );
  return (
    Boolean(awaitsInput) &&
    !hasOtherSource &&
    !isFromLibrary(text) &&
    [...enclosing(path)].every(({ kind }) => kind !== "error-handler")
  );
}

export function parse(call: Call, text: Value): Value {
  if (text.kind === "literal") return fromJson(sketchOf(text), text.at);
  if (call.trace.parsesInput(text) || mustBeInput(call.trace, text)) {
    call.trace.awaitsInput = false;
    // A reviver may rename any key.
    if (call.args[1]?.kind === "function") return unknown(text);
    const [input, reshape] = [call.trace.field([], call.at), keyword(call, "object_hook")];
    return reshape?.kind === "function" ? invoke(reshape, input) : input;
  }
  if (isOperation(text, "json")) return text.args[0] ?? text;
  // A value in a data file is as likely to be a number or a name.
  return partsOf(text).includes(FILE_TEXT) ? unknown() : unknown(text);
}

/** A test that is given as the exit code comes to 1 where it holds, and to 0 elsewhere. */
export const statusOfTest = (value: Value): Value | undefined =>
  value.kind === "operation" && isBoolean(value) ? operation("status", [not(value)]) : undefined;

/** Given to Python's `exit`, it is printed and the status is 1. */
export const isMessage = (value: Value) => stringOf(value) !== undefined || isOperation(value, "concat");

export function exit(
  {
    trace,
    exitCode,
    args: [given = trace.read(exitCode, literal(0))],
    at,
    source,
    swallowsExit,
    caughtExits,
    redirects,
  }: Call,
  name: string,
): Value {
  if (caughtExits && name !== "os._exit") {
    const error = { ...newObject(at), classes: ["SystemExit"] };
    for (const key of ["code", "message"]) setEntry(error, key, given, at);
    trace.jump(caughtExits, { value: error, site: { at, source } });
    return NOTHING;
  }
  const status = across(given, (one) =>
    one !== given && statusOfTest(one) ? flagOf(trace, one) : countedStatus(trace, one),
  );
  invoke(redirects.get("exit"), status);
  if (trace.isClosed) return NOTHING;
  const message = possible(status).find(isMessage);
  if (message) trace.print("stderr", message, at);
  const asCode = (value: Value): Value =>
    value.kind === "either"
      ? either(value.options.map((option) => ({ ...option, value: asCode(option.value) })))
      : isMessage(value)
        ? literal(1)
        : value;
  trace.exit(statusOfTest(status) ?? (possible(status).length > 20 ? status : asCode(status)), at, source, {
    isImplicit: false,
    isSwallowed: swallowsExit && name !== "os._exit",
  });
  return NOTHING;
}

/** Only the failure of a project's check is followed. */
export function throwOnFailure({ trace, source, raise }: Call, run: Operation): Value {
  if (trace.facts.checks.has(run.args))
    trace.when(run, source, () => {
      raise(operation("instance", [literal("CalledProcessError"), run]));
      return NOTHING;
    });
  return NOTHING;
}

/** Where a child's stdout leads. Python's inherits it unless it is told otherwise, and Node's only when it is told to. */
function stdoutOfChild(call: Call, name: string, argv: Value[]): Command["stdout"] {
  const { args, named, redirects, isPython } = call;
  const options = named ?? args.findLast((arg) => arg.kind === "object");
  const option = (key: string) => options?.entries.get(key)?.value;
  const stdio = option("stdio");
  const given = option("stdout") ?? (stdio?.kind === "list" ? stdio.items[1]?.value : stdio);
  const target = given ? nameOf(given) || sketchOf(given) : undefined;
  if (target === STREAMS[2] || target === "2") return "stderr";
  const isRedirected =
    redirects.has("process.stdout") || (argv.length === 1 && /(?<!2)>|\|/.test(sketchOf(argv[0] ?? EMPTY)));
  // Bun's shell passes the output on, unless a method in the same statement takes it.
  const statement = () => call.sources.text.slice(call.at, call.at + 400).split(/\n(?!\s*\.)/)[0] ?? "";
  const isEchoed =
    /^bun\.\$$/i.test(name) &&
    /`(\s*\.(nothrow|cwd|env)\([^)]*\))*\)?(\.exitCode)?;?$/.test(statement()) &&
    /await \S*$/.test(call.sources.text.slice(Math.max(0, call.at - 12), call.at));
  const inherits = target
    ? [STREAMS[1], "1", "inherit"].includes(target)
    : isEchoed || (isPython && !name.endsWith("output") && !option("capture_output") && !options?.open);
  return inherits && !isRedirected ? "stdout" : undefined;
}

export function start(call: Call, name: string): Value {
  const { trace, at } = call;
  const [given = keyword(call, "args") ?? unknown(), ...rest] = call.args;
  if (given.kind === "either")
    return trace.branching(given, (one) => start({ ...call, args: [one, ...rest] }, name));
  const command =
    (given.kind === "object"
      ? given.entries.get("cmd")?.value
      : isOperation(given, "split") && given.args[0]) || given;
  const more = rest[0]?.kind === "object" ? rest[0].entries.get("args")?.value : rest[0];
  const lists = more?.kind === "list" ? [command, more] : [command];
  const argv = lists.flatMap((arg) => (arg.kind === "list" ? arg.items.map(({ value }) => value) : arg));
  const stdout = stdoutOfChild(call, name, argv);
  const run = trace.run(argv, at, stdout);
  if (stdout === "stderr") trace.print("stderr", operation("output", [run]), at);
  if (call.isPython && !keyword(call, "input") && !keyword(call, "stdin"))
    for (const word of wordsOf(argv).filter(isStdinDevice)) trace.opensDevice(literal(word), at);
  const check = keyword(call, "check");
  const throws =
    /check_|exec(File)?Sync$/.test(name) ||
    (check?.kind === "literal" && check.value) ||
    (/\$|execa/.test(name) && !call.words.some((word) => /^(nothrow|throws|reject)$/.test(word)));
  if (isChecker(argv) || isCheckingScript(argv)) trace.facts.checks.add(argv);
  if (throws) throwOnFailure(call, run);
  const callback = /\.exec(File)?$/.test(name) ? rest.at(-1) : undefined;
  // Its first argument is an error only after a failure, and has the status as its `code`.
  if (callback?.kind === "function")
    invoke(callback, run, operation("output", [run]), operation("output", [run]));
  else unknownCall(call);
  return /output$|exec(File)?Sync$/.test(name) ? operation("output", [run]) : run;
}
