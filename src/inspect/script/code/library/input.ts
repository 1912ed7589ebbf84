import { MAX_USUAL_INPUT } from "../../trace.ts";
import {
  holdsInput,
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
import { argumentParser, parsedArguments } from "../instances.ts";
import { firstOf, formatted } from "../operators.ts";
import { parse, read, readStdin, stream, streamOf, write } from "../process.ts";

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
  [["util.parseArgs"], parsedArguments],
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
  [["process.stdin.readline", "input"], ({ trace, at }) => trace.readStdin(at, { isLine: true })],
  [
    ["process.stdin.readlines", "process.stdin.toArray", "process.stdin.arrayBuffer", "process.stdin.bytes"],
    readStdin,
  ],
  [
    ["process.stdin.on", "process.stdin.once", "process.stdin.addListener"],
    (call, name) => {
      const event = stringOf(call.args[0]);
      const isFirstChunk = event === "data" && name.endsWith("once");
      if (event === "error") onlyOnError(call);
      else invoke(call.args[1], isFirstChunk ? call.trace.altered(STDIN, "truncated", call.at) : STDIN);
      if (event === "data") call.trace.listeners++;
      return stream(0);
    },
  ],
  [
    ["process.stdin.setEncoding", "process.stdin.resume", "process.stdin.stream", "readline.createInterface"],
    () => stream(0),
  ],
  [
    ["fileinput.input", "fileinput.FileInput"],
    (call) => {
      const files = call.args[0] ?? keyword(call, "files");
      return streamOf(call, files?.kind === "list" ? files.items[0]?.value : files) ?? stream(0);
    },
  ],
  [["codecs.decode"], (call) => call.asMethod(argument(call, 0), "decode", call.args.slice(1))],
  [
    ["shutil.copyfileobj"],
    (call) => write(call, call.args[1], read({ ...call, args: call.args.slice(0, 1) })),
  ],
  [
    ["ast.literal_eval"],
    (call) =>
      holdsInput(argument(call, 0))
        ? parse(call, call.trace.altered(argument(call, 0), "evaluated", call.at))
        : unknownCall(call),
  ],
  [
    [
      "urllib.parse.unquote",
      "urllib.parse.unquote_plus",
      "html.unescape",
      "decodeURIComponent",
      "decodeURI",
      "unescape",
    ],
    (call) => call.trace.altered(unknown(...call.args), "edited", call.at),
  ],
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
      const isWritten = /[wax]/.test(stringOf(call.args[1] ?? keyword(call, "mode")) ?? "");
      if (!opened && isWritten) call.trace.writesTo(argument(call, 0));
      else if (!opened) call.trace.opens();
      return opened ?? operation("file", [argument(call, 0)]);
    },
  ],
  [
    ["fs.existsSync", "fs.statSync", "path.exists", "path.isfile", "path.isdir"],
    ({ trace, args }, name) => {
      trace.facts.files.reads = true;
      return operation(name.includes("stat") ? "unknown" : "exists", args);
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
