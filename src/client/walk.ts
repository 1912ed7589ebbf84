import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";

function isFolder(entry: Dirent, path: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Everything but folders under `root`, sorted. Links are followed, and each real folder is read once. */
export function filesUnder(root: string): string[] {
  const files: string[] = [];
  const seen = new Set<string>();
  const folders = [root];
  for (const folder of folders) {
    let entries: Dirent[];
    try {
      const real = realpathSync.native(folder);
      if (seen.has(real)) continue;
      seen.add(real);
      entries = readdirSync(folder, { withFileTypes: true });
    } catch {
      // The client passes over a folder that is missing or unreadable.
      continue;
    }
    for (const entry of entries) {
      const path = folder + sep + entry.name;
      (isFolder(entry, path) ? folders : files).push(path);
    }
  }
  return files.sort();
}
