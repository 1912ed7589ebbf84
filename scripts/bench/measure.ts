import { execute, type Run, SCRATCH } from "./repos.ts";

const NODE_START: Run = { argv: [process.execPath, "-e", "0"], cwd: SCRATCH };

const BUDGET_MS = 3000;
const [MIN_ROUNDS, MAX_ROUNDS] = [3, 61];

/** Several runs count as one job, done one after another. */
type Job = Run | Run[];

export interface Comparison {
  /** What to compare with. By default, one Node start. */
  against?: [name: string, Job];
  /** The highest ratio that meets the target. */
  target?: number;
  /** By default, as many as fit in a few seconds. */
  rounds?: number;
  /** By default, wall time. */
  clock?: keyof typeof CLOCKS;
}

/** Each does a run, and gives its milliseconds. */
const CLOCKS = {
  wall(run: Run): number {
    const start = performance.now();
    execute(run);
    return performance.now() - start;
  },
  /** User and system time, of the run and all that it starts. */
  cpu(run: Run): number {
    const argv = ["bash", "-c", `TIMEFORMAT='%U %S'; time "$@" 2>/dev/null`, "bash", ...run.argv];
    const [user = Number.NaN, system = Number.NaN] = execute({ ...run, argv })
      .split(" ")
      .map(Number);
    return (user + system) * 1000;
  },
};

function timeOf(job: Job, clock: (run: Run) => number): number {
  let total = 0;
  for (const run of [job].flat()) {
    run.before?.();
    total += clock(run);
  }
  return total;
}

const median = (times: number[]) =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? Number.NaN;

/** The median time of each job, less what it takes to run nothing. They take turns, so that a busy moment costs all alike. */
function medians(jobs: Job[], clock: (run: Run) => number, wanted?: number): number[] {
  const all = [{ argv: [], cwd: SCRATCH }, ...jobs];
  const warmUp = all.reduce((sum: number, job) => sum + timeOf(job, CLOCKS.wall), 0);
  const rounds = wanted ?? Math.min(MAX_ROUNDS, Math.max(MIN_ROUNDS, Math.round(BUDGET_MS / warmUp)));
  const times = Array.from({ length: rounds }, () => all.map((job) => timeOf(job, clock)));
  const [overhead = 0, ...spent] = all.map((_, index) =>
    median(times.map((round) => round[index] ?? Number.NaN)),
  );
  return spent.map((ms, index) => ms - overhead * [jobs[index]].flat().length);
}

function verdict(ratio: number, target: number | undefined): string {
  return target === undefined ? "" : `${target}: ${ratio <= target ? "met" : "**missed**"}`;
}

function tableRow(...cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

export function row(
  name: string,
  job: Job,
  { against, target, clock = "wall", rounds }: Comparison = {},
): string {
  const jobs = [job, NODE_START, ...(against ? [against[1]] : [])];
  const [ms = 0, start = 0, other = start] = medians(jobs, CLOCKS[clock], rounds);
  const compared = against ? [`${against[0]}, ${other.toFixed(0)} ms`, (ms / other).toFixed(2)] : ["", ""];
  return tableRow(name, ms.toFixed(0), (ms / start).toFixed(2), ...compared, verdict(ms / other, target));
}
