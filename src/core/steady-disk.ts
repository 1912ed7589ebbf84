// Nothing is written while a call is judged, so one listing of a folder can answer for every path in it.
import { readdirSync } from "node:fs";
import { errorCode } from "./errors.ts";
import { IS_WINDOWS } from "./platform.ts";

/** A folder may be large, so it is listed only once this many of its paths have been asked about. */
const ASKED_BEFORE_LISTING = 32;
/** Such a name has no other spelling that `foldedName` does not know. */
const PLAIN_NAME = /^[\w.@+-]{0,200}[\w@+-]$/;

interface Listing {
  kinds: Map<string, "file" | "folder">;
  /** Of all its entries, links too. */
  foldedNames: Set<string>;
}

interface Folder {
  /** It ends in a slash. */
  path: string;
  asked: number;
  listing?: Listing;
}

interface Known {
  folders: Map<string, Folder>;
  /** Paths tend to come folder by folder. */
  last?: Folder;
  answers: Map<object, Map<string, unknown>>;
}

const EMPTY: Listing = { kinds: new Map(), foldedNames: new Set() };

let known: Known | undefined;

/** Runs `work`, which must change no file, and keeps what it learns of the disk until it ends. */
export function withSteadyDisk<Result>(work: () => Result): Result {
  const outer = known;
  known ??= { folders: new Map(), answers: new Map() };
  try {
    return work();
  } finally {
    known = outer;
  }
}

/** The same for all that a disk which ignores case may take for one plain name. */
const foldedName = (name: string) =>
  name
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^!-~]/g, "");

function listingOf(folder: string): Listing | undefined {
  const listing: Listing = { kinds: new Map(), foldedNames: new Set() };
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      listing.foldedNames.add(foldedName(entry.name));
      if (entry.isFile() || entry.isDirectory())
        listing.kinds.set(entry.name, entry.isFile() ? "file" : "folder");
    }
  } catch (error) {
    // A folder that cannot be listed may still be entered.
    if (errorCode(error) !== "ENOENT") return undefined;
  }
  return listing;
}

function folderAt(path: string, { folders }: Known): Folder {
  const seen = folders.get(path);
  if (seen) return seen;
  const isMissing = listedAs(path.slice(0, -1)) === "missing";
  const folder = isMissing
    ? { path, asked: Infinity, listing: EMPTY }
    : { path, asked: 0, listing: undefined };
  folders.set(path, folder);
  return folder;
}

/** What a listing proves of the absolute `path`. Undefined for a link, and where the path itself must be looked at. */
export function listedAs(path: string): "file" | "folder" | "missing" | undefined {
  // /proc hides threads from its listing.
  if (!known || IS_WINDOWS || path[0] !== "/" || path.startsWith("/proc/")) return undefined;
  const nameAt = path.lastIndexOf("/") + 1;
  const name = path.slice(nameAt);
  if (!PLAIN_NAME.test(name)) return undefined;
  const parent = path.slice(0, nameAt);
  const folder = known.last?.path === parent ? known.last : folderAt(parent, known);
  known.last = folder;
  if (++folder.asked === ASKED_BEFORE_LISTING) folder.listing = listingOf(parent);
  const { listing } = folder;
  if (!listing) return undefined;
  return listing.kinds.get(name) ?? (listing.foldedNames.has(name.toUpperCase()) ? undefined : "missing");
}

/** What `find` gave when `asker` first had this question, if the disk has been steady since. */
export function askedOnce<Answer>(asker: object, question: string, find: () => Answer): Answer {
  if (!known) return find();
  const answers = known.answers.get(asker) ?? new Map<string, unknown>();
  if (answers.size === 0) known.answers.set(asker, answers);
  const seen = answers.get(question) as Answer | undefined;
  if (seen !== undefined) return seen;
  const answer = find();
  answers.set(question, answer);
  return answer;
}
