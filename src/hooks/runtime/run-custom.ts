import { spawn } from "node:child_process";
import { join } from "node:path";
import type { Attachment } from "../../client/attachments.ts";
import { type HookRun, judge } from "../../client/verdict.ts";
import { readOutput, tryJson } from "../../client/verdict-output.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { findInterpreter } from "../../core/windows/programs.ts";
import { lines, loosenHint, type Reply } from "./answer.ts";

type Custom = NonNullable<Attachment["custom"]>;

const MAX_OUTPUT = 2 ** 20;
const DRAIN_MS = 500;

function run(script: string, { runner, timeout }: Custom, stdin: string): Promise<HookRun> {
  const [program = "", ...options] = runner.trim().split(/\s+/);
  const file = program === "node" ? process.execPath : IS_WINDOWS ? findInterpreter(program) : program;
  const child = spawn(file, [...options, script], { windowsHide: true });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      if (output[name].length < MAX_OUTPUT) output[name] += text;
    });
  }
  // A script need not read the call.
  child.stdin.on("error", () => {}).end(stdin);
  return new Promise((resolve) => {
    const abort = (aborted: string) => resolve({ ...output, aborted });
    const finish = (code: number | null, signal: string | null) =>
      resolve({ ...output, exitCode: code ?? undefined, signal: signal ?? undefined });
    setTimeout(() => {
      child.kill("SIGKILL");
      abort(`it timed out after ${timeout} s`);
    }, timeout * 1000);
    child.on("error", (error) => abort(`it did not start (${error.message})`));
    child.on("close", finish);
    // A process that it left behind could hold the pipes open for ever.
    child.on("exit", (code, signal) => setTimeout(finish, DRAIN_MS, code, signal));
  });
}

/** Runs a script of the user's own, and takes its answer as the client would. Any failure blocks. */
export async function runCustom(attachment: Attachment, custom: Custom, payload: object): Promise<Reply> {
  const script = join(attachment.folder, attachment.script);
  const ran = await run(script, custom, `${JSON.stringify({ ...payload, only_hook: undefined })}\n`);
  const handler = { type: "command", command: script, onFailure: "block" } as const;
  const { failure, hint: _, ...decision } = judge(attachment.event, handler, ran);
  const isAnswer = !failure && readOutput(ran.stdout).kind === "answer";
  const printed = isAnswer
    ? (tryJson(ran.stdout.trim()) as Reply["printed"] & { systemMessage?: string })
    : {};
  const reply = { ...decision, printed, message: printed.systemMessage };
  if (decision.outcome !== "block") return reply;
  const why = failure ? lines([`${failure}.`, ran.stderr.trim()]) : decision.reason;
  const signed = why?.startsWith(`${attachment.hook}: `) ? why : `${attachment.hook}: ${why}`;
  // An agent that was sent back once for a fault of the hook's would be sent back for ever.
  if (failure && "stop_hook_active" in payload && payload.stop_hook_active)
    return { outcome: "pass", message: signed };
  return { ...reply, reason: lines([signed, loosenHint(script)]) };
}
