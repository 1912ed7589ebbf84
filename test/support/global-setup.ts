import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";

export default function setup() {
  execaSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  // Every scratch folder lands under this one, so a run leaves nothing behind.
  const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "create-agent-")));
  process.env.TMPDIR = scratchRoot;
  return () => rmSync(scratchRoot, { recursive: true, force: true });
}
