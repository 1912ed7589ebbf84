import type { EventEmitter, Readable } from "node:stream";
import type { HookRun } from "../../client/verdict.ts";

const MAX_OUTPUT_MIB = 64;
/** After a hook exits, the client waits for its children's output until it has been quiet this long. */
const QUIET_MS = 500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Subprocess = EventEmitter & { stdout: Readable | null; stderr: Readable | null };

/** Collects a hook's output until the client would stop waiting, or until it floods. Kills nothing. */
export function supervise(
  subprocess: Subprocess,
  timeout: number,
): Promise<HookRun & { timedOut?: boolean }> {
  return new Promise((resolve) => {
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let bytes = 0;
    let exit: Pick<HookRun, "exitCode" | "signal"> | undefined;
    let quiet: NodeJS.Timeout | undefined;
    let isOver = false;

    function finish(ending: Partial<HookRun> & { timedOut?: boolean }): void {
      if (isOver) return;
      isOver = true;
      clearTimeout(deadline);
      clearTimeout(quiet);
      const text = (chunks: Buffer[]) =>
        Buffer.concat(ending.aborted ? chunks.slice(0, 16) : chunks).toString();
      resolve({ stdout: text(output.stdout), stderr: text(output.stderr), ...ending });
    }
    const stopWaiting = () => finish({ ...exit, outputLeftOpen: !subprocess.stdout?.readableEnded });
    // On a busy machine the timer can come before output that is already waiting to be read.
    function stopIfQuiet(): void {
      const seen = bytes;
      setImmediate(() => bytes === seen && stopWaiting());
    }
    const deadline = setTimeout(
      () => (exit ? stopWaiting() : finish({ aborted: `it timed out after ${timeout} s`, timedOut: true })),
      Math.min(timeout * 1000, LONGEST_TIMER_MS),
    );

    for (const name of ["stdout", "stderr"] as const) {
      subprocess[name]?.on("data", (chunk: Buffer) => {
        if (isOver) return;
        output[name].push(chunk);
        bytes += chunk.length;
        quiet?.refresh();
        if (bytes > MAX_OUTPUT_MIB * 2 ** 20) {
          finish({ aborted: `it flooded ${name} and was ended after ${MAX_OUTPUT_MIB} MiB` });
        }
      });
    }
    subprocess.once("exit", (code: number | null, signal: string | null) => {
      exit = { exitCode: code ?? undefined, signal: signal ?? undefined };
      if (!isOver) quiet = setTimeout(stopIfQuiet, QUIET_MS);
    });
    subprocess.once("close", () => finish({ ...exit }));
  });
}
