import { existsSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { readExactText } from "../core/exact-text.ts";
import { type Force, NO_FORCE } from "../core/force.ts";
import { pathFrom } from "../core/paths.ts";
import type { FileChange } from "../core/plan.ts";
import { IS_WINDOWS } from "../core/platform.ts";
import type { Target } from "../core/scope.ts";
import { movedAgents } from "./agent-files.ts";
import type { Item, ItemKind } from "./items/item.ts";
import { type Lock, readLock } from "./lock/read.ts";

type Traits = Pick<FileChange, "executable" | "generated" | "local">;

/**
 * A `.claude` folder with changes drafted over it in memory; nothing here writes to disk.
 * Paths are from that folder, with `/`.
 */
export class Install {
  readonly target: Target;
  readonly force: Force;
  readonly lock: Lock;
  readonly #drafts = new Map<string, FileChange>();
  /** An agent that the user has moved goes on by its first path, which leads to where it is now. */
  readonly #moved: Map<string, string> = new Map();

  constructor(target: Target, force = NO_FORCE) {
    this.force = force;
    this.target = target;
    // Read first: if another run finishes while we plan, the plan is stale by the records and is made again.
    this.lock = readLock(this);
    this.#moved = movedAgents(target.claudeDir, this.lock.items);
  }

  find(kind: ItemKind, name: string): Item | undefined {
    return this.lock.items.find((item) => item.kind === kind && item.name === name);
  }

  absolute(path: string): string {
    return join(this.target.claudeDir, this.#now(path));
  }

  /** The path of an absolute file, from this folder. */
  relative(file: string): string {
    const path = pathFrom(this.target.claudeDir, file);
    return this.#first(path);
  }

  /** From now on, the agent that went by `earlier` goes by `path`. */
  follow(path: string, earlier: string): void {
    const now = this.#now(earlier);
    this.#moved.delete(earlier);
    if (path !== now) this.#moved.set(path, now);
  }

  /** The path as a message names it. */
  shown(path: string): string {
    return this.target.scope === "user" ? this.absolute(path) : posix.join(".claude", this.#now(path));
  }

  exists(path: string): boolean {
    return existsSync(this.absolute(path));
  }

  read(path: string): string | null {
    return this.#draft(path).after;
  }

  /** Null deletes the file. */
  write(path: string, text: string | null, traits: Traits = {}): void {
    Object.assign(this.#draft(path), { after: text }, traits);
  }

  /** The drafts that differ from the disk, by path. */
  changes(): [string, FileChange][] {
    return [...this.#drafts]
      .filter(([, change]) => change.before !== change.after || lacksExecuteBit(change))
      .map(([path, change]) => [this.#first(path), change]);
  }

  #first(path: string): string {
    return [...this.#moved].find(([, now]) => now === path)?.[0] ?? path;
  }

  /** A file beside a moved agent, such as its conflict, goes with it. */
  #now(path: string): string {
    return path.replace(/^.*\.md/, (file) => this.#moved.get(file) ?? file);
  }

  #draft(path: string): FileChange {
    const now = this.#now(path);
    let draft = this.#drafts.get(now);
    if (!draft) {
      const file = join(this.target.claudeDir, now);
      const before = readExactText(file);
      draft = { path: file, before, after: before };
      this.#drafts.set(now, draft);
    }
    return draft;
  }
}

function lacksExecuteBit({ path, executable, after }: FileChange): boolean {
  return Boolean(executable) && after !== null && !IS_WINDOWS && (statSync(path).mode & 0o100) === 0;
}
