import { runFor } from "../../core/deadline.ts";
import { Refusal } from "../../core/refusal.ts";

export const DEADLINE_SECONDS = 5;

let endsAt = Infinity;

/** Runs `work`, and ends it even in the middle of a loop or a regular expression. */
export function withDeadline<T>(seconds: number, work: () => T): T {
  const [outer, own] = [endsAt, Date.now() + seconds * 1000];
  // Each timer is a thread, and none is needed inside one that ends sooner.
  if (outer <= own) return work();
  endsAt = own;
  try {
    const done = runFor(seconds * 1000, work);
    if (done) return done.result;
    throw new Refusal(`no decision after ${seconds} s; make the call shorter or simpler`);
  } finally {
    endsAt = outer;
  }
}
