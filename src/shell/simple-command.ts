import { isAbsolute } from "node:path";
import { resolveTyped } from "../core/path-spelling.ts";
import { kindOf } from "../core/paths.ts";
import { listedAs } from "../core/steady-disk.ts";
import type { SimpleCommand, Word } from "./types.ts";
import { literal } from "./word.ts";

const SYSTEM_FOLDER = /^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/(?=[^/]+$)/;

const WINDOWS_PROGRAM = /^([\w.+-]+)\.(exe|cmd)$/i;
/** cmd.exe reads the arguments of a `.cmd` file again, and would act on these. */
const CMD_SYNTAX = /[&|<>^%!"\r\n]/;

/** On Windows `git.exe` is `git`. */
export function withoutExtension(words: Word[]): Word[] {
  const [program, ...args] = words;
  const [, name, extension] = (program?.known && WINDOWS_PROGRAM.exec(program.text)) || [];
  const isSame =
    /exe/i.test(extension ?? "") || args.every(({ known, text }) => known && !CMD_SYNTAX.test(text));
  return name && isSame ? [literal(name.toLowerCase(), program?.source), ...args] : words;
}

export function withWords(
  command: Omit<SimpleCommand, "name" | "words" | "args">,
  words: Word[],
): SimpleCommand {
  const [program] = words;
  const path = program?.known ? program.text : undefined;
  const name = path?.[0] === "/" ? path.replace(SYSTEM_FOLDER, "") : path;
  const { env, stdin, redirects, mixesOutput, cwd, wrappers, trail } = command;
  return { name, words, args: words.slice(1), env, stdin, redirects, mixesOutput, cwd, wrappers, trail };
}

export function folderAt(cwd: string | undefined, path: Word): string | undefined {
  if (!path.known) return undefined;
  return cwd || isAbsolute(path.text) ? resolveTyped(cwd ?? "/", path.text) : undefined;
}

export function isFolder(path: string): boolean {
  return (listedAs(path) ?? kindOf(path)) === "folder";
}
