// How a program or a command line is started where there is no sh.
import type { Environment } from "../platform.ts";
import { findGitBash, findProgram } from "./programs.ts";

/** What to give `spawn`. */
export interface Start {
  file: string;
  args: string[];
  env: Environment;
  windowsVerbatimArguments?: boolean;
}

const CMD_BUILTINS = ["cd", "echo", "exit", "set", "if", "for", "call", "dir", "type"];
/** The first word of each command in a chain. */
const PROGRAM = /(?<=^\s*|&&\s*)[\w./\\-]+(?=\s|$)/g;

function inCmd(line: string, env: Environment): Start {
  const file = env.ComSpec ?? env.COMSPEC ?? "cmd.exe";
  return { file, args: ["/d", "/v:off", "/s", "/c", `"${line}"`], env, windowsVerbatimArguments: true };
}

/** Undefined if there is no such program. */
export function programStart(
  [name = "", ...args]: string[],
  cwd: string,
  env: Environment,
): Start | undefined {
  const file = findProgram(name, env, cwd);
  if (!file || !/\.(cmd|bat)$/i.test(file)) return file ? { file, args, env } : undefined;
  // Only cmd.exe runs these. It puts in a variable once, so `%` and `&` in a file's name stay text.
  const words = [file, ...args].map((word, at) => [`WORD_${at}`, word.replaceAll('"', '""')] as const);
  const line = words.map(([variable, word]) => (word ? `"%${variable}%"` : '""')).join(" ");
  return inCmd(line, { ...env, ...Object.fromEntries(words) });
}

/** A line written for sh, with its quotes and its programs' paths as cmd.exe takes them: `./gradlew test`. */
export function forCmd(command: string): string {
  return command
    .replace(PROGRAM, (path) => path.replace(/(?<=\bvenv\/)bin(?=\/)/, "Scripts").replaceAll("/", "\\"))
    .replace(/"[^"]*"|'([^'"]*)'/g, (whole, text) => (text === undefined ? whole : `"${text}"`));
}

/** In Git Bash if there is one, and else in cmd.exe, as npm runs a script. Undefined if its first program is missing. */
export function commandStart(command: string, cwd: string, env: Environment): Start | undefined {
  const bash = findGitBash();
  if (bash) return { file: bash, args: ["-c", command], env };
  const line = forCmd(command);
  // cmd.exe may report a missing program with exit 1, like a failed test. After a `cd`, it may be elsewhere.
  const [first = "cd"] = line.match(PROGRAM) ?? [];
  const isMissing =
    !CMD_BUILTINS.includes(first.toLowerCase()) &&
    ![first, `./${first}`].some((name) => findProgram(name, env, cwd));
  return isMissing ? undefined : inCmd(line, env);
}
