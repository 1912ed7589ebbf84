import { MAX_USUAL_INPUT } from "../../trace.ts";
import {
  isOperation,
  literal,
  NOTHING,
  operation,
  STDIN,
  sketchOf,
  stringOf,
  unknown,
} from "../../values.ts";
import { argument, invoke, keyword, unknownCall } from "../call.ts";
import { argumentParser } from "../instances.ts";
import { firstOf, formatted } from "../operators.ts";
import { parse, read, readStdin, stream, streamOf } from "../process.ts";

import { onlyOnError, type Row } from "./row.ts";

/** What reads stdin, a file, the arguments or the environment. */
export const INPUT: Row[] = [
  [["os.read"], (call) => (sketchOf(argument(call, 0)) === "0" ? STDIN : unknownCall(call))],
  [
    ["fs.readSync"],
    ({ args: [descriptor = unknown(), buffer] }) => {
      if (sketchOf(descriptor) === "0" && isOperation(buffer, "unknown")) buffer.args.push(STDIN);
      return unknown();
    },
  ],
  [["argparse.ArgumentParser"], argumentParser],
  [["process.env.copy", "process.env.toObject"], () => ({ kind: "name", name: "process.env" })],
  [
    ["path.expandvars"],
    (call) =>
      formatted(argument(call, 0), /(\$\w+|\$\{\w+\})/, (hole) =>
        call.trace.env(hole.replace(/\W/g, ""), call.at),
      ),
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
    (call, name) => {
      const [size] = call.args;
      // Node's `read` gives what has come so far.
      if (!call.isPython && name.endsWith("read")) return STDIN;
      return size?.kind === "literal" && Number(size.value) > 0 && Number(size.value) < MAX_USUAL_INPUT
        ? call.trace.altered(readStdin(call), "truncated", call.at)
        : readStdin(call);
    },
  ],
  [["process.stdin.readline", "input"], ({ trace, at }) => trace.readStdin(at, true)],
  [
    ["process.stdin.readlines", "process.stdin.toArray", "process.stdin.arrayBuffer", "process.stdin.bytes"],
    readStdin,
  ],
  [
    ["process.stdin.on", "process.stdin.once", "process.stdin.addListener"],
    (call) => {
      if (stringOf(call.args[0]) === "error") onlyOnError(call);
      else invoke(call.args[1], STDIN);
      if (stringOf(call.args[0]) === "data") call.trace.listeners++;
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
  [
    ["process.env.get", "os.getenv"],
    (call) => {
      const name = stringOf(call.args[0]);
      return name ? firstOf(call.trace, call.trace.env(name, call.at), call.args[1] ?? NOTHING) : unknown();
    },
  ],
  [["os.getcwd", "process.cwd", "pathlib.Path.cwd"], () => operation("env", [literal("PWD")])],
  [
    ["process.env.setdefault", "process.env.set", "os.putenv"],
    (call) => {
      call.trace.facts.assigned.add(sketchOf(argument(call, 0)));
      return unknown(...call.args);
    },
  ],
];
