import { createContext, Script } from "node:vm";

const FIRST_BUDGET_MS = 250;
const LEAST_BUDGET_MS = 20;

const slowInputs = new Set<string>();
let sandbox: { script: Script; context: { work?: () => unknown } } | undefined;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Runs work that tests the regular expressions in `input`, perhaps more than once. A script's timeout is the
 * one way to stop those on this thread.
 */
export function withinDeadline<Result>(input: string, work: () => Result): Result | "slow" {
  if (slowInputs.has(input)) return "slow";
  sandbox ??= { script: new Script("work()"), context: createContext({}) };
  sandbox.context.work = work;
  // The budget shrinks with each slow input, so that a repo full of them is still quick.
  const timeout = Math.max(LEAST_BUDGET_MS, Math.floor(FIRST_BUDGET_MS / 2 ** slowInputs.size));
  // On a busy machine the time can pass before the work has had its turn, so only CPU time counts.
  for (const start = cpuMs(); cpuMs() - start < timeout * 0.9; ) {
    try {
      return sandbox.script.runInContext(sandbox.context, { timeout });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") break;
    }
  }
  slowInputs.add(input);
  return "slow";
}
