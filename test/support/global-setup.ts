import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { ifStale } from "../../scripts/build/if-stale.ts";

export default async function setup() {
  await ifStale("dist", () => execa("npm", ["run", "--silent", "build"], { stdio: "inherit" }));
  // Every scratch folder lands under this one, so a run leaves nothing behind.
  const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "create-agent-")));
  process.env.TMPDIR = scratchRoot;
  // Not rmSync: while that blocks, vitest cannot see its last worker end, and reports it as stuck.
  return () => execa("rm", ["-rf", scratchRoot]);
}
