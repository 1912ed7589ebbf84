import type { Folder } from "./folder.ts";

export const JOBS = ["test", "build", "lint", "format", "audit", "outdated"] as const;
export type Job = (typeof JOBS)[number];

/** A command of the repo, and the guard patterns that pass it and its everyday spellings. */
export interface Task {
  job: Job;
  run: string;
  allow: string[];
}

/** Formats one file, whose path is appended to `command`. */
export interface Formatter {
  files: string[];
  command: string[];
}

/** What one ecosystem's files in one folder say. */
export interface Toolchain {
  /** The package manager or build tool. */
  name: string;
  tasks: Task[];
  testFramework?: string;
  formatter?: Formatter;
  /** Its commands reach the projects of its ecosystem in the folders below. */
  isWorkspace?: boolean;
  /** Text that names its dependencies. */
  manifest: string;
}

export interface Ecosystem {
  detect(folder: Folder): Toolchain | undefined;
  /** Where its tests live, beyond the test folders that every ecosystem shares. */
  testPaths: string[];
  /** Guard patterns for an agent that must work in any repo. */
  usual: Partial<Record<Job, string[]>>;
}

/** A task that passes as `run` or any of `spellings`, with any further arguments. */
export function task(job: Job, run: string, ...spellings: string[]): Task {
  return {
    job,
    run,
    allow: [...new Set((spellings.length > 0 ? spellings : [run]).map((start) => `${start} *`))],
  };
}

/** `value` as a list, if `condition` holds. */
export function when<T>(condition: unknown, value: T): T[] {
  return condition ? [value] : [];
}
