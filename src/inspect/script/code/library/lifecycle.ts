import { enclosing } from "../../facts.ts";
import {
  isOperation,
  listOf,
  literal,
  NOTHING,
  nameOf,
  sketchOf,
  unknown,
  type Value,
} from "../../values.ts";
import { argument, invoke, keyword, unknownCall } from "../call.ts";
import { emitter } from "../instances.ts";
import { exit, start, stream, write } from "../process.ts";

import { onlyOnError, type Row } from "./row.ts";

/** What starts a program, ends this one, or runs code later. */
export const LIFECYCLE: Row[] = [
  [["os.abort", "process.abort"], (call) => exit({ ...call, args: [literal(134)] }, "os._exit")],
  [["events.EventEmitter", "events"], emitter],
  [["pytest.main"], (call) => start({ ...call, args: [listOf([literal("pytest")])] }, "")],
  [
    ["unittest.main"],
    (call) => {
      const run = start({ ...call, args: [literal("python3 -m unittest")], named: undefined }, "");
      return keyword(call, "exit") ? unknown() : exit({ ...call, args: [run] }, "sys.exit");
    },
  ],
  [
    ["os.execv", "os.execvp", "os.execl", "os.execlp"],
    (call, name) => {
      const argv = name.includes("execv") ? argument(call, 1) : listOf(call.args.slice(1));
      return exit({ ...call, args: [start({ ...call, args: [argv] }, "")] }, "os._exit");
    },
  ],
  [["sys.exit", "exit", "quit", "os._exit", "process.exit", "Deno.exit", "SystemExit"], exit],
  [
    [
      "subprocess.run",
      "subprocess.call",
      "subprocess.check_call",
      "subprocess.check_output",
      "subprocess.getoutput",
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
  [
    ["util.promisify"],
    // Awaited, these two throw when the program fails, as their `Sync` forms do.
    (call) =>
      /^child_process\.exec(File)?$/.test(nameOf(call.args[0]))
        ? { kind: "name", name: `${nameOf(call.args[0])}Sync` }
        : unknownCall(call),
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
  [["setImmediate", "queueMicrotask", "process.nextTick"], (call) => invoke(call.args[0])],
  [
    ["events.once"],
    (call) => (isOperation(call.args[0], "run") ? listOf([call.args[0]]) : unknownCall(call)),
  ],
  [
    ["asyncio.create_subprocess_exec", "asyncio.create_subprocess_shell"],
    (call, name) => start({ ...call, args: [listOf(call.args)] }, name),
  ],
  [["asyncio.gather"], ({ args }) => listOf(args)],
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
      const { listeners } = call.trace;
      invoke(call.args[0], { kind: "function", call: resolve }, { kind: "function", call: reject });
      // Listeners that stand side by side all get the text, but a promise is awaited before the next is made.
      if (call.trace.listeners > listeners) call.trace.readStdin(call.at);
      call.trace.listeners = listeners;
      return results.length > 1 ? unknown(...results) : (results[0] ?? unknown());
    },
  ],
];
