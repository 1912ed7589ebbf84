import { existsSync, readFileSync, rmSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, UserError } from "../errors.ts";

export const STAGED_SUFFIX = ".create-agent-staged";
const WAIT_MS = 15_000;
/** A holder names itself the moment it has made the file. */
const UNNAMED_MS = 1000;

export function mutexPath(root: string): string {
  return join(root, ".create-agent-busy");
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Clears up after a run that was killed. The file holds its process ID, then the files that it was staging. */
function breakIfAbandoned(file: string): void {
  try {
    const { ino, mtimeMs } = statSync(file);
    const [pid, ...staged] = readFileSync(file, "utf8").split("\n");
    if (Number(pid) > 0 ? isRunning(Number(pid)) : Math.abs(Date.now() - mtimeMs) < UNNAMED_MS) return;
    const now = statSync(file);
    if (now.ino !== ino || now.mtimeMs !== mtimeMs) return;
    for (const path of staged) if (path.endsWith(STAGED_SUFFIX)) rmSync(path, { force: true });
    rmSync(file);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}

/** Waits until no other run is writing under `root`. Returns the function that lets the next one in. */
export async function holdMutex(root: string, staged: string[], signal?: AbortSignal): Promise<() => void> {
  const file = mutexPath(root);
  // Not `rmSync`, which loads more of Node.
  const release = () => void (existsSync(file) && unlinkSync(file));
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await setTimeout(10)) {
    signal?.throwIfAborted();
    try {
      writeFileSync(file, [process.pid, ...staged].join("\n"), { flag: "wx" });
      return release;
    } catch (error) {
      if (errorCode(error) === "EEXIST") {
        breakIfAbandoned(file);
        continue;
      }
      if ((error as NodeJS.ErrnoException).syscall === "write") release();
      throw error;
    }
  }
  throw new UserError(
    "busy",
    `Another run is writing to ${root}.`,
    `Wait for it. If none is running, delete ${file}.`,
  );
}
