import { availableParallelism } from "node:os";
import pLimit from "p-limit";

export type Queue = ReturnType<typeof createQueue>;

/** Runs about one client for each core. `close` ends those still running, and waits for them. */
export function createQueue(interrupt?: AbortSignal) {
  const limit = pLimit(Math.min(availableParallelism() + 1, 8));
  const closing = new AbortController();
  const signal = AbortSignal.any([closing.signal, ...(interrupt ? [interrupt] : [])]);
  const tasks: Promise<unknown>[] = [];
  return {
    run<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
      const task = limit(async () => {
        signal.throwIfAborted();
        return work(signal).finally(() => signal.throwIfAborted());
      });
      tasks.push(task);
      return task;
    },
    async close(): Promise<void> {
      closing.abort();
      await Promise.allSettled(tasks);
    },
  };
}
