import { spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { type Environment, IS_WINDOWS } from "../../core/platform.ts";
import { ancestors } from "../../core/real-paths.ts";
import { killTree } from "../../core/windows/programs.ts";
import { commandStart, programStart, type Start } from "../../core/windows/start.ts";

const KEPT_CHARACTERS = 3000;
const DRAIN_MS = 500;

/**
 * Runs "$@" beside a watcher that kills their process group once our end of stdin closes. That happens
 * when the program exits, when time is up, and even when this hook is itself killed outright.
 */
const SUPERVISOR =
  'exec 3<&0 </dev/null; (trap "" TERM INT; read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&- 2>&1';

export interface Failure {
  how: string;
  notFound: boolean;
  /** The end of what it printed. */
  output: string;
}

interface Limits {
  cwd: string;
  endsAt: number;
}

/** 127 is sh's, and 9009 cmd.exe's. */
const NOT_FOUND = [127, 9009];

/** As npm does; it also lets a worktree inside the main checkout use the tools installed there. */
function withLocalTools(cwd: string): Environment {
  const localTools = ancestors(cwd).map((folder) => join(folder, "node_modules", ".bin"));
  return { ...process.env, PATH: [...localTools, process.env.PATH].join(delimiter) };
}

const supervised = (argv: string[], env: Environment) => ({
  file: "sh",
  args: ["-c", SUPERVISOR, "sh", ...argv],
  env,
});

/** Runs a program in `cwd` until `endsAt` at the latest. Undefined means that it succeeded. */
export function runProgram(argv: string[], limits: Limits): Promise<Failure | undefined> {
  const env = withLocalTools(limits.cwd);
  return run(IS_WINDOWS ? programStart(argv, limits.cwd, env) : supervised(argv, env), argv[0], limits);
}

/** The same for a command line. */
export function runCommand(command: string, limits: Limits): Promise<Failure | undefined> {
  // CI keeps test runners out of watch mode.
  const env = { CI: "true", ...withLocalTools(limits.cwd) };
  const start = IS_WINDOWS ? commandStart(command, limits.cwd, env) : supervised(["sh", "-c", command], env);
  return run(start, command.trim().split(" ")[0], limits);
}

async function run(
  start: Start | undefined,
  name: string | undefined,
  { cwd, endsAt }: Limits,
): Promise<Failure | undefined> {
  if (!start) return { how: "could not be started", notFound: true, output: `${name}: not found` };
  const { file, args, ...options } = start;
  const child = spawn(file, args, { ...options, cwd, detached: !IS_WINDOWS, windowsHide: true });
  if (IS_WINDOWS) child.stdin.end();
  let output = "";
  let timedOut = false;
  const streams = [child.stdout, child.stderr];
  for (const stream of streams) {
    stream.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
  }
  const timer = setTimeout(() => {
    timedOut = true;
    child.stdin.destroy();
    if (IS_WINDOWS && child.pid) killTree(child.pid);
    child.kill("SIGKILL");
  }, endsAt - Date.now()).unref();

  return new Promise((resolve, reject) => {
    child.on("error", reject);
    // A daemon that left the group could hold the pipe open for ever.
    for (const stream of streams)
      child.on("exit", () => setTimeout(() => stream.destroy(), DRAIN_MS).unref());
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      if (code === 0) return resolve(undefined);
      const how = timedOut ? "ran out of time and was stopped" : `failed (${signal ?? `exit ${code}`})`;
      // biome-ignore lint/suspicious/noControlCharactersInRegex: colours and cursor moves are noise here
      const plain = output.replace(/\x1b\[[\d;?]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f]/g, "").trim();
      resolve({ how, notFound: NOT_FOUND.includes(code ?? 0), output: plain });
    });
  });
}
