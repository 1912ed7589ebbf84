import { remembered } from "../../core/remembered.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { argumentsFit, type Form, many, maybe, oneOf } from "../../programs/forms.ts";
import { readSearch } from "../../programs/paths/search-command.ts";
import { isDiscarded } from "../../programs/reading/effects.ts";
import { bareName, programOf } from "../../programs/registry.ts";
import type { SimpleCommand, Stdin, UnknownPart, Word } from "../../shell/types.ts";
import { onlySeeksNames } from "./name-search.ts";
import { givesAway } from "./search.ts";

/** The unknown parts of these words, and of the values that they are made from. */
export function partsOf(words: Word[]): UnknownPart[] {
  const all = new Set(words);
  const parts: UnknownPart[] = [];
  for (const { pieces } of all)
    for (const piece of pieces) {
      if (typeof piece === "string") continue;
      parts.push(piece);
      if (piece.kind === "derived") for (const value of piece.values) all.add(value);
      if (piece.kind === "opaque" && piece.madeFrom) all.add(piece.madeFrom);
    }
  return parts;
}

const writersIn = (words: Word[]) =>
  partsOf(words).flatMap((part) => ("writers" in part ? part.writers : []));

export function inputWords(stdin: Stdin): Word[] {
  if (stdin.kind === "shared") return inputWords(stdin.whole);
  return stdin.kind === "text" ? [stdin.text] : stdin.kind === "file" ? [stdin.path] : [];
}

function pipedInto(stdin: Stdin): SimpleCommand[] {
  return stdin.kind === "shared" ? pipedInto(stdin.whole) : stdin.kind === "pipe" ? stdin.writers : [];
}

/** What a command is given, as arguments or in a heredoc. */
export const givenTo = ({ words, stdin }: SimpleCommand) => [...words, ...inputWords(stdin)];

/** `curl -v` prints the request's headers. */
export const tracesRequest = (command: SimpleCommand) =>
  bareName(command) === "curl" &&
  command.args.some(({ text }) => /^(-[a-zA-Z]*v[a-zA-Z]*$|--verbose|--trace)/.test(text));

/** Whether what it is given may come out again. `curl` and `docker login` use it, and `wc` only measures it. */
export function repeatsInput(command: SimpleCommand): boolean {
  const { reads, language } = programOf(command) ?? {};
  const keeps = /^(curl|wget|wc|test|\[|export|local|read|:|true|\w+sum)$/.test(bareName(command));
  return reads !== undefined && !reads.verbs && !language && !keeps;
}

export type Takers = Map<SimpleCommand, SimpleCommand[]>;

/** For each command whose output the line itself takes, the commands that get it. None do if a variable keeps it. */
export const takersIn = remembered((line: CommandLine) => {
  const takers: Takers = new Map();
  const kept = [
    ...line.assignments.map(({ value }) => value),
    ...line.unwrapped.flatMap(({ words }) => words),
  ];
  for (const writer of writersIn(kept)) takers.set(writer, []);
  for (const command of line.commands)
    for (const writer of [...pipedInto(command.stdin), ...writersIn(givenTo(command))])
      takers
        .set(writer, takers.get(writer) ?? [])
        .get(writer)
        ?.push(command);
  return takers;
});

/** The commands whose output becomes part of a variable or an argument. */
export const substitutedIn = remembered(({ assignments, commands }: CommandLine) => {
  const given = [...assignments.map(({ value }) => value), ...commands.flatMap(({ words }) => words)];
  const sources = new Set(writersIn(given));
  for (const { stdin } of sources) for (const writer of pipedInto(stdin)) sources.add(writer);
  return sources;
});

/** Filters that leave only the names of a list of variables. */
const KEEPS_NAMES = new Map<string, Form>([
  ["cut", [oneOf("-d=", ["-d", "="]), oneOf("-f1", ["-f", "1"])]],
  ["awk", [oneOf("-F=", ["-F", "="]), /^\{ *print \$1 *\}$/]],
  ["sed", /^s\/=\.\*\$?\/[^&\\/]*\/$/],
]);

const keepsNames = (command: SimpleCommand, files: Form = []) =>
  argumentsFit(command, [KEEPS_NAMES.get(bareName(command)) ?? oneOf(), files]);

/** Filters that pass on whole lines, whatever their values. */
const KEEPS_LINES = new Map<string, Form>([
  ["cat", []],
  ["grep", oneOf([maybe("-E"), /^\^\[[\w-]+\][*+]?=?$|^=$/], [/^-E?vE?$/, /^(\^(\\s\*)?[#$](\\?\||$))+$/])],
]);

/** Whether a command that reads an env file with this text shows only the names in it. */
export function listsOnlyNames(command: SimpleCommand, takers: Takers, text: string | undefined): boolean {
  // A filter prints a line without `=` whole, such as a comment or the rest of a long value.
  const isPlain = (line: string) =>
    /^\s*((export +)?\w+ *=(?! *["'`][^"'`]*$)|$)/.test(line) ||
    (line[0] === "#" && !/[\w+/-]{20}/.test(line));
  if (!text?.split(/\r?\n/).every(isPlain)) return false;
  // To awk, an operand with `=` sets a variable.
  const [files, next] = [many(/^[^-=][^=]*$/), takers.get(command)];
  if (keepsNames(command, files)) return true;
  const passesOn = argumentsFit(command, [KEEPS_LINES.get(bareName(command)) ?? oneOf(), files]);
  return passesOn && !savesOutput(command) && next?.length === 1 && next.every((each) => keepsNames(each));
}

/** `gh auth status`, `security -g` and `set -x` print to stderr, and an option may name a file. */
const mayBypassStdout = (command: SimpleCommand) =>
  /^(security|set)$/.test(bareName(command)) ||
  command.args.some(({ text }) => /^(status$|-[io]|--(out|in-place))/.test(text));

export const savesOutput = (command: SimpleCommand) =>
  bareName(command) === "tee" ||
  command.redirects.some(({ mode, path }) => mode !== "read" && !isDiscarded(path));

/**
 * Whether the command's output ends up where the agent can read it: on the screen, in a file, or as the answer to
 * a guess. `names` are the variables that it may list, and `text` its secret lines, if they are known.
 */
export function isShown(command: SimpleCommand, takers: Takers, names: string[], text?: string): boolean {
  const reached = new Set([command]);
  for (const each of reached) {
    if (each !== command && keepsNames(each) && names[0]) continue;
    const read = each !== command && programOf(each)?.searches && readSearch(each);
    // Lines around a match, as -A prints, may be any.
    const isPlain = read && text && !each.args.some((arg) => /^-(\w*[ABCz\d]|-.*context)/.test(arg.text));
    if (isPlain && !givesAway(text, read.search, read.printsLines)) continue;
    if (savesOutput(each)) return true;
    const isDropped = each.redirects.findLast(({ isStdout }) => isStdout)?.path.text === "/dev/null";
    if (read) {
      const isCounted = takers.get(each)?.some((taker) => bareName(taker) === "wc");
      if (isDropped || isCounted || !read.printsLines) {
        if (onlySeeksNames(each, names, true)) continue;
        return true;
      }
    }
    if (isDropped && (each.mixesOutput || !mayBypassStdout(each))) continue;
    if (!takers.has(each)) return true;
    if (takers.get(each)?.some(tracesRequest)) return true;
    for (const taker of takers.get(each) ?? [])
      if (repeatsInput(taker) || (programOf(taker)?.language && pipedInto(taker.stdin).includes(each)))
        reached.add(taker);
  }
  return false;
}
