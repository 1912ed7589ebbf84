import { encloses, enclosing } from "../facts.ts";
import { escapeRegex, globRegex } from "../operations.ts";
import { MAX_USUAL_INPUT } from "../trace.ts";
import {
  absolute,
  anyOf,
  EMPTY,
  either,
  isBoolean,
  isOperation,
  listOf,
  literal,
  NOTHING,
  newObject,
  not,
  type ObjectValue,
  type Operator,
  operation,
  possible,
  STDIN,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { argument, type Call, invoke, keyword, unknownCall } from "./call.ts";
import {
  AUTO,
  asTable,
  asText,
  entriesOf,
  fieldsOf,
  filtered,
  firstItem,
  fromPairs,
  join,
  mapped,
  merge,
  mergeInto,
  namedTuple,
  numbered,
  reduced,
  someOf,
  without,
  withoutUndefined,
  zipped,
} from "./collections.ts";
import { argumentParser, emitter, globMatcher, ownConsole, richConsole } from "./instances.ts";
import { across, memberOf, nameOf } from "./members.ts";
import { firstOf, flagOf, formatted, hasType, isInstance } from "./operators.ts";
import { pythonRegex, replace, search } from "./patterns.ts";
import {
  exit,
  logLine,
  parse,
  read,
  readStdin,
  STREAMS,
  spaced,
  start,
  stream,
  streamOf,
  write,
} from "./process.ts";

type Builtin = (call: Call, name: string) => Value;

const same: Builtin = (call) => argument(call, 0);
const applying =
  (operator: Operator): Builtin =>
  ({ args }) =>
    operation(operator, args);

/** True or false, whichever call it is. */
const isFlag = (value: Value) =>
  isBoolean(value) || (value.kind === "field" && value.path[0] === "stop_hook_active");

function onlyOnError({ trace, args }: Call): Value {
  for (const arg of args) trace.when(literal(false), "", () => invoke(arg), "error-handler");
  return unknown();
}

/** What the standard libraries of Python, Node, Bun and Deno do, by the full name of each function. */
const LIBRARY: [names: string[], Builtin][] = [
  [
    ["print", "rich.print"],
    (call) =>
      write(
        call,
        across(keyword(call, "file") ?? NOTHING, (file) => (file.kind === "literal" ? stream(1) : file)),
        spaced(call),
      ),
  ],
  [
    ["console.log", "console.info", "console.table", "console.dir", "console.debug"],
    (call) => write(call, call.redirects.get("console.log") ? stream(2) : stream(1), logLine(call)),
  ],
  [
    ["logging.warning", "logging.error", "logging.critical"],
    (call) => write(call, call.redirects.get("logging") ?? stream(2), spaced(call)),
  ],
  [
    ["logging.basicConfig", "logging.StreamHandler"],
    (call) => {
      const file = keyword(call, "filename") && unknown();
      if (!keyword(call, "handlers"))
        call.redirects.set("logging", file ?? keyword(call, "stream") ?? call.args[0] ?? stream(2));
      return unknown();
    },
  ],
  [
    [
      "logging.config.dictConfig",
      "logging.config.fileConfig",
      "logging.handlers.TimedRotatingFileHandler",
      "logging.handlers.SysLogHandler",
      "logging.FileHandler",
      "logging.handlers.RotatingFileHandler",
    ],
    ({ redirects }) => {
      if (!redirects.has("logging")) redirects.set("logging", unknown());
      return unknown();
    },
  ],
  [
    ["logging.info"],
    (call) => {
      const isShown =
        call.redirects.has("logging") && call.words.some((word) => word === "INFO" || word === "DEBUG");
      return isShown ? write(call, call.redirects.get("logging"), spaced(call)) : unknownCall(call);
    },
  ],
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
    ["re.split"],
    (call) => operation("split", [argument(call, 1), pythonRegex(argument(call, 0), undefined)]),
  ],
  [["console.error", "console.warn"], (call) => write(call, stream(2), logLine(call))],
  [["loguru.logger.info", "loguru.logger.debug"], (call) => write(call, stream(2), spaced(call))],
  [["os.abort", "process.abort"], (call) => exit({ ...call, args: [literal(134)] }, "os._exit")],
  [["os.read"], (call) => (sketchOf(argument(call, 0)) === "0" ? STDIN : unknownCall(call))],
  [
    ["fs.readSync"],
    ({ args: [descriptor = unknown(), buffer] }) => {
      if (sketchOf(descriptor) === "0" && isOperation(buffer, "unknown")) buffer.args.push(STDIN);
      return unknown();
    },
  ],
  [["util.format"], logLine],
  [["warnings.warn"], (call) => write(call, stream(2), argument(call, 0))],
  [
    ["pprint.pprint", "pprint.pp"],
    (call) => write(call, keyword(call, "stream") ?? stream(1), argument(call, 0)),
  ],
  [["console.Console", "Console"], ownConsole],
  [["events.EventEmitter", "events"], emitter],
  [["argparse.ArgumentParser"], argumentParser],
  [["enum.auto"], () => AUTO],
  [["zip"], ({ args }) => zipped(args)],
  [["functools.reduce"], (call) => reduced(argument(call, 1), { ...call, args: call.args.toSpliced(1, 1) })],
  [["Reflect.get"], (call) => memberOf(call.trace, argument(call, 0), argument(call, 1), call.at)],
  [["Object.hasOwn", "Reflect.has"], ({ args }) => operation("contains", args)],
  [["Array.isArray"], (call) => hasType(argument(call, 0), literal("list"))],
  [["process.env.copy", "process.env.toObject"], () => ({ kind: "name", name: "process.env" })],
  [
    ["path.expandvars"],
    (call) =>
      formatted(argument(call, 0), /(\$\w+|\$\{\w+\})/, (hole) =>
        call.trace.env(hole.replace(/\W/g, ""), call.at),
      ),
  ],
  [
    ["assert", "assert.ok", "assert.strict", "assert.strict.ok", "assert/strict", "assert/strict.ok"],
    (call) =>
      call.trace.when(not(argument(call, 0)), call.source, () => {
        call.raise(callLibrary("AssertionError", { ...call, args: call.args.slice(1) }));
        return NOTHING;
      }).value,
  ],
  [
    ["max", "Math.max"],
    // Of statuses, the highest is one that failed.
    ({ trace, args }) => {
      const all = args.flatMap((arg) => (arg.kind === "list" ? arg.items.map(({ value }) => value) : arg));
      const codes = all.flatMap(possible).map((one) => (one.kind === "literal" ? one.value : undefined));
      if (
        codes.length < 50 &&
        codes.every((code) => typeof code === "number") &&
        args.every(
          (arg) => arg.kind !== "list" || arg.items.every(({ path }) => !path || encloses(path, trace.path)),
        )
      ) {
        const highestFirst = [...new Set(codes)].sort((a, b) => b - a).map((code) => literal(code));
        return either(
          highestFirst.map((code) =>
            trace.when(anyOf(all.map((one) => operation("equals", [one, code]))), "", () => code),
          ),
        );
      }
      return all.some((one) => isOperation(one, "run")) &&
        all.every((one) => isOperation(one, "run") || sketchOf(one) === "0")
        ? anyOf(all)
        : unknown(...args);
    },
  ],
  [
    ["min", "Math.min"],
    ({ trace, args }) => {
      const count = args.find((arg) => isOperation(arg, "length") || isOperation(arg, "run"));
      return count && args.some((arg) => sketchOf(arg) === "1") ? flagOf(trace, count) : unknown(...args);
    },
  ],
  [["pytest.main"], (call) => start({ ...call, args: [listOf([literal("pytest")])] }, "")],
  [
    ["os.execv", "os.execvp", "os.execl", "os.execlp"],
    (call, name) => {
      const argv = name.includes("execv") ? argument(call, 1) : listOf(call.args.slice(1));
      return exit({ ...call, args: [start({ ...call, args: [argv] }, "")] }, "os._exit");
    },
  ],
  [
    ["process.stdout.write", "process.stderr.write", "process.stdout.end", "process.stderr.end"],
    (call, name) => {
      write(call, stream(name.includes("stdout") ? 1 : 2), argument(call, 0));
      return invoke(call.args.at(-1));
    },
  ],
  [
    [
      "fs.writeSync",
      "fs.writeFileSync",
      "fs.writeFile",
      "fs.appendFileSync",
      "fs.appendFile",
      "os.write",
      "Bun.write",
    ],
    (call) => write(call, call.args[0], argument(call, 1)),
  ],
  [
    ["json.dump"],
    (call) => write(call, call.args[1] ?? keyword(call, "fp"), operation("json", [argument(call, 0)])),
  ],
  [
    ["json.dumps", "JSON.stringify"],
    (call) => {
      const value = argument(call, 0);
      // A replacer may leave out or change any value.
      if (!call.isPython && call.args[1] && call.args[1].kind !== "literal")
        return operation("json", [unknown(value)]);
      const own = value.kind === "object" ? value.entries.get("toJSON")?.value : undefined;
      return operation("json", [
        own?.kind === "function"
          ? own.call([], undefined, value)
          : call.isPython
            ? value
            : across(value, withoutUndefined),
      ]);
    },
  ],
  [["json.loads", "JSON.parse", "orjson.loads"], (call) => parse(call, argument(call, 0))],
  [["json.load", "stream/consumers.json"], (call) => parse(call, read(call))],
  [["process.stdin.json"], (call) => parse(call, readStdin(call))],
  [
    [
      "fs.readFileSync",
      "fs.readFile",
      "stream/consumers.text",
      "stream/consumers.buffer",
      "Deno.readTextFile",
      "Deno.readTextFileSync",
    ],
    read,
  ],
  [
    ["process.stdin.read", "process.stdin.text"],
    (call) => {
      const [size] = call.args;
      if (!call.isPython) return STDIN;
      return size?.kind === "literal" && Number(size.value) > 0 && Number(size.value) < MAX_USUAL_INPUT
        ? call.trace.altered(readStdin(call), "truncated", call.at)
        : readStdin(call);
    },
  ],
  [["process.stdin.readline", "process.stdin.readlines", "process.stdin.toArray", "input"], () => STDIN],
  [
    ["process.stdin.on", "process.stdin.once", "process.stdin.addListener"],
    (call) => {
      if (stringOf(call.args[0]) === "error") onlyOnError(call);
      else invoke(call.args[1], STDIN);
      return stream(0);
    },
  ],
  [
    ["process.stdin.setEncoding", "process.stdin.resume", "process.stdin.stream", "readline.createInterface"],
    () => stream(0),
  ],
  [["fileinput.input"], (call) => streamOf(call, call.args[0]) ?? stream(0)],
  [["process.stdin.isatty"], () => literal(false)],
  [
    [
      "open",
      "io.open",
      "codecs.open",
      "fs.open",
      "os.open",
      "Deno.open",
      "Deno.openSync",
      "os.fdopen",
      "fs.createReadStream",
      "fs.openSync",
      "Bun.file",
    ],
    (call) => {
      const options = argument(call, 1);
      const opened = streamOf(
        call,
        (options.kind === "object" && options.entries.get("fd")?.value) || call.args[0],
      );
      if (!opened)
        call.trace.facts.files[
          /[wax]/.test(stringOf(call.args[1] ?? keyword(call, "mode")) ?? "") ? "writes" : "reads"
        ] = true;
      return opened ?? operation("file", [argument(call, 0)]);
    },
  ],
  [
    ["fs.existsSync", "fs.statSync", "path.exists", "path.isfile"],
    ({ trace, args }) => {
      trace.facts.files.reads = true;
      return unknown(...args);
    },
  ],
  [["sys.exit", "exit", "quit", "os._exit", "process.exit", "Deno.exit", "SystemExit"], exit],
  [
    ["process.env.get", "os.getenv"],
    (call) => {
      const name = stringOf(call.args[0]);
      return name ? firstOf(call.trace, call.trace.env(name, call.at), call.args[1] ?? NOTHING) : unknown();
    },
  ],
  [["os.getcwd", "process.cwd", "pathlib.Path.cwd"], () => operation("env", [literal("PWD")])],
  [
    [
      "subprocess.run",
      "subprocess.call",
      "subprocess.check_call",
      "subprocess.check_output",
      "subprocess.Popen",
      "os.system",
      "Deno.Command",
      "Bun.spawnSync",
      "Bun.spawn",
      "Bun.$",
      "bun.$",
      "bun.spawn",
      "bun.spawnSync",
      "zx.$",
      "execa.$",
      "execa.execa",
      "execa.execaSync",
    ],
    start,
  ],
  [
    ["exec", "execSync", "execFile", "execFileSync", "spawn", "spawnSync"].map(
      (name) => `child_process.${name}`,
    ),
    start,
  ],
  [["re.compile"], (call) => pythonRegex(argument(call, 0), call.args[1] ?? keyword(call, "flags"))],
  [
    ["re.search", "re.match", "re.fullmatch", "re.findall"],
    (call, name) =>
      search(
        call,
        argument(call, 1),
        pythonRegex(argument(call, 0), call.args[2] ?? keyword(call, "flags"), name.slice(3)),
      ),
  ],
  [
    ["re.finditer"],
    (call) => unknown(search(call, argument(call, 1), pythonRegex(argument(call, 0), call.args[2]))),
  ],
  [
    ["re.sub"],
    (call) =>
      replace(
        call,
        argument(call, 2),
        operation("regex", [argument(call, 0), literal("g")]),
        argument(call, 1),
      ),
  ],
  [
    ["re.escape"],
    (call) =>
      stringOf(call.args[0]) ? literal(escapeRegex(sketchOf(argument(call, 0)))) : unknown(...call.args),
  ],
  [["RegExp"], (call) => operation("regex", [argument(call, 0), call.args[1] ?? EMPTY])],
  [
    [
      "fnmatch.fnmatch",
      "fnmatch.fnmatchcase",
      "minimatch",
      "minimatch.minimatch",
      "micromatch.isMatch",
      "picomatch.isMatch",
      "path.matchesGlob",
    ],
    (call) => call.trace.compare("glob", argument(call, 0), argument(call, 1), call.at),
  ],
  [["shlex.split"], (call) => operation("split", [argument(call, 0)])],
  [
    ["str", "String"],
    (call) => {
      const value = argument(call, 0);
      if (call.isPython && isFlag(value))
        return call.trace.choose(
          value,
          "",
          () => literal("True"),
          () => literal("False"),
        );
      return asText(value);
    },
  ],
  [
    [
      "list",
      "tuple",
      "set",
      "frozenset",
      "sorted",
      "Set",
      "Array.from",
      "Object.freeze",
      "structuredClone",
      "String.raw",
      "Promise.resolve",
      "Promise.all",
      "iter",
      "collections.deque",
      "copy.copy",
      "copy.deepcopy",
      "types.MappingProxyType",
      "asyncio.run",
      "Buffer.from",
      "Response",
      "io.TextIOWrapper",
      "textwrap.dedent",
      "textwrap.fill",
      "inspect.cleandoc",
      "path.expanduser",
      "dataclasses.asdict",
    ],
    (call) => call.args[0] ?? listOf([]),
  ],
  [["bool", "Boolean"], (call) => not(not(argument(call, 0)))],
  [["url.fileURLToPath", "string.Template"], same],
  [
    ["util.promisify"],
    // Awaited, these two throw when the program fails, as their `Sync` forms do.
    (call) =>
      /^child_process\.exec(File)?$/.test(nameOf(call.args[0]))
        ? { kind: "name", name: `${nameOf(call.args[0])}Sync` }
        : unknownCall(call),
  ],
  [
    ["process.stdout.writelines", "process.stderr.writelines"],
    (call, name) => write(call, stream(name.includes("stdout") ? 1 : 2), join(argument(call, 0), EMPTY)),
  ],
  [["functools.wraps"], () => unknown()],
  [
    ["getattr"],
    (call) =>
      firstOf(
        call.trace,
        memberOf(call.trace, argument(call, 0), argument(call, 1), call.at),
        call.args[2] ?? NOTHING,
      ),
  ],
  [
    ["filter", "map"],
    (call, name) =>
      name === "map" ? mapped(argument(call, 1), withCallbacks(call)) : filtered(argument(call, 1), call),
  ],
  [
    ["operator.itemgetter"],
    ({ trace, args: keys, at }) => ({
      kind: "function",
      call([owner = unknown()]) {
        const items = keys.map((key) => memberOf(trace, owner, key, key.kind === "literal" ? key.at : at));
        return items.length === 1 && items[0] ? items[0] : listOf(items);
      },
    }),
  ],
  [
    ["collections.defaultdict"],
    (call) =>
      nameOf(call.args[0]) === "dict" ? { ...newObject(call.at), growsDicts: true } : unknownCall(call),
  ],
  [["rich.console.Console"], richConsole],
  [["collections.namedtuple"], namedTuple],
  [["enumerate"], (call) => numbered(argument(call, 0), true, call.args.length < 2 && !call.named)],
  [["indexes of"], (call) => numbered(argument(call, 0), false)],
  [
    ["range"],
    ({ args }) =>
      isOperation(args[0], "length") && args.length === 1
        ? numbered(args[0].args[0] ?? unknown(), false)
        : unknown(...args),
  ],
  [["picomatch", "Bun.Glob", "bun.Glob"], globMatcher],
  [
    ["click.echo", "click.secho", "typer.echo", "typer.secho"],
    (call) => write(call, keyword(call, "file") ?? stream(keyword(call, "err") ? 2 : 1), argument(call, 0)),
  ],
  [
    ["typer.Exit"],
    (call, name) => exit({ ...call, args: [call.args[0] ?? keyword(call, "code") ?? literal(0)] }, name),
  ],
  [
    ["click.UsageError", "click.BadParameter", "typer.BadParameter"],
    (call, name) => {
      write(call, stream(2), argument(call, 0));
      return exit({ ...call, args: [literal(2)] }, name);
    },
  ],
  [
    ["os.dup2"],
    (call) => {
      const [to, from] = call.args.map((arg) => streamOf(call, arg));
      if (from) call.redirects.set(nameOf(from), to ?? unknown());
      return NOTHING;
    },
  ],
  [
    ["process.env.setdefault", "process.env.set", "os.putenv"],
    (call) => {
      call.trace.facts.assigned.add(sketchOf(argument(call, 0)));
      return unknown(...call.args);
    },
  ],
  [["setImmediate", "queueMicrotask", "process.nextTick"], (call) => invoke(call.args[0])],
  [
    ["events.once"],
    (call) => (isOperation(call.args[0], "run") ? listOf([call.args[0]]) : unknownCall(call)),
  ],
  [
    ["asyncio.create_subprocess_exec", "asyncio.create_subprocess_shell"],
    (call, name) => start({ ...call, args: [listOf(call.args)] }, name),
  ],
  [
    ["int", "Number"],
    (call) => (isFlag(argument(call, 0)) ? flagOf(call.trace, argument(call, 0)) : argument(call, 0)),
  ],
  [["vars"], (call) => fieldsOf(argument(call, 0))],
  [["Buffer.concat"], (call) => unknown(argument(call, 0))],
  [
    [
      "pathlib.Path",
      "pathlib.PurePath",
      "pathlib.PurePosixPath",
      "path.normalize",
      "path.normpath",
      "path.abspath",
      "path.realpath",
      "path.resolve",
      "fs.realpathSync",
    ],
    ({ args }, name) => {
      const path = args.length === 1 && args[0] ? args[0] : operation("resolve", args);
      return /abspath|real|resolve/.test(name) ? absolute(path) : path;
    },
  ],
  [["path.join"], applying("resolve")],
  [["path.basename"], applying("basename")],
  [["path.dirname"], applying("dirname")],
  [["path.extname"], applying("extension")],
  [["path.splitext"], ({ args }) => listOf([unknown(...args), operation("extension", args)])],
  [["path.split"], ({ args }) => listOf([operation("dirname", args), operation("basename", args)])],
  [
    ["path.parse"],
    ({ args, at }) => {
      const parts = { ...newObject(at), open: true };
      setEntry(parts, "dir", operation("dirname", args), at);
      setEntry(parts, "base", operation("basename", args), at);
      setEntry(parts, "ext", operation("extension", args), at);
      setEntry(parts, "name", unknown(...args), at);
      return parts;
    },
  ],
  [["path.relative"], applying("relative")],
  [
    ["path.relpath"],
    (call) =>
      operation("relative", [
        call.args[1] ?? keyword(call, "start") ?? operation("env", [literal("PWD")]),
        argument(call, 0),
      ]),
  ],
  [["len"], applying("length")],
  [["any", "all"], (call, name) => someOf(argument(call, 0), name === "all")],
  [["next"], (call) => firstItem(argument(call, 0), call.args[1])],
  [["isinstance"], (call) => isInstance(argument(call, 0), argument(call, 1))],
  [
    ["dict", "collections.OrderedDict", "types.SimpleNamespace", "argparse.Namespace"],
    (call) => merge(newObject(call.at), asTable(call.args[0], call.at), call.named),
  ],
  [["Object.fromEntries"], (call) => fromPairs(argument(call, 0), call.at)],
  [
    ["Map"],
    ({ args: [pairs], at }) => {
      if (!pairs) return newObject(at);
      // One whose keys are patterns can only be looped over.
      const [first] = pairs.kind === "list" ? pairs.items : [];
      return first?.value.kind === "list" && isOperation(first.value.items[0]?.value, "regex")
        ? pairs
        : fromPairs(pairs, at);
    },
  ],
  [["process.stdout.writer", "process.stderr.writer"], (_, name) => stream(name.includes("stdout") ? 1 : 2)],
  [["util.styleText"], (call) => argument(call, 1)],
  [
    ["dataclasses.fields"],
    ({ trace, args: [type = unknown()], at }) =>
      trace.each(entriesOf(fieldsOf(type), "keys"), "", (name) => {
        const field = { ...newObject(at), open: true };
        setEntry(field, "name", name, at);
        return field;
      }),
  ],
  [
    ["fnmatch.translate"],
    ({ args: [glob = unknown()], at }) =>
      /^[^()[]+$/.test(stringOf(glob) ?? "") ? literal(globRegex(sketchOf(glob)).source, at) : unknown(glob),
  ],
  [["delete from"], ({ args: [owner = unknown(), key] }) => without(owner, key)],
  [["asyncio.gather"], ({ args }) => listOf(args)],
  [["asyncio.to_thread"], (call) => invoke(withCallbacks(call).args[0], ...call.args.slice(1))],
  [
    ["atexit.register"],
    ({ redirects, args: [last, ...args] }) => {
      redirects.set("exit", { kind: "function", call: () => invoke(last, ...args) });
      return last ?? NOTHING;
    },
  ],
  [
    ["Promise.reject"],
    (call) => {
      call.raise(argument(call, 0));
      return NOTHING;
    },
  ],
  [["Object.assign"], (call) => mergeInto(call, argument(call, 0), ...call.args.slice(1))],
  [
    ["Object.entries", "Object.keys", "Object.values"],
    (call, name) => entriesOf(argument(call, 0), name.slice(7)),
  ],
  [["signal.signal"], onlyOnError],
  // With a delay, it is a way out for a hook that hangs.
  [
    ["setTimeout"],
    (call) => (sketchOf(call.args[1] ?? literal(0)) === "0" ? invoke(call.args[0]) : onlyOnError(call)),
  ],
  [
    ["process.on", "process.once"],
    (call) => {
      const event = sketchOf(argument(call, 0))
        .replace("unhandledRejection", "uncaughtException")
        .replace("beforeExit", "exit");
      call.redirects.set(event, argument(call, 1));
      return event === "exit" ? unknown() : onlyOnError(call);
    },
  ],
  [
    ["contextlib.redirect_stdout"],
    (call) => {
      call.redirects.set("process.stdout", call.args[0] ?? stream(1));
      return NOTHING;
    },
  ],
  [
    ["Promise"],
    (call) => {
      const results: Value[] = [];
      const resolve = ([value = NOTHING]: Value[]) => {
        if (call.trace.path.kind !== "error-handler") results.push(value);
        return NOTHING;
      };
      const reject = ([error = NOTHING]: Value[]) => {
        // In a callback it passes on some other failure, and is no verdict of the script's.
        const isOwn = [...enclosing(call.trace.path)].every(
          ({ kind }) => kind !== "error-handler" && kind !== "function",
        );
        if (isOwn && error.kind === "object") call.raise(error);
        return NOTHING;
      };
      invoke(call.args[0], { kind: "function", call: resolve }, { kind: "function", call: reject });
      return results.length > 1 ? unknown(...results) : (results[0] ?? unknown());
    },
  ],
];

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
  if (/(Error|Exception)$/.test(name)) {
    const error = { ...newObject(call.at), classes: [name.split(".").at(-1) ?? name] };
    setEntry(error, "message", argument(call, 0), call.at);
    return error;
  }
  // A helper from a package, such as `get-stdin`.
  if (
    /(read|get)[-_]?(all)?[-_]?stdin/i.test(name) ||
    name === "process.stdin.getReader" ||
    nameOf(call.args[0]) === STREAMS[0]
  )
    return unknown(STDIN);

  if (/merge|assign|defaults|extend|define|set(attr)?$/i.test(name))
    for (const part of call.args.slice(0, 1).flatMap(objectsIn)) part.open = true;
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
