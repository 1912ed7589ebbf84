import { delimiter, join } from "node:path";
import { type Environment, IS_WINDOWS } from "../../core/platform.ts";
import { ancestors } from "../../core/real-paths.ts";
import { commandStart, programStart, type Start } from "../../core/windows/start.ts";
import { runProcess } from "./run-process.ts";

const KEPT_CHARACTERS = 3000;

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

/** Runs a program in `cwd` until `endsAt` at the latest. Undefined means that it succeeded. */
export function runProgram(argv: string[], limits: Limits): Promise<Failure | undefined> {
  const env = withLocalTools(limits.cwd);
  const [file = "", ...args] = argv;
  return run(IS_WINDOWS ? programStart(argv, limits.cwd, env) : { file, args, env }, file, limits);
}

/** The same for a command line. */
export function runCommand(command: string, limits: Limits): Promise<Failure | undefined> {
  // CI keeps test runners out of watch mode.
  const env = { CI: "true", ...withLocalTools(limits.cwd) };
  const start = IS_WINDOWS
    ? commandStart(command, limits.cwd, env)
    : { file: "sh", args: ["-c", command], env };
  return run(start, command.trim().split(" ")[0], limits);
}

async function run(
  start: Start | undefined,
  name: string | undefined,
  limits: Limits,
): Promise<Failure | undefined> {
  if (!start) return { how: "could not be started", notFound: true, output: `${name}: not found` };
  let output = "";
  const onOutput = (text: string) => {
    output = (output + text).slice(-KEPT_CHARACTERS);
  };
  const { exitCode, signal, timedOut } = await runProcess(start, { ...limits, joinsOutput: true, onOutput });
  if (exitCode === 0) return undefined;
  const how = timedOut ? "ran out of time and was stopped" : `failed (${signal ?? `exit ${exitCode}`})`;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colours and cursor moves are noise here
  const plain = output.replace(/\x1b\[[\d;?]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f]/g, "").trim();
  return { how, notFound: NOT_FOUND.includes(exitCode ?? 0), output: plain };
}
