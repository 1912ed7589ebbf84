import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { homeOf } from "./platform.ts";

export type Scope = "project" | "user";

/** Where agents and hooks are installed. */
export interface Target {
  scope: Scope;
  /** The project that the command was run for. */
  projectDir: string;
  /** The absolute `.claude` folder, or the user's configuration folder. */
  claudeDir: string;
}

export function userClaudeDir(env: NodeJS.ProcessEnv = process.env): string {
  return env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : join(homeOf(env) || homedir(), ".claude");
}

export function claudeDirOf(projectDir: string, scope: Scope = "project"): string {
  return scope === "user" ? userClaudeDir() : join(projectDir, ".claude");
}

export function resolveTarget(projectDir: string, scope: Scope): Target {
  return { scope, projectDir, claudeDir: claudeDirOf(projectDir, scope) };
}

/** In the home folder, `.claude` is the user's own, and what is in it loads in every repo. */
export function scopeIn(projectDir: string, asked: Scope): Scope {
  const real = (path: string) => (existsSync(path) ? realpathSync(path) : path);
  const own = userClaudeDir();
  return join(real(projectDir), ".claude") === join(real(dirname(own)), basename(own)) ? "user" : asked;
}
