import { type HookEvent, isToolEvent } from "../client/events.ts";
import type { HookOrigin } from "../client/hook-config.ts";
import { type CommandHandler, commandWords } from "../client/hook-handler.ts";
import { handlerInEffect, hookProcess } from "../client/shells.ts";
import { judge } from "../client/verdict.ts";
import { tryJson } from "../client/verdict-output.ts";
import { isRecord } from "../core/record.ts";
import { notStarted, type ProcessRun, type Runner } from "./process/runner.ts";
import type { HookReport } from "./types.ts";

/** The client would wait 600 s for a hook that sets no timeout. */
const DEFAULT_TIMEOUT = 30;
const MAX_KEPT = 10_000;
const LARGE_OUTPUT = 2 ** 20;

export interface Surroundings {
  runner: Runner;
  event: HookEvent;
  cwd: string;
  env: Record<string, string>;
  timeout?: number;
}

async function launch(
  handler: CommandHandler,
  origin: HookOrigin,
  stdin: string,
  around: Surroundings,
): Promise<ProcessRun> {
  const { runner, cwd } = around;
  const [pluginVariable] =
    commandWords(handler)
      .join()
      .match(/\$\{CLAUDE_PLUGIN_(ROOT|DATA)\}/) ?? [];
  const isSkillRoot = origin.skillRoot && pluginVariable?.includes("ROOT");
  if (pluginVariable && !origin.pluginRoot && !isSkillRoot)
    return notStarted(`${pluginVariable} exists only in a plugin`);
  const env = { ...around.env };
  if (origin.skillRoot) env.CLAUDE_PLUGIN_ROOT = origin.skillRoot;
  if (origin.pluginRoot) {
    env.CLAUDE_PLUGIN_ROOT = origin.pluginRoot;
    env.CLAUDE_PLUGIN_DATA = runner.makeFolder();
  }
  if (around.event === "SessionStart") env.CLAUDE_ENV_FILE = `${runner.makeFolder()}/env.sh`;
  const start = hookProcess(handler, env, runner.shells);
  if (typeof start === "string") return notStarted(start);
  const timeout = Math.min(handler.timeout ?? around.timeout ?? DEFAULT_TIMEOUT, around.timeout ?? Infinity);
  const run = await runner.run({ ...start, cwd, stdin, timeout });
  if (run.timedOut && timeout !== handler.timeout) {
    run.aborted += ` (the limit of this run; Claude Code would wait ${handler.timeout ?? 600} s)`;
  }
  return run;
}

/** A script may hide the error, so the usual cause is named either way. */
function stdinCause({ stderr }: ProcessRun): string {
  const cause = /\/dev\/(stdin|fd\/0)|\/proc\/self\/fd\/0/.test(stderr)
    ? ": it opens"
    : ", perhaps because it opens";
  return `${cause} /dev/stdin, which fails on the socket that Claude Code gives it. Read descriptor 0, as \`cat\` alone does`;
}

function conduct(run: ProcessRun, event: HookEvent): string[] {
  const size = run.stdout.length + run.stderr.length;
  return [
    run.leftProcesses && "it left a process running, which was ended",
    run.ignoredStdin && isToolEvent(event) && `it never read the call from stdin${stdinCause(run)}`,
    !run.aborted && size > LARGE_OUTPUT && `it flooded its output with ${Math.round(size / 2 ** 20)} MiB`,
  ].filter((warning) => typeof warning === "string");
}

/** A copy, since a slice would keep the whole of a flood in memory. */
function clip(text: string): string {
  return text.length > MAX_KEPT ? `${Buffer.from(text.slice(0, MAX_KEPT))}...` : text;
}

/** Runs one command hook as the client does, and judges what it did. */
export async function runHook(
  handler: CommandHandler,
  origin: HookOrigin,
  payload: object,
  around: Surroundings,
): Promise<Omit<HookReport, "name" | "wiredAt">> {
  const run = await launch(handler, origin, `${JSON.stringify(payload)}\n`, around);
  const verdict = judge(around.event, handlerInEffect(around.event, handler, around.runner.shells), run);
  const answer = tryJson(run.stdout);
  const message = isRecord(answer) ? answer.systemMessage : undefined;
  return {
    status: "ran",
    ...verdict,
    reason: verdict.reason && clip(verdict.reason),
    context: verdict.context && clip(verdict.context),
    exitCode: run.exitCode,
    stdout: clip(run.stdout),
    stderr: clip(run.stderr),
    systemMessage: typeof message === "string" ? clip(message) : undefined,
    ms: Math.round(run.ms),
    warnings: conduct(run, around.event),
  };
}
