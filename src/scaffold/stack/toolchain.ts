import { shellQuote } from "../../core/shell-quote.ts";
import type { Folder } from "./folder.ts";

export const JOBS = ["test", "build", "lint", "format", "audit", "outdated"] as const;
export type Job = (typeof JOBS)[number];

/** A command of the repo, and the guard patterns that pass it and its everyday spellings. */
export interface Task {
  job: Job;
  run: string;
  allow: string[];
  /** It is allowed, but no prompt names it unless CI runs it. */
  isSpare?: boolean;
  /** It runs in the app's container. Where agents are told of it, the machine may lack what the others need. */
  isContained?: boolean;
  /** Options that it takes over when CI gives them. */
  adopts?: RegExp;
  /** Likewise, in place of its own words of that form, but only if every run in CI has them. */
  adoptsIfAlways?: RegExp;
  /** If CI does not run it, what a guide passes it counts as CI's. For other tools that is often one test as an example. */
  trustsGuides?: boolean;
  /** Nothing in its project shows that there are such tests, so it is named only for want of others. */
  isBlind?: boolean;
  /** Where some of CI's runs have such a word, they test the whole and the others only a part. */
  wholeIfHas?: RegExp;
  /** The command that takes its place, given the words of each that CI runs in its folder. One that cannot be told is empty. */
  asInCi?(commands: string[][]): string | undefined;
}

/** Formats one file, whose path is appended to `command`. */
export interface Formatter {
  files: string[];
  command: string[];
}

/** What one ecosystem's files in one folder say. Its tasks are the usual ones; scripts are read by `runners/`. */
export interface Toolchain {
  /** The package manager or build tool. */
  name: string;
  tasks: Task[];
  testFramework?: string;
  formatter?: Formatter;
  /** Its commands reach the projects of its ecosystem in the folders below. */
  isWorkspace?: boolean;
  /** It packages the code of another ecosystem in its folder, which is often tested only through it. */
  isBinding?: boolean;
  dependencies: string[];
}

export interface Ecosystem {
  /** The files that mark a project's folder. */
  manifests: RegExp;
  /** Its source files, whose number ranks it. */
  extensions: string[];
  detect(folder: Folder, manifests: string[]): Toolchain | undefined;
  /** Where its tests live, beyond the test folders that every ecosystem shares. */
  testPaths: string[];
  /** Guard patterns for an agent that must work in any repo. */
  usual: Partial<Record<Job, string[]>>;
}

export const unique = <T>(items: T[]): T[] => [...new Set(items)];

/** A word for a command line, with no quotes around a plain option. */
export const asTyped = (text: string) => (/^-[\w.,:/=-]+$/.test(text) ? text : shellQuote(text));

/** A task that passes as `run` or any of `spellings`, with any further arguments. */
export function task(job: Job, run: string, ...spellings: string[]): Task {
  return { job, run, allow: unique((spellings.length > 0 ? spellings : [run]).map((start) => `${start} *`)) };
}

export const spare = (usual: Task): Task => ({ ...usual, isSpare: true });

/** `value` as a list, if `condition` holds. */
export function when<T>(condition: unknown, value: T): T[] {
  return condition ? [value] : [];
}

/** A row of an ecosystem's table. It counts where one of its signs is found, or anywhere if it has none. */
export interface Tool {
  dependency?: RegExp;
  /** A file beside the manifest. */
  config?: RegExp;
  tasks?: Task[];
  testFramework?: string;
  formatter?: Formatter;
}

/** What the tools in use give. Where several could test or format, the earliest row is the one. */
export function toolchainOf(name: string, tools: Tool[], folder: Folder, dependencies: string[]): Toolchain {
  const used = tools.filter(
    ({ dependency, config }) =>
      !(dependency || config) ||
      dependencies.some((each) => dependency?.test(each)) ||
      (config && folder.matching(config).length > 0),
  );
  return {
    name,
    tasks: used.flatMap(({ tasks = [] }) => tasks),
    testFramework: used.find((tool) => tool.testFramework)?.testFramework,
    formatter: used.find((tool) => tool.formatter)?.formatter,
    dependencies,
  };
}
