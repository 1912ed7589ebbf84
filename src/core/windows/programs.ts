import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "../platform.ts";

const ENDINGS = [".exe", ".com", ".cmd", ".bat"];

/** The file that Windows would start for `path`. Beside `prettier.cmd` lies a `prettier` that only sh can run. */
export function withEnding(path: string): string | undefined {
  const hasEnding = ENDINGS.some((ending) => path.toLowerCase().endsWith(ending));
  return (hasEnding ? [path] : ENDINGS.map((ending) => path + ending)).find(existsSync);
}

/** Windows itself would look for a bare name in `cwd` first, where a repo can put anything. */
export function findProgram(name: string, { PATH = "" }: Environment, cwd = "."): string | undefined {
  if (/[\\/]/.test(name)) return withEnding(resolve(cwd, name));
  for (const folder of PATH.replaceAll('"', "").split(delimiter).filter(isAbsolute)) {
    const found = withEnding(join(folder, name));
    if (found) return found;
  }
  return undefined;
}

const GIT_FOLDERS = ["C:\\Program Files\\Git", "C:\\Program Files (x86)\\Git"];

/** Where Claude Code looks for Git Bash. Never on PATH, where `bash` is WSL's. */
export function findGitBash(env: Environment = process.env): string | undefined {
  const git = findProgram("git", env);
  const folders = [...GIT_FOLDERS, ...(git ? [join(git, "..", "..")] : [])];
  const places = [env.CLAUDE_CODE_GIT_BASH_PATH, ...folders.map((folder) => join(folder, "bin", "bash.exe"))];
  return places.find((place) => place && isAbsolute(place) && existsSync(place));
}

/** The interpreter that `name` means on Linux. Here `bash` on PATH is WSL's, and `python3` opens the Store. */
export function findInterpreter(name: string, env: Environment = process.env): string {
  if (name === "bash" || name === "sh")
    return findGitBash(env) ?? join(GIT_FOLDERS[0] ?? "", "bin", "bash.exe");
  const names = name === "python3" ? ["py", "python", name] : [name];
  return names.map((each) => findProgram(each, env)).find(Boolean) ?? name;
}

/** Ends a process and all that it has started. Windows has no process groups. */
export function killTree(pid: number): void {
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(taskkill, ["/T", "/F", "/PID", `${pid}`], { stdio: "ignore", windowsHide: true });
}
