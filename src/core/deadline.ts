import { Script } from "node:vm";

const FIRST_BUDGET_MS = 250;
const LEAST_BUDGET_MS = 20;

const slowInputs = new Set<string>();
let runner: Script | undefined;

/** A script's timeout is the one way to end a loop or a regular expression on this thread. */
export function runFor<Result>(timeout: number, work: () => Result): { result: Result } | undefined {
  runner ??= new Script("timedWork()");
  Object.assign(globalThis, { timedWork: work });
  try {
    return { result: runner.runInThisContext({ timeout, displayErrors: false }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return undefined;
  }
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Runs work that tests the regular expressions in `input`, perhaps more than once. */
export function withinDeadline<Result>(input: string, work: () => Result): Result | "slow" {
  if (slowInputs.has(input)) return "slow";
  // The budget shrinks with each slow input, so that a repo full of them is still quick.
  const timeout = Math.max(LEAST_BUDGET_MS, Math.floor(FIRST_BUDGET_MS / 2 ** slowInputs.size));
  // On a busy machine the time can pass before the work has had its turn, so only CPU time counts.
  for (const start = cpuMs(); cpuMs() - start < timeout * 0.9; ) {
    try {
      const done = runFor(timeout, work);
      if (done) return done.result;
    } catch {
      // Such as an expression that overflows the stack.
      break;
    }
  }
  slowInputs.add(input);
  return "slow";
}
