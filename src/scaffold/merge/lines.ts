import { diff3Merge } from "node-diff3";

/** `live` takes the user's side of each conflict; `marked` shows both, and is there only if there is one. */
export interface Merged {
  live: string;
  marked?: string;
}

export function conflictBetween(yours: string, ours: string): Merged {
  return { live: yours, marked: `<<<<<<< yours\n${yours}=======\n${ours}>>>>>>> create-agent\n` };
}

export function joinMerged(parts: Merged[]): Merged {
  const live = parts.map((part) => part.live).join("");
  if (parts.every(({ marked }) => marked === undefined)) return { live };
  return { live, marked: parts.map((part) => part.marked ?? part.live).join("") };
}

/** The side that changed, if no more than one did or both did alike. */
export function oneSided<T>(base: T, yours: T, ours: T): { value: T } | undefined {
  if (ours === base || ours === yours) return { value: yours };
  return yours === base ? { value: ours } : undefined;
}

export function mergeLines(base: string, yours: string, ours: string): Merged {
  const settled = oneSided(base, yours, ours);
  if (settled) return { live: settled.value };
  const lines = (text: string) => text.replace(/(?<=[^\n])$/, "\n").split(/(?<=\n)/);
  return joinMerged(
    diff3Merge(lines(yours), lines(base), lines(ours)).map(({ ok, conflict }) =>
      conflict ? conflictBetween(conflict.a.join(""), conflict.b.join("")) : { live: ok?.join("") ?? "" },
    ),
  );
}
