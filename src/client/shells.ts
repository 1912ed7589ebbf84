// How the client starts a command hook. On Windows it takes Git Bash if there is one, and else PowerShell.
import { dirname } from "node:path";
import { slashed } from "../core/path-spelling.ts";
import { type Environment, IS_WINDOWS } from "../core/platform.ts";
import { findGitBash, findProgram } from "../core/windows/programs.ts";
import type { HookEvent } from "./events.ts";
import type { CommandHandler } from "./hook-handler.ts";

/** The shells that the client finds on a machine. */
export interface Shells {
  /** Absent on Windows without Git Bash. */
  sh?: string;
  isGitBash?: boolean;
  powershell: string;
}

const FOLDER_VARIABLE = /\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\}/g;
const POWERSHELL_OPTIONS = ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-Command"];
/** PowerShell would turn a program's exit 2 into 1. */
const KEEPS_EXIT_2 = "\n; if (-not $?) { if ($LASTEXITCODE -eq 2) { exit 2 } }";
/** With no Git Bash, a shell-form hook that fails blocks these, unless it sets `onFailure`. */
const FAIL_CLOSED_WITHOUT_SH: HookEvent[] = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

export function findShells(env: Environment = process.env): Shells {
  if (!IS_WINDOWS) return { sh: "/bin/sh", powershell: "pwsh" };
  const sh = findGitBash(env);
  const powershell = findProgram("pwsh", env) ?? findProgram("powershell", env) ?? "powershell.exe";
  return { sh, isGitBash: sh !== undefined, powershell };
}

/** The tool with which the model runs commands. */
export const shellTool = ({ sh }: Shells) => (sh ? "Bash" : "PowerShell");

function forGitBash(bash: string, env: Record<string, string>): Record<string, string> {
  const folders = Object.entries(env).filter(([name]) => `\${${name}}`.match(FOLDER_VARIABLE));
  const withSlashes = Object.fromEntries(folders.map(([name, path]) => [name, slashed(path)]));
  return { ...env, ...withSlashes, PATH: `${dirname(bash)};${env.PATH}` };
}

/** The process that the client starts for a handler, or why it starts none. */
export function hookProcess(
  { command, args, shell }: CommandHandler,
  env: Record<string, string>,
  { sh, isGitBash, powershell }: Shells,
): { file: string; args: string[]; env: Record<string, string> } | string {
  if (args) {
    const filled = (word: string) => word.replace(FOLDER_VARIABLE, (whole, name) => env[name] ?? whole);
    return { file: filled(command), args: args.map(filled), env };
  }
  if (shell === "bash" && !sh) return 'it has "shell": "bash", and Git Bash was not found';
  if (shell === "powershell" || !sh) {
    const script = command.replace(FOLDER_VARIABLE, (_, name) => `\${env:${name}}`) + KEEPS_EXIT_2;
    return { file: powershell, args: [...POWERSHELL_OPTIONS, script], env };
  }
  if (!isGitBash) return { file: sh, args: ["-c", command], env };
  const isScript = /^\s*\S+\.sh["']?(\s|$)/.test(command);
  return { file: sh, args: ["-c", isScript ? `bash ${command}` : command], env: forGitBash(sh, env) };
}

/** The handler with the options that it has in effect on this machine. */
export function handlerInEffect(event: HookEvent, handler: CommandHandler, { sh }: Shells): CommandHandler {
  const failsClosed = !sh && !handler.args && FAIL_CLOSED_WITHOUT_SH.includes(event);
  return failsClosed ? { ...handler, onFailure: handler.onFailure ?? "block" } : handler;
}
