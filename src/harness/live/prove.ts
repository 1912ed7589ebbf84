import { blockingCases, caseCanaries } from "./case-calls.ts";
import type { Original } from "./original.ts";
import { type Observation, type Rig, sendCanaries } from "./send.ts";
import { SITUATION_NAMES } from "./situations.ts";
import type { Subject } from "./subjects.ts";

/** A case is sent only where the canaries have shown that the client runs hooks, and so the safety net. */
function ranHooks(seen: Observation | undefined): boolean {
  return seen !== undefined && "attempts" in seen && seen.attempts.some(({ runs }) => runs.length > 0);
}

/** Sends each subject's blocking cases, and adds what became of them to what has been seen. */
export async function proveCases(rig: Rig, subjects: Subject[], original: Original): Promise<void> {
  if (subjects.every(({ guards }) => guards.every(({ isKit }) => isKit))) return;
  const cases = blockingCases(original);
  const provable = subjects
    .map((subject) => ({ ...subject, canaries: caseCanaries(subject, cases) }))
    .filter(({ canaries }) => canaries.length > 0);
  await Promise.all(
    SITUATION_NAMES.map(async (name) => {
      const callers = provable.filter(({ seen }) => ranHooks(seen.get(name)));
      for (const [index, proof] of (await sendCanaries(rig, name, callers)).entries()) {
        const seen = callers[index]?.seen.get(name);
        if (seen && "attempts" in seen && "attempts" in proof) seen.attempts.push(...proof.attempts);
      }
    }),
  );
}
