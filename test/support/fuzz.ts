/** Options for fast-check: `runs` runs from a fixed seed, unless FUZZ_RUNS or FUZZ_SEED says otherwise. */
export function fuzz(runs) {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? runs) };
}
