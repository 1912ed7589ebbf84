import { readdirSync } from "node:fs";
import { join } from "node:path";
import { IS_WINDOWS } from "./platform.ts";
import { entryAt } from "./real-paths.ts";

const NOT_ENTERED = [".git", "node_modules"];

/** The files below a folder, nearest first, read only as far as they are asked for. Links are not followed. */
export function* filesBelow(root: string): Generator<string> {
  const folders = entryAt(root)?.isDirectory() ? [root] : [];
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (!entry.isDirectory()) yield join(folder, entry.name);
      else if (!NOT_ENTERED.includes(entry.name)) folders.push(join(folder, entry.name));
    }
  }
}

export function entriesOf(folder: string) {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    // Elsewhere Node has sorted them so. What we write must not depend on the system.
    return IS_WINDOWS ? entries.sort((a, b) => (a.name < b.name ? -1 : 1)) : entries;
  } catch {
    return [];
  }
}
