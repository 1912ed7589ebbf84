import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/** Two marks that a hook's descendants inherit, wherever they go: a variable, and an open folder. */
export const MARK_VARIABLE = "CREATE_AGENT_HOOK_RUN";
const MARK_DESCRIPTOR = 3;

/** The hooks that are running. Each leads a session and a process group. */
const leaders = new Set<number>();

/** A process may be gone by the time we look at it. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const kill = (pid: number) => attempt(() => process.kill(pid, "SIGKILL"));
const readProc = (path: string) => attempt(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";

/** Process ids count up and wrap round, so only those given out since `first` need a look. */
function startedSince(first: number): number[] {
  const last = Number(readProc("loadavg").split(" ").at(-1));
  const isNewer = (pid: number) =>
    last >= first ? pid >= first && pid <= last : pid >= first || pid <= last;
  return (attempt(() => readdirSync("/proc")) ?? []).map(Number).filter(isNewer);
}

function findDescendants(leader: number, mark: string): number[] {
  const found: number[] = [];
  for (const pid of startedSince(leader)) {
    if (leaders.has(pid)) continue;
    const stat = readProc(`${pid}/stat`);
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (!state || state === "Z" || leaders.has(Number(session))) continue;
    const isOurs =
      Number(session) === leader ||
      found.includes(Number(parent)) ||
      attempt(() => readlinkSync(`/proc/${pid}/fd/${MARK_DESCRIPTOR}`)) === mark ||
      readProc(`${pid}/environ`).includes(`${MARK_VARIABLE}=${mark}\0`);
    if (isOurs) found.push(pid);
  }
  return found;
}

function endDescendants(leader: number, mark: string): boolean {
  if (process.platform !== "linux") return Boolean(kill(-leader));
  const ended = new Set<number>();
  // One may fork between our look and the kill, so look again until nothing is new.
  for (let round = 0; round < 100; round++) {
    const fresh = findDescendants(leader, mark).filter((pid) => !ended.has(pid));
    if (round === 0) kill(-leader);
    if (fresh.length === 0) break;
    for (const pid of fresh) {
      kill(pid);
      ended.add(pid);
    }
  }
  return ended.size > 0;
}

/**
 * Gives a function that kills a hook's process group and, on Linux, whatever has left it, and tells
 * whether anything was running. `mark` is the folder that the hook was given.
 */
export function trackDescendants(leader: number, mark: string): () => boolean {
  leaders.add(leader);
  return () => {
    leaders.delete(leader);
    return endDescendants(leader, mark);
  };
}
