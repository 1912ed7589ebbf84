import { statSync } from "node:fs";
import { extname } from "node:path";
import { EVENT_NAMES } from "../client/events.ts";
import type { WiredHook } from "../client/hook-config.ts";
import type { CommandHandler } from "../client/hook-handler.ts";
import { UsageError } from "../core/errors.ts";
import { kindOf } from "../core/paths.ts";
import { IS_WINDOWS } from "../core/platform.ts";
import { shellQuote } from "../core/shell-quote.ts";
import { findInterpreter } from "../core/windows/programs.ts";

const RUNNERS = new Map(
  Object.entries({
    js: "node",
    cjs: "node",
    mjs: "node",
    py: "python3",
    sh: "bash",
    bash: "bash",
    rb: "ruby",
  }),
);

/** A script that is not wired yet, as if it were the hook of every event. */
export function scriptHooks(script: string): WiredHook[] {
  if (kindOf(script) !== "file")
    throw new UsageError("no-such-script", `${script} is not a file.`, "Correct the path.");
  const runner = RUNNERS.get(extname(script).slice(1));
  const isExecutable = (statSync(script).mode & 0o111) !== 0;
  const command = isExecutable || !runner ? shellQuote(script) : `${runner} ${shellQuote(script)}`;
  // Windows may have no shell that reads those quotes.
  const handler: CommandHandler =
    IS_WINDOWS && runner
      ? { type: "command", command: findInterpreter(runner), args: [script] }
      : { type: "command", command };
  return EVENT_NAMES.map((event) => ({
    event,
    handler,
    origin: { source: "cli", file: script },
    path: [],
    line: () => 1,
  }));
}
