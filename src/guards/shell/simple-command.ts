import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { SimpleCommand, Word } from "./types.ts";

const SYSTEM_FOLDER = /^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/(?=[^/]+$)/;

export function withWords(
  command: Omit<SimpleCommand, "name" | "words" | "args">,
  words: Word[],
): SimpleCommand {
  const [program] = words;
  const name = program?.known ? program.text.replace(SYSTEM_FOLDER, "") : undefined;
  const { env, stdin, redirects, mixesOutput, cwd, wrappers } = command;
  return { name, words, args: words.slice(1), env, stdin, redirects, mixesOutput, cwd, wrappers };
}

export function folderAt(cwd: string | undefined, path: Word): string | undefined {
  if (!path.known) return undefined;
  return isAbsolute(path.text) ? resolve(path.text) : cwd && resolve(cwd, path.text);
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}
