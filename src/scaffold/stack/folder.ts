import { dirname, join, posix } from "node:path";
import { hasConflictMarkers } from "../../core/conflict-sides.ts";
import { errorMessage } from "../../core/errors.ts";
import { normalizedText } from "../../core/exact-text.ts";
import { entriesOf } from "../../core/files-below.ts";
import { gitRoot } from "../../core/paths.ts";
import { MIB, readText } from "../../core/read-text.ts";
import { fitsWildcard } from "../../core/wildcard.ts";
import { FORMATS, type Table, tableAt } from "./formats.ts";

const MAX_MANIFEST_BYTES = 2 * MIB;
/** How far down `**` reaches in a workspace's list of packages. */
const ANY_DEPTH = ["*", "*/*", "*/*/*"];

function cached<T>(values: Map<string, T>, key: string, make: () => T): T {
  if (!values.has(key)) values.set(key, make());
  return values.get(key) as T;
}

/** A folder of the repo, as stack detection reads it. Nothing is read twice. */
export class Folder {
  readonly files = new Set<string>();
  readonly folders: string[] = [];
  readonly absolute: string;
  /** From the repo's root; empty for the root. */
  readonly path: string;
  readonly parent: Folder | undefined;
  /** Why a manifest could not be used, by its path. Shared by the whole tree. */
  readonly problems: Map<string, string>;
  readonly #folderNames: Set<string>;
  readonly #children = new Map<string, Folder>();
  readonly #texts = new Map<string, string>();
  readonly #tables = new Map<string, Table>();

  constructor(absolute: string, path = "", parent?: Folder) {
    this.absolute = absolute;
    this.path = path;
    this.parent = parent;
    this.problems = parent?.problems ?? new Map();
    // A folder that we may not list, such as a container's volume, holds no project of the user's.
    for (const entry of entriesOf(absolute)) {
      if (entry.isDirectory()) this.folders.push(entry.name);
      else this.files.add(entry.name);
    }
    this.#folderNames = new Set(this.folders.sort());
  }

  /** A project's root. If that is a package of a monorepo, the folders above it hold its lock file. */
  static root(absolute: string, path = ""): Folder {
    const isInner = absolute !== (gitRoot(absolute) ?? absolute);
    return new Folder(
      absolute,
      path,
      isInner ? Folder.root(dirname(absolute), posix.join(path, "..")) : undefined,
    );
  }

  child(name: string): Folder {
    return cached(this.#children, name, () => new Folder(join(this.absolute, name), this.pathOf(name), this));
  }

  /** The folders of the repo that a relative path or glob names. */
  glob(pattern: string): Folder[] {
    const [step = "", ...steps] = pattern.split("/");
    if (step === "**") {
      const rest = steps.filter((each) => each !== "**");
      return [".", ...ANY_DEPTH].flatMap((depth) => this.glob([depth, ...rest].join("/")));
    }
    const names = step.includes("*")
      ? this.folders.filter((name) => !/^(\.|node_modules$)/.test(name) && fitsWildcard(step, name))
      : [step].filter((name) => this.#folderNames.has(name));
    const here = /^\.?$/.test(step) ? [this] : names.map((name) => this.child(name));
    const found = step === ".." && this.parent ? [this.parent] : here;
    return steps.length > 0 ? found.flatMap((folder) => folder.glob(steps.join("/"))) : found;
  }

  /** The text of the file at a relative path; empty if there is none. */
  readAt(path: string): string {
    return this.glob(posix.dirname(path))[0]?.read(posix.basename(path)) ?? "";
  }

  hasAt(path: string): boolean {
    return this.glob(posix.dirname(path))[0]?.has(posix.basename(path)) ?? false;
  }

  pathOf(name: string): string {
    return posix.join(this.path, name);
  }

  has(...names: string[]): boolean {
    return this.first(...names) !== undefined;
  }

  first(...names: string[]): string | undefined {
    return names.find((name) => this.files.has(name));
  }

  matching(pattern: RegExp): string[] {
    return [...this.files].filter((name) => pattern.test(name)).sort();
  }

  /** This folder and those above it, nearest first. */
  lineage(): Folder[] {
    return [this, ...(this.parent?.lineage() ?? [])];
  }

  /** The text of those of the files that are here, joined. */
  read(...names: string[]): string {
    const present = names.filter((name) => this.files.has(name));
    return present.map((name) => cached(this.#texts, name, () => this.#text(name))).join("\n");
  }

  /** The names in manifests that are programs or plain lists, such as a Gemfile, apart from comments. */
  names(...files: string[]): string[] {
    const code = this.read(...files).replace(/^[ \t]*\/\*[\s\S]*?(\*\/|(?![\s\S]))|(^|\s)(#|\/\/).*/gm, "");
    return code.match(/\w[\w./-]*/g) ?? [];
  }

  /** A file's content; empty if it is not here or is at fault, which is then among the problems. */
  parsed(name: string, format: keyof typeof FORMATS): Table {
    return cached(this.#tables, name, () => {
      try {
        const text = this.read(name);
        return this.has(name) && !this.problems.has(this.pathOf(name)) ? tableAt(FORMATS[format](text)) : {};
      } catch (error) {
        this.problems.set(
          this.pathOf(name),
          `is not valid ${format} (${errorMessage(error).split("\n")[0]})`,
        );
        return {};
      }
    });
  }

  #text(name: string): string {
    const read = readText(join(this.absolute, name), MAX_MANIFEST_BYTES);
    if (typeof read !== "string") {
      if (read.code !== "missing") this.problems.set(this.pathOf(name), read.message.replace(/^it /, ""));
      return "";
    }
    // Text pasted from a web page has non-breaking spaces, and an old editor may end lines with CR alone.
    const lines = read.includes("\n") ? read : read.replaceAll("\r", "\n");
    const text = normalizedText(lines).replaceAll("\u00A0", " ");
    const fault = text.includes("\0")
      ? "is not UTF-8 text"
      : hasConflictMarkers(text) && "holds merge conflict markers";
    if (fault) this.problems.set(this.pathOf(name), fault);
    return fault ? "" : text;
  }
}
