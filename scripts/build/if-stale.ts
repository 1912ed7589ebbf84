import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SOURCE_FOLDERS = ["src", "generators", "templates", "scripts"];
const SOURCE_FILES = [
  "plopfile.ts",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "tsconfig.types.json",
];

function sourceHash(): string {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }),
  )
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const file of [...SOURCE_FILES, ...files.sort()]) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

/** Runs `build`, unless `folder` was made from the source as it now is. */
export async function ifStale(folder: string, build: () => Promise<unknown>): Promise<void> {
  const [stamp, hash] = [join(folder, ".built-from"), sourceHash()];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  await build();
  writeFileSync(stamp, hash);
}
