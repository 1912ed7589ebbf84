import { Script } from "node:vm";
import { Refusal } from "../../core/refusal.ts";

export const DEADLINE_SECONDS = 5;

let endsAt = Infinity;
const runner = new Script("hookWork()");

/** Runs `work`, and ends it even in the middle of a loop or a regular expression. */
export function withDeadline<T>(seconds: number, work: () => T): T {
  const [outer, own] = [endsAt, Date.now() + seconds * 1000];
  // Each timer is a thread, and none is needed inside one that ends sooner.
  if (outer <= own) return work();
  endsAt = own;
  Object.assign(globalThis, { hookWork: work });
  try {
    return runner.runInThisContext({ timeout: seconds * 1000, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Refusal(`no decision after ${seconds} s; make the call shorter or simpler`);
  } finally {
    endsAt = outer;
  }
}
