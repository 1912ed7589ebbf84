import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findShells, type Shells } from "../../client/shells.ts";
import type { HookRun } from "../../client/verdict.ts";
import { errorCode, errorMessage } from "../../core/errors.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { findProgram, killTree } from "../../core/windows/programs.ts";
import { deferCleanup } from "./cleanup.ts";
import { MARK_VARIABLE, trackDescendants } from "./descendants.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { listenForStdin, type StdinPair } from "./stdin-pairs.ts";
import { supervise } from "./supervise.ts";

export interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  stdin: string;
  /** In seconds. */
  timeout: number;
}

export interface ProcessRun extends HookRun {
  ms: number;
  timedOut?: boolean;
  leftProcesses?: boolean;
  ignoredStdin?: boolean;
}

export interface Runner {
  shells: Shells;
  run(launch: Launch): Promise<ProcessRun>;
  /** A new empty folder, which is gone after `close`. */
  makeFolder(): string;
  close(): void;
}

/** An open folder that one running hook, and whatever it starts, holds. */
interface Mark {
  path: string;
  descriptor: number;
}

export function notStarted(cause: string): ProcessRun {
  return { stdout: "", stderr: "", ms: 0, aborted: `it could not be started: ${cause}` };
}

async function failedStart(child: ChildProcess, file: string): Promise<ProcessRun> {
  const [error] = await once(child, "error");
  return notStarted(`${file} (${errorCode(error)})`);
}

async function runProcess(launch: Launch, stdin: StdinPair, mark: Mark): Promise<ProcessRun> {
  const started = performance.now();
  let cleanUp = () => {};
  try {
    const subprocess = spawn(launch.file, launch.args, {
      cwd: launch.cwd,
      env: { ...launch.env, [MARK_VARIABLE]: mark.path },
      stdio: [stdin.theirs, "pipe", "pipe", mark.descriptor],
      detached: true,
    });
    const { pid } = subprocess;
    if (pid === undefined) return await failedStart(subprocess, launch.file);
    stdin.theirs.destroy();
    let leftProcesses = false;
    const endDescendants = trackDescendants(pid, mark.path);
    cleanUp = deferCleanup(() => {
      leftProcesses = endDescendants();
    });
    const wasRead = stdin.send(launch.stdin);
    const run = await supervise(subprocess, launch.timeout);
    const ms = performance.now() - started;
    cleanUp();
    subprocess.stdout?.destroy();
    subprocess.stderr?.destroy();
    // A process that we could not find may hold stdin open for ever.
    const patience = setTimeout(stdin.close, 200);
    const ignoredStdin = !(await wasRead);
    clearTimeout(patience);
    return { ...run, ms, ignoredStdin, leftProcesses: leftProcesses && !run.aborted };
  } catch (error) {
    return notStarted(errorMessage(error));
  } finally {
    cleanUp();
    stdin.theirs.destroy();
    stdin.close();
  }
}

/** With a pipe for stdin and no process groups, neither unread input nor a process left behind can be seen. */
async function runOnWindows({ file, args, cwd, env, stdin, timeout }: Launch): Promise<ProcessRun> {
  const started = performance.now();
  const child = spawn(findProgram(file, env, cwd) ?? file, args, { cwd, env, windowsHide: true });
  const { pid } = child;
  if (pid === undefined) return failedStart(child, file);
  const cleanUp = deferCleanup(() => {
    if (child.exitCode === null) killTree(pid);
    child.kill();
  });
  child.stdin.on("error", () => {}).end(stdin);
  const run = await supervise(child, timeout);
  cleanUp();
  for (const stream of child.stdio) stream?.destroy();
  return { ...run, ms: performance.now() - started };
}

/** A socket's path may hold about 100 bytes. */
const shortTempDir = () => (IS_WINDOWS || Buffer.byteLength(tmpdir()) < 70 ? tmpdir() : "/tmp");

export async function startRunner(): Promise<Runner> {
  const folder = scratchFolder(shortTempDir(), "hook-run-");
  let count = 0;
  const makeFolder = () => {
    const path = join(folder.path, String(++count));
    mkdirSync(path);
    return path;
  };
  const shells = findShells();
  if (IS_WINDOWS)
    return {
      shells,
      makeFolder,
      run: (launch) => runOnWindows(launch).catch((error) => notStarted(errorMessage(error))),
      close: folder.remove,
    };
  const stdin = await listenForStdin(join(folder.path, "stdin"));
  const makeMark = (path = makeFolder()) => ({ path, descriptor: openSync(path, "r") });
  const freeMarks: Mark[] = [];
  return {
    shells,
    makeFolder,
    async run(launch) {
      const mark = freeMarks.pop() ?? makeMark();
      const run = await runProcess(launch, await stdin.open(), mark);
      freeMarks.push(mark);
      return run;
    },
    close() {
      for (const { descriptor } of freeMarks) closeSync(descriptor);
      stdin.close();
      folder.remove();
    },
  };
}
