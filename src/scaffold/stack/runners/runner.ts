import { remembered } from "../../../core/remembered.ts";
import { shellQuote } from "../../../core/shell-quote.ts";
import type { Folder } from "../folder.ts";
import { listOf, tableAt, textsIn } from "../formats.ts";
import { when } from "../toolchain.ts";

export interface Script {
  /** Shell code, a shell for each. */
  run: string[];
  /** The runner's other scripts that run with it. `*` is any text. */
  needs?: string[];
  /** Where it runs, from the runner's folder. */
  dir?: string;
}

export interface Scripts {
  file: string;
  scripts: Map<string, Script>;
}

/** A program that runs commands which the repo has named. */
export interface Runner {
  name: string;
  read(folder: Folder): Scripts | undefined;
  /** The commands that start a script, the usual one first. With none, its scripts are only followed. */
  spellings(script: string, folder: Folder): string[];
  /** The folder that has a script which is called from `folder`, if its name says that it is another. */
  homeOf?(script: string, folder: Folder): Folder | undefined;
  /** It makes an environment for each run, so the tool itself is preferred where CI calls that. */
  isIsolated?: true;
  /** Further words would name more scripts, or go to a step that was not written for them. */
  takesNoArguments?: true;
}

export type Entry = [name: string, script: Script];

/** A step is a text, or a table that holds one under `key`. */
export const stepsOf = (steps: unknown, key: string) =>
  textsIn(listOf(steps).map((step) => tableAt(step)[key] ?? step));

/** A runner's `read`, for the first of these files that a folder has. */
export function reader(files: string[], entries: (folder: Folder, file: string) => Entry[] | undefined) {
  return remembered((folder: Folder): Scripts | undefined => {
    for (const file of files.filter((name) => folder.has(name))) {
      const found = entries(folder, file);
      if (found) return { file, scripts: new Map(found) };
    }
    return undefined;
  });
}

/** For a runner that needs no `run`, unless the name is one of its own commands, as `fmt` may be. */
export const withShortForm = (program: string, name: string) => [
  `${program} run ${name}`,
  ...when(/^(test|lint)(:|$)/.test(name), `${program} ${name}`),
];

/** A template's `{{ value }}` as a shell variable: with the value given, or as one that cannot be told. */
export function withValues(code: string, values: Record<string, unknown> = {}): string {
  return code.replace(/\$?\{\{([^{}]*)\}\}/g, (_, expression: string) => {
    const value = values[expression.trim().replace(/^\./, "")];
    return typeof value === "string" && !value.includes("{{") ? value : UNTOLD_VALUE;
  });
}

/** The `{placeholders}` of Python's runners, likewise. Arguments stand for their default. */
export function withPlaceholders(code: string): string {
  return code
    .replace(/\{(env_?|base_?)python\}/g, "python")
    .replace(/\{(?:pos)?args:([^{}]*)\}/g, "$1")
    .replace(/\$?\{[^{}]*\}/g, UNTOLD_VALUE);
}

/** The literal words among a call's arguments in a program, as a line of shell. */
export const literalWords = (args: string) =>
  [...args.matchAll(/(?<![=:{] ?)(["'])([^"'\n]*)\1(?!:)/g)]
    .map(([, , word = ""]) => shellQuote(word))
    .join(" ");

/** Shell code for a value that cannot be told. */
export const UNTOLD_VALUE = "${UNTOLD}";
