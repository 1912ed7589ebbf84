import { FULL } from "./needs.ts";

/**
 * Options for fast-check: `runs` runs from a fixed seed, unless FUZZ_RUNS or FUZZ_SEED says otherwise.
 * A costly property gives a smaller number, `quick`, for runs without FULL.
 */
export function fuzz(runs, quick = runs) {
  const numRuns = Number(process.env.FUZZ_RUNS ?? (FULL ? runs : quick));
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns };
}
