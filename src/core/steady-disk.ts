// Nothing is written while a call is judged, so one listing of a folder can answer for every path in it.
import { readdirSync } from "node:fs";
import { errorCode } from "./errors.ts";
import { IS_WINDOWS } from "./platform.ts";

/** A folder may be large, so it is listed only once this many of its paths have been asked about. */
const ASKED_BEFORE_LISTING = 32;
/** Such a name has no other spelling that `looseName` does not know. */
const PLAIN_NAME = /^[\w.@+-]{0,200}[\w@+-]$/;

interface Listing {
  kinds: Map<string, "file" | "folder">;
  /** Of all its entries, links too. */
  looseNames: Set<string>;
}

interface Known {
  folders: Map<string, { asked: number; listing?: Listing }>;
  realFolders: Map<string, string>;
}

let known: Known | undefined;

/** Runs `work`, which must change no file, and keeps what it learns of the disk until it ends. */
export function withSteadyDisk<Result>(work: () => Result): Result {
  const outer = known;
  known ??= { folders: new Map(), realFolders: new Map() };
  try {
    return work();
  } finally {
    known = outer;
  }
}

/** The same for all that a disk which ignores case may take for one plain name. */
const looseName = (name: string) =>
  name
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^!-~]/g, "");

function listingOf(folder: string): Listing | undefined {
  const listing: Listing = { kinds: new Map(), looseNames: new Set() };
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      listing.looseNames.add(looseName(entry.name));
      if (entry.isFile() || entry.isDirectory())
        listing.kinds.set(entry.name, entry.isFile() ? "file" : "folder");
    }
  } catch (error) {
    // A folder that cannot be listed may still be entered.
    if (errorCode(error) !== "ENOENT") return undefined;
  }
  return listing;
}

/** What a listing proves of the absolute `path`. Undefined for a link, and where the path itself must be looked at. */
export function listedAs(path: string): "file" | "folder" | "missing" | undefined {
  if (!known || IS_WINDOWS) return undefined;
  const nameAt = path.lastIndexOf("/") + 1;
  const [parent, name] = [path.slice(0, nameAt), path.slice(nameAt)];
  // /proc hides threads from its listing.
  if (parent[0] !== "/" || parent === "/proc/" || !PLAIN_NAME.test(name)) return undefined;
  const folder = known.folders.get(parent) ?? { asked: 0 };
  if (folder.asked++ === 0) known.folders.set(parent, folder);
  if (folder.asked === ASKED_BEFORE_LISTING) folder.listing = listingOf(parent);
  const { listing } = folder;
  return (
    listing &&
    (listing.kinds.get(name) ?? (listing.looseNames.has(name.toUpperCase()) ? undefined : "missing"))
  );
}

/** Where `folder` really is, as `find` says the first time. */
export function realFolder(folder: string, find: () => string): string {
  const real = known?.realFolders.get(folder) ?? find();
  known?.realFolders.set(folder, real);
  return real;
}
