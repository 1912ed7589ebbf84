import type { Checkout } from "../../core/checkout.ts";
import { concatMap } from "../../core/concat-map.ts";
import { filesBelow } from "../../core/files-below.ts";
import { below } from "../../core/real-paths.ts";
import type { FileChange } from "../../programs/changed/file-change.ts";
import type { Effects } from "../shared/effects.ts";
import { whyChangeLoosens, whyRunLoosens } from "../shared/loosening.ts";

/** Its own paths, and for a folder around the hooks, those of their files that it takes. */
function pathsOf({ paths, below: picks }: FileChange, { scriptFolder }: Checkout): string[] {
  const isAround = picks && paths.some((path) => below(path, scriptFolder));
  return isAround ? [...paths, ...[...filesBelow(scriptFolder)].filter(picks)] : paths;
}

/** Why the call could loosen the rules that hold its caller, if it could. */
export function whyLoosens({ shell, changes }: Effects, checkout: Checkout, agent: string | undefined) {
  for (const command of shell?.commands ?? []) {
    const run = shell?.ownWritingRun(command);
    const why = run && whyRunLoosens(run, command.source.args, checkout, agent);
    if (why) return why;
  }
  return whyChangeLoosens(
    concatMap(changes(), (change) => pathsOf(change, checkout)),
    checkout,
    agent,
  );
}
