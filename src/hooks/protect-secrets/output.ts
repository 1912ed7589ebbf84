import { remembered } from "../../core/remembered.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { isDiscarded } from "../../programs/reading/effects.ts";
import { bareName, programOf } from "../../programs/registry.ts";
import type { SimpleCommand, Stdin, UnknownPart, Word } from "../../shell/types.ts";

/** The unknown parts of these words, and of the values that they are made from. */
export function partsOf(words: Word[]): UnknownPart[] {
  const all = new Set(words);
  const parts: UnknownPart[] = [];
  for (const { pieces } of all)
    for (const piece of pieces) {
      if (typeof piece === "string") continue;
      parts.push(piece);
      if (piece.kind === "derived") for (const value of piece.values) all.add(value);
    }
  return parts;
}

const writersIn = (words: Word[]) =>
  partsOf(words).flatMap((part) => ("writers" in part ? part.writers : []));

function inputWords(stdin: Stdin): Word[] {
  if (stdin.kind === "shared") return inputWords(stdin.whole);
  return stdin.kind === "text" ? [stdin.text] : stdin.kind === "file" ? [stdin.path] : [];
}

function pipedInto(stdin: Stdin): SimpleCommand[] {
  return stdin.kind === "shared" ? pipedInto(stdin.whole) : stdin.kind === "pipe" ? stdin.writers : [];
}

/** What a command is given, as arguments or in a heredoc. */
export const givenTo = ({ words, stdin }: SimpleCommand) => [...words, ...inputWords(stdin)];

/** Whether what it is given may come out again. `curl` and `docker login` use it, and `wc` only measures it. */
export function repeatsInput(command: SimpleCommand): boolean {
  const { reads, language } = programOf(command) ?? {};
  const name = bareName(command);
  const isQuiet = name.endsWith("grep") && command.args.some(({ text }) => /^-[a-zA-Z]*[qc]/.test(text));
  const keeps = /^(curl|wget|wc|test|\[|export|local|read|:|true|\w+sum)$/.test(name);
  return reads !== undefined && !reads.verbs && !language && !isQuiet && !keeps;
}

/** For each command whose output the line itself takes, the commands that get it. None do if a variable keeps it. */
export const takersIn = remembered((line: CommandLine) => {
  const takers = new Map<SimpleCommand, SimpleCommand[]>();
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

/** `gh auth status`, `security -g` and `set -x` print to stderr, and an option may name a file. */
const mayBypassStdout = (command: SimpleCommand) =>
  /^(security|set)$/.test(bareName(command)) ||
  command.args.some(({ text }) => /^(status$|-[io]|--(out|in-place))/.test(text));

export const savesOutput = (command: SimpleCommand) =>
  bareName(command) === "tee" ||
  command.redirects.some(({ mode, path }) => mode !== "read" && !isDiscarded(path));

/** Whether the command's output ends up where the agent can read it: on the screen, or in a file. */
export function isShown(command: SimpleCommand, takers: Map<SimpleCommand, SimpleCommand[]>): boolean {
  const reached = new Set([command]);
  for (const each of reached) {
    if (savesOutput(each)) return true;
    const isDropped = each.redirects.findLast(({ isStdout }) => isStdout)?.path.text === "/dev/null";
    if (isDropped && (each.mixesOutput || !mayBypassStdout(each))) continue;
    if (!takers.has(each)) return true;
    for (const taker of takers.get(each) ?? [])
      if (repeatsInput(taker) || (programOf(taker)?.language && pipedInto(taker.stdin).includes(each)))
        reached.add(taker);
  }
  return false;
}
