const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const pending = new Set<() => void>();

function cleanUpAll(): void {
  for (const cleanUp of [...pending].reverse()) cleanUp();
}

/** Hooks have process groups of their own, so Ctrl-C never reaches them. The signal then takes its course. */
function onSignal(signal: NodeJS.Signals): void {
  cleanUpAll();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function listen(method: "on" | "off"): void {
  process[method]("exit", cleanUpAll);
  for (const signal of SIGNALS) process[method](signal, onSignal);
}

/** Runs `work` once: when the returned function is called, or when this process is about to end. */
export function deferCleanup(work: () => void): () => void {
  const cleanUp = () => {
    if (!pending.delete(cleanUp)) return;
    work();
    if (pending.size === 0) listen("off");
  };
  if (pending.size === 0) listen("on");
  pending.add(cleanUp);
  return cleanUp;
}
