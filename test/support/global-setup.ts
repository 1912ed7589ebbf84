import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa, execaSync } from "execa";

const SOURCE_FOLDERS = ["src", "generators", "templates", "scripts"];
const SOURCE_FILES = ["plopfile.ts", "package.json", "package-lock.json"];
/** Any other build clears dist/, and this with it. */
const BUILT_FROM = "dist/.built-from";

function sourceHash() {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }),
  )
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const file of [...SOURCE_FILES, ...files.sort()]) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

function buildIfStale() {
  const hash = sourceHash();
  if (existsSync(BUILT_FROM) && readFileSync(BUILT_FROM, "utf8") === hash) return;
  execaSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  writeFileSync(BUILT_FROM, hash);
}

export default function setup() {
  buildIfStale();
  // Every scratch folder lands under this one, so a run leaves nothing behind.
  const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "create-agent-")));
  process.env.TMPDIR = scratchRoot;
  // Not rmSync: while that blocks, vitest cannot see its last worker end, and reports it as stuck.
  return () => execa("rm", ["-rf", scratchRoot]);
}
