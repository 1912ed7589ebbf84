import { across, concat, EMPTY, either, literal, NOTHING, nameOf, operation, unknown } from "../../values.ts";
import { argument, type Call, invoke, keyword, unknownCall } from "../call.ts";
import { join } from "../collections.ts";
import { ownConsole, richConsole } from "../instances.ts";
import { logLine, spaced, stream, streamOf, write } from "../process.ts";

import type { Row } from "./row.ts";

/** A script may point `console.log` at stderr. */
const consoleOut = ({ redirects }: Call) => stream(redirects.get("console.log") ? 2 : 1);

/** What prints, logs, or points a stream elsewhere. */
export const OUTPUT: Row[] = [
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
    ["console.log", "console.info", "console.dir", "console.debug"],
    (call) => write(call, consoleOut(call), logLine(call)),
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
    ["logging.config.dictConfig"],
    ({ redirects, args: [config] }) => {
      const handlers = config?.kind === "object" ? config.entries.get("handlers")?.object : undefined;
      const targets = [...(handlers?.entries.values() ?? [])].map(({ object }) => {
        if (object?.entries.get("class")?.string !== "logging.StreamHandler") return unknown();
        const given = object.entries.get("stream");
        return given?.string === "ext://sys.stdout"
          ? stream(1)
          : given && !given.string
            ? given.value
            : stream(2);
      });
      redirects.set("logging", targets.length > 0 ? either(targets.map((value) => ({ value }))) : unknown());
      return NOTHING;
    },
  ],
  [
    [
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
    ["logging.info", "logging.debug"],
    (call, name) => {
      const isShown =
        call.redirects.has("logging") &&
        call.words.some((word) => word === "DEBUG" || (word === "INFO" && name.endsWith("info")));
      return isShown ? write(call, call.redirects.get("logging"), spaced(call)) : unknownCall(call);
    },
  ],
  [["console.error", "console.warn"], (call) => write(call, stream(2), logLine(call))],
  [["loguru.logger.info", "loguru.logger.debug"], (call) => write(call, stream(2), spaced(call))],
  [
    ["console.timeEnd", "console.timeLog", "console.count"],
    (call) => write(call, stream(1), concat([spaced(call), literal(": ms")])),
  ],
  [
    ["console.group", "console.groupCollapsed"],
    (call) => (call.args.length > 0 ? write(call, stream(1), logLine(call)) : NOTHING),
  ],
  [["console.table"], (call) => write(call, consoleOut(call), concat([literal("(index) "), spaced(call)]))],
  [["util.format"], logLine],
  [["warnings.warn", "process.emitWarning"], (call) => write(call, stream(2), argument(call, 0))],
  [
    ["pprint.pprint", "pprint.pp"],
    (call) => write(call, keyword(call, "stream") ?? stream(1), argument(call, 0)),
  ],
  [["console.Console", "Console"], ownConsole],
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
    ["process.stdout.writelines", "process.stderr.writelines"],
    (call, name) => write(call, stream(name.includes("stdout") ? 1 : 2), join(argument(call, 0), EMPTY)),
  ],
  [["rich.console.Console"], richConsole],
  [
    ["click.echo", "click.secho", "typer.echo", "typer.secho"],
    (call) => write(call, keyword(call, "file") ?? stream(keyword(call, "err") ? 2 : 1), argument(call, 0)),
  ],
  [
    ["os.dup2"],
    (call) => {
      const [to, from] = call.args.map((arg) => streamOf(call, arg));
      if (from) call.redirects.set(nameOf(from), to ?? unknown());
      return NOTHING;
    },
  ],
  [["process.stdout.writer", "process.stderr.writer"], (_, name) => stream(name.includes("stdout") ? 1 : 2)],
  [
    ["contextlib.redirect_stdout"],
    (call) => {
      call.redirects.set("process.stdout", call.args[0] ?? stream(1));
      return NOTHING;
    },
  ],
];
