import { dirname } from "node:path";
import { lineAt, type Place } from "../../core/fault.ts";
import { isGenerated, MAX_CODE_KIB } from "./script-text.ts";
import { Simulation } from "./simulate.ts";
import type { Value } from "./values.ts";

const MAX_INCLUDES = 10;

/** What the command that starts a program gives it, beside stdin. */
export interface Handed {
  /** Without the program and its script. Undefined if another program adds to them. */
  args?: Value[];
  /** The variables that hold a part of the hook's input. */
  env?: Map<string, Value>;
  /** The code is given with `-c` or `-e`, so there is no script's name. */
  isInline?: boolean;
}

/** Where a piece of code lies, and how it gets at the files that it imports or sources. */
export interface Surroundings {
  place(at: number): Place;
  /** Its own file, if it has one. */
  path?: string;
  /** The variables that are known before it runs. */
  env?: Record<string, string | undefined>;
  handed?: Handed;
  read?(path: string): string | undefined;
}

/** A script and the files that it includes, laid end to end so that one offset names a place in any of them. */
export class Sources {
  text: string;
  readonly main: string;
  readonly around: Surroundings;
  readonly included: { path: string; start: number; text: string }[] = [];

  constructor(main: string, around: Surroundings) {
    this.text = main;
    this.main = main;
    this.around = around;
  }

  pathAt(at: number): string | undefined {
    return this.included.findLast(({ start }) => start <= at)?.path ?? this.around.path;
  }

  /** The path that a value comes to, if that is known before the script runs. */
  pathIn(value: Value | undefined): string | undefined {
    const text = value && new Simulation({ env: this.around.env }).value(value);
    return typeof text === "string" ? text : undefined;
  }

  folderAt(at: number): string | undefined {
    const path = this.pathAt(at);
    return path && dirname(path);
  }

  /** A file's text, behind a comment as long as all that came before it. Each file is included once. */
  include(path: string, comment: string): string | undefined {
    const isNew = path !== this.around.path && !this.included.some((file) => file.path === path);
    const text = isNew && this.included.length < MAX_INCLUDES ? this.around.read?.(path) : undefined;
    if (text === undefined || isGenerated(text) || text.length > MAX_CODE_KIB * 1024) return undefined;
    const padding = `${comment.padEnd(this.text.length + 2)}\n`;
    this.text = this.text.padEnd(padding.length) + text;
    this.included.push({ path, start: padding.length, text });
    return padding + text.replace(/^#!/, comment.padEnd(2));
  }

  place(at: number): Place {
    const file = this.included.findLast(({ start }) => start <= at);
    return file ? { path: file.path, line: lineAt(file.text, at - file.start) } : this.around.place(at);
  }
}
