import { type Dirent, readdirSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { kindOf } from "../core/paths.ts";

/** Links can lead to a whole disk, or multiply each other, so what is read through them is bounded. */
const MAX_LINKED_FOLDERS = 2000;
const MAX_LINKED_ENTRIES = 50_000;

interface Folder {
  path: string;
  /** The real paths of the folders above it, by which a loop is seen. */
  above: string[];
  linked: boolean;
}

function isFolder(entry: Dirent, path: string): boolean {
  return entry.isSymbolicLink() ? kindOf(path) === "folder" : entry.isDirectory();
}

/** The client passes over a folder that is missing or unreadable. */
function open(path: string): { real: string; entries: Dirent[] } | undefined {
  try {
    return { real: realpathSync.native(path), entries: readdirSync(path, { withFileTypes: true }) };
  } catch {
    return undefined;
  }
}

interface Listeners {
  /** Links lead too far, so not all is listed. */
  onLimit?(): void;
  /** It is a link, a pipe or a device. */
  onIrregular?(path: string): void;
}

/** Everything but folders under `root`, sorted. Links are followed. */
export function filesUnder(root: string, { onLimit, onIrregular }: Listeners = {}): string[] {
  const files: string[] = [];
  const folders: Folder[] = [{ path: root, above: [], linked: false }];

  const spent = { folders: 0, entries: 0 };
  for (const folder of folders) {
    const { path, above } = folder;
    const { real, entries } = open(path) ?? {};
    if (!real || !entries || above.includes(real)) continue;
    const linked = folder.linked || (above.length === 0 && real !== root);
    if (linked) {
      spent.entries += entries.length;
      if (++spent.folders > MAX_LINKED_FOLDERS || spent.entries > MAX_LINKED_ENTRIES) {
        onLimit?.();
        break;
      }
    }
    const trail = [...above, real];
    for (const entry of entries) {
      const child = path + sep + entry.name;
      if (entry.isFile()) files.push(child);
      else if (isFolder(entry, child))
        folders.push({ path: child, above: trail, linked: linked || entry.isSymbolicLink() });
      else {
        files.push(child);
        onIrregular?.(child);
      }
    }
  }
  return files.sort();
}
