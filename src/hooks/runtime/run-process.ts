import { spawn } from "node:child_process";
import type { Duplex } from "node:stream";
import { IS_WINDOWS } from "../../core/platform.ts";
import { killTree } from "../../core/windows/programs.ts";
import type { Start } from "../../core/windows/start.ts";

const DRAIN_MS = 500;

/**
 * Runs "$@" beside a watcher that kills their process group if our end of descriptor 3 closes with no line sent.
 * It closes when the program exits, when time is up, and even when this hook is itself killed outright.
 */
const SUPERVISOR = '(trap "" TERM INT; read _ <&3 || kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

interface Options {
  cwd?: string;
  endsAt: number;
  input?: string;
  /** Sends stderr to stdout where it can, which keeps their order. */
  joinsOutput?: boolean;
  /** Lets what it has started run on, if it exits in time. */
  mayLeaveProcesses?: boolean;
  onOutput(text: string, stream: "stdout" | "stderr"): void;
}

export interface Ending {
  exitCode?: number;
  signal?: string;
  timedOut: boolean;
}

/** Runs a process until `endsAt` at the latest, and then ends all that it has started too. */
export function runProcess({ file, args, ...start }: Start, options: Options): Promise<Ending> {
  const { cwd, endsAt, input = "", joinsOutput, mayLeaveProcesses, onOutput } = options;
  const child = IS_WINDOWS
    ? spawn(file, args, { ...start, cwd, windowsHide: true })
    : spawn("/bin/sh", ["-c", `${SUPERVISOR}${joinsOutput ? " 2>&1" : ""}`, "sh", file, ...args], {
        ...start,
        cwd,
        detached: true,
        stdio: ["pipe", "pipe", "pipe", "pipe"],
      });
  const watcher = child.stdio[3] as Duplex | undefined;
  // It need not read its input, and may kill the watcher.
  for (const stream of [child.stdin, watcher]) stream?.on("error", () => {});
  child.stdin.end(input);
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (text) => onOutput(text, name));
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    if (IS_WINDOWS && child.pid) killTree(child.pid);
    child.kill("SIGKILL");
  }, endsAt - Date.now()).unref();
  child.on("exit", () => {
    clearTimeout(timer);
    watcher?.end(mayLeaveProcesses && !timedOut ? "\n" : "");
    // A process that is left could hold the pipes open for ever.
    for (const stream of child.stdio) setTimeout(() => stream?.destroy(), DRAIN_MS).unref();
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) =>
      resolve({ exitCode: code ?? undefined, signal: signal ?? undefined, timedOut }),
    );
  });
}
