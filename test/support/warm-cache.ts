import { existsSync, linkSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeCacheFolder } from "../../src/core/cache-folder.ts";

// Compiling is nearly half of a first run in a new home, so each scratch home starts with what earlier
// ones compiled. Links are enough, since a run replaces a cache file and never writes into one.

const pool = () => join(tmpdir(), "code-cache");
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);
const borrowers = new Set();

export function lendCodeCache(home) {
  const folder = codeCacheFolder({ HOME: home });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of namesIn(pool())) {
    if (!existsSync(join(folder, name))) linkSync(join(pool(), name), join(folder, name));
  }
  borrowers.add(folder);
}

/** Adds to the pool what has been compiled since it was lent. */
export function collectCodeCaches() {
  for (const folder of borrowers) {
    mkdirSync(pool(), { recursive: true });
    for (const name of namesIn(folder).filter((file) => file.endsWith(process.arch))) {
      const file = join(folder, name);
      if (statSync(file).nlink > 1) continue;
      linkSync(file, `${file}.pooled`);
      renameSync(`${file}.pooled`, join(pool(), name));
    }
  }
  borrowers.clear();
}
