import { realpathSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { WiredHook } from "../client/hook-config.ts";
import { hookFilesOf, loadSetup, type Setup } from "../client/load.ts";
import { UsageError } from "../core/errors.ts";
import { gitRoot, kindOf, shownPath } from "../core/paths.ts";
import { hookEnvironment } from "./environment.ts";
import { kitHooksAmong } from "./kit-hooks.ts";
import { TRANSCRIPT } from "./payload.ts";
import { type Runner, startRunner } from "./process/runner.ts";
import { scriptHooks } from "./script-hooks.ts";
import type { HarnessOptions, Problem } from "./types.ts";

/** A project's hooks, loaded once and ready for any number of calls. */
export interface Harness {
  options: HarnessOptions;
  setup: Setup;
  /** In the client's order: settings, plugins, then agents' own. */
  hooks: WiredHook[];
  env: Record<string, string>;
  runner: Runner;
  /** A scratch file. */
  transcript: string;
  /** Hooks that are wired in vain, because the client drops their file or entry. */
  problems: Problem[];
}

function folderAt(path: string): string {
  if (kindOf(path) === "folder") return realpathSync.native(path);
  throw new UsageError("no-such-folder", `${resolve(path)} is not a folder.`, "Correct the path.");
}

function wiringProblems(setup: Setup): Problem[] {
  return hookFilesOf(setup).flatMap(({ file, dropped, ignored }) =>
    (dropped.length > 0 ? dropped : ignored).map(({ line, message }) => ({
      file: shownPath(setup.dir, file),
      line,
      message: `Claude Code ${dropped.length > 0 ? "drops this whole file, with every hook in it" : "skips this hook"}: ${message}`,
    })),
  );
}

/** Loads the hooks, does `work` with them, and leaves no process or scratch file behind. */
export async function withHarness<T>(
  options: HarnessOptions,
  work: (harness: Harness) => Promise<T>,
): Promise<T> {
  const setup = await loadSetup({
    dir: folderAt(options.dir ?? gitRoot(process.cwd()) ?? "."),
    personal: options.personal ?? false,
    pluginDirs: options.pluginDirs?.map(folderAt),
  });
  const script = options.script && resolve(options.script);
  const hooks = script
    ? scriptHooks(script)
    : [...setup.hooks, ...setup.agents.flatMap((agent) => (agent.active ? agent.hooks : []))];
  const runner = await startRunner();
  try {
    const transcript = join(runner.makeFolder(), "session.jsonl");
    writeFileSync(transcript, TRANSCRIPT);
    return await work({
      options,
      setup: script ? { ...setup, hooksDisabledBy: undefined } : setup,
      hooks: options.kitOnly ? kitHooksAmong(hooks) : hooks,
      env: hookEnvironment(process.env, options.kitOnly ? {} : setup.settingsEnv),
      runner,
      transcript,
      problems: script ? [] : wiringProblems(setup),
    });
  } finally {
    runner.close();
  }
}
