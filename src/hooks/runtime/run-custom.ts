import { join } from "node:path";
import type { Attachment } from "../../client/attachments.ts";
import { type HookRun, judge } from "../../client/verdict.ts";
import { readOutput, tryJson } from "../../client/verdict-output.ts";
import { errorMessage } from "../../core/errors.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { findInterpreter } from "../../core/windows/programs.ts";
import { lines, loosenHint, type Reply } from "./answer.ts";
import { runProcess } from "./run-process.ts";

type Custom = NonNullable<Attachment["custom"]>;

const MAX_OUTPUT = 2 ** 20;

async function run(script: string, { runner, timeout }: Custom, input: string): Promise<HookRun> {
  const [program = "", ...options] = runner.trim().split(/\s+/);
  const file = program === "node" ? process.execPath : IS_WINDOWS ? findInterpreter(program) : program;
  const output = { stdout: "", stderr: "" };
  const onOutput = (text: string, name: keyof typeof output) => {
    if (output[name].length < MAX_OUTPUT) output[name] += text;
  };
  try {
    const { timedOut, ...ending } = await runProcess(
      { file, args: [...options, script], env: process.env },
      { input, endsAt: Date.now() + timeout * 1000, mayLeaveProcesses: true, onOutput },
    );
    return { ...output, ...(timedOut ? { aborted: `it timed out after ${timeout} s` } : ending) };
  } catch (error) {
    return { ...output, aborted: `it did not start (${errorMessage(error)})` };
  }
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
