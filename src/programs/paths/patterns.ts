import { concatMap } from "../../core/concat-map.ts";
import { impliedDrive } from "../../core/path-spelling.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { remembered } from "../../core/remembered.ts";
import { parseOptions } from "../../shell/options.ts";
import type { SimpleCommand, UnknownPart, Word } from "../../shell/types.ts";
import type { CommandLine } from "../command-line.ts";
import { bareName, programOf } from "../registry.ts";
import { escapePattern, UNTOLD } from "./wildcards.ts";

const MAX_PATTERNS = 256;

/** Shell patterns that between them cover whatever `word` may become as an argument of `user`. */
export function patternsOf(word: Word, line: CommandLine, user?: SimpleCommand): string[] {
  let patterns = [IS_WINDOWS ? impliedDrive(line.checkout.cwd, word.text) : ""];
  for (const piece of word.pieces) {
    const choices = typeof piece === "string" ? [escapePattern(piece)] : fill(piece, line, user);
    if (patterns.length * choices.length > MAX_PATTERNS) return [UNTOLD];
    patterns = concatMap(patterns, (start) => choices.map((choice) => start + choice));
  }
  return patterns;
}

function fill(part: UnknownPart, line: CommandLine, user: SimpleCommand | undefined): string[] {
  switch (part.kind) {
    case "glob":
      return [part.pattern];
    case "inherited":
      return [part.name === "PWD" ? "." : UNTOLD];
    case "number":
      return ["1"];
    case "pipe":
      return ["/dev/fd/63"];
    case "derived":
      return part.values.flatMap((value) => alternative(value, line) ?? patternsOf(value, line, user));
    case "output":
      return part.writers.flatMap((writer) => printedBy(writer, line));
    case "found": {
      const find = findBefore(user, line);
      return find ? printedBy(find, line) : [UNTOLD];
    }
    default:
      return [UNTOLD];
  }
}

/** For each command, the last `find` before it; for no command, the last of all. */
const findsIn = remembered((commands: SimpleCommand[]) => {
  const finds = new Map<SimpleCommand | undefined, SimpleCommand | undefined>();
  let last: SimpleCommand | undefined;
  for (const command of commands) {
    finds.set(command, last);
    if (/^(find|fd|fdfind)$/.test(bareName(command))) last = command;
  }
  return finds.set(undefined, last);
});

/** The `find` or `fd` whose `-exec` runs this command. */
export function findBefore(
  user: SimpleCommand | undefined,
  { commands }: CommandLine,
): SimpleCommand | undefined {
  const finds = findsIn(commands);
  return finds.get(finds.has(user) ? user : commands.at(-1));
}

const namesSetBy = remembered(
  (assignments: CommandLine["assignments"]) => new Set(assignments.map(({ name }) => name)),
);

/** What an inherited variable stands for when it is only one of a word's possible values. */
function alternative({ pieces: [only, more] }: Word, line: CommandLine): string | undefined {
  if (typeof only !== "object" || only.kind !== "inherited" || more) return undefined;
  if (only.name === "TMPDIR") return "/tmp";
  // The line sets it, though perhaps not on every path, as for a `trap`.
  const isOwn = namesSetBy(line.assignments).has(only.name) && !Object.keys(process.env).includes(only.name);
  return isOwn ? "" : undefined;
}

/** Patterns for the paths that a command prints. */
export function printedBy(writer: SimpleCommand, line: CommandLine): string[] {
  return programOf(writer)?.prints?.paths?.(writer, line) ?? [UNTOLD];
}

export function patternsOfAll(words: Word[], line: CommandLine, user: SimpleCommand): string[] {
  return concatMap(words, (word) => patternsOf(word, line, user));
}

export function operandPaths(command: SimpleCommand, line: CommandLine): string[] {
  return patternsOfAll(parseOptions(command.args).operands, line, command);
}

export function pipedPaths({ stdin }: SimpleCommand, line: CommandLine): string[] | undefined {
  return stdin.kind === "pipe" ? stdin.writers.flatMap((writer) => printedBy(writer, line)) : undefined;
}

/** Each of the names in each of the folders, or in the working folder if there is none. */
export function pathsUnder(folders: string[], names: string[]): string[] {
  return (folders.length > 0 ? folders : ["."]).flatMap((folder) => names.map((name) => `${folder}/${name}`));
}
