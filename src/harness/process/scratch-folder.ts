import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { IS_WINDOWS } from "../../core/platform.ts";
import { deferCleanup } from "./cleanup.ts";

/** Waits for its input to end. It tries again for a while, since what we started may still be writing. */
const SWEEP = 'read -r done || for pause in 0 1 2 5; do sleep $pause; rm -rf "$0"; done';

function startSweeper(parent: string, path: string) {
  const sweeper = spawn("/bin/sh", ["-c", SWEEP, path], {
    cwd: parent,
    env: { PATH: "/usr/bin:/bin" },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  for (const part of [sweeper, sweeper.stdin]) part.on("error", () => {});
  sweeper.unref();
  return sweeper;
}

/** Windows deletes no folder that a process still works in. One that stays is no reason to fail. */
export function removeScratch(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  } catch (error) {
    if (!IS_WINDOWS) throw error;
  }
}

/** A private folder that is gone after `remove`, or however this process ends: but for Windows, even by SIGKILL. */
export function scratchFolder(parent: string, prefix: string): { path: string; remove(): void } {
  // Only the native call spells out a short name, which %TEMP% often has.
  const path = realpathSync.native(mkdtempSync(join(parent, prefix)));
  const sweeper = IS_WINDOWS ? undefined : startSweeper(parent, path);
  const clean = deferCleanup(() => removeScratch(path), { alwaysLast: true });
  return {
    path,
    remove() {
      clean();
      sweeper?.stdin.end("done\n");
    },
  };
}
