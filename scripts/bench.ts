// Times each job that has a speed target, beside `node -e 0` and the peers. See docs/speed.md.
import { parseArgs } from "node:util";
import { fs, os } from "zx";
import { addRows } from "./bench/commands.ts";
import { hookRows } from "./bench/hooks.ts";
import { installRows } from "./bench/install.ts";
import { largeRows } from "./bench/large.ts";
import { loaderRows } from "./bench/loader.ts";
import { probeRows } from "./bench/probe.ts";
import { replayRows } from "./bench/replay.ts";
import { SCRATCH } from "./bench/repos.ts";
import { scaleRows } from "./bench/scale.ts";

const { values, positionals } = parseArgs({
  options: { "agents-from": { type: "string" } },
  allowPositionals: true,
});
const GROUPS = {
  hooks: hookRows,
  add: addRows,
  large: largeRows,
  check: () => loaderRows(values["agents-from"]),
  scale: scaleRows,
  probe: probeRows,
  replay: replayRows,
  install: installRows,
};

console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, load ${os.loadavg()[0]}`,
);
try {
  const unknown = positionals.find((name) => !Object.hasOwn(GROUPS, name));
  if (unknown) throw new Error(`${unknown} is no group. Name any of: ${Object.keys(GROUPS).join(", ")}.`);
  for (const [name, rows] of Object.entries(GROUPS)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    console.log(`\n| ${name} | ms | starts | against | ratio | target |\n|---|--:|--:|---|--:|---|`);
    for (const row of rows()) console.log(row);
  }
} finally {
  await fs.remove(SCRATCH);
}
