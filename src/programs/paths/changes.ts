import { join } from "node:path";
import { hasOption, optionValues, type ParsedOptions, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import type { CommandLine } from "../command-line.ts";
import { DIGITS } from "../forms.ts";
import { changesInCode } from "../inline-code.ts";
import { ownWritingRun } from "../own-command.ts";
import { optionsOf, programOf } from "../registry.ts";
import { configAmong } from "./listings.ts";
import { filesAfterScript } from "./opens.ts";
import { patternsOfAll } from "./patterns.ts";
import { escapePattern } from "./wildcards.ts";

/**
 * `delete-tree` and `delete` remove a name, `overwrite` loses a file's content, `alter-tree` resets
 * the owner or mode of a whole folder, and `write` is any other change.
 */
export type Effect = "delete-tree" | "delete" | "overwrite" | "alter-tree" | "move" | "write";

export interface Change {
  effect: Effect;
  /** The paths, as arguments of the command or as shell patterns. */
  words?: Word[];
  patterns?: string[];
  /** Files of `.claude/` that a listing of the repo hands to it, which the patterns do not show. */
  swept?: string[];
  /** For a copy, move or link: patterns for what lands on these paths, or in them. */
  sources?: string[];
  /** It is only a way in which that copy or link might change something. */
  isImplied?: boolean;
  /** In a folder, it changes the files that are there. */
  reformats?: boolean;
}

/** In any program, these name what it writes. */
// biome-ignore format: a table
const OUTPUT_OPTIONS = [
  "--output", "--out", "--outfile", "--output-file", "--outDir", "--out-dir", "--output-dir",
];

function ownChanges(command: SimpleCommand, line: CommandLine): Change[] {
  if (!ownWritingRun(command, line)) return [];
  return [{ effect: "write", patterns: [escapePattern(join(line.checkout.root, ".claude/agents"))] }];
}

const namesPaths = ({ words, patterns, swept }: Change) => words?.length || patterns?.length || swept?.length;

/** What its entry says that it changes, or else its long options. */
export function changesByEntry(command: SimpleCommand, line: CommandLine): Change[] {
  const changes = programOf(command)?.changes;
  if (changes) return changes(command, line);
  return command.args.some(({ text }) => text.startsWith("--")) ? writesOutputs()(command) : [];
}

/** What `command` does to files, as far as its arguments tell. */
export function changesOf(command: SimpleCommand, line: CommandLine) {
  return changesByEntry(command, line)
    .concat(changesInCode(command), ownChanges(command, line))
    .filter(namesPaths)
    .map(({ effect, words = [], patterns = [], swept = [] }) => ({
      effect,
      patterns: [...new Set([...patterns, ...patternsOfAll(words, line, command)])].filter(Boolean),
      swept: [...swept, ...configAmong(words, command, line)],
    }));
}

export const writes = (words: Word[]): Change[] => [{ effect: "write", words }];

export function parseOutputs({ args }: SimpleCommand, outputs: string[] = []): ParsedOptions {
  return parseOptions(args, { valued: [...OUTPUT_OPTIONS, ...outputs] });
}

/** It writes what the usual options or these `outputs` name; with one of `rewrites`, its operands. */
export function writesOutputs(outputs: string[] = [], rewrites = ["--write", "--fix"]) {
  return (command: SimpleCommand): Change[] => {
    const parsed = parseOutputs(command, outputs);
    if (hasOption(parsed, rewrites)) return [{ effect: "write", words: parsed.operands, reformats: true }];
    return writes(optionValues(parsed, [...OUTPUT_OPTIONS, ...outputs]));
  };
}

export const writesOperands = (command: SimpleCommand) => writes(parseOutputs(command).operands);

/** As `uniq in out` does. A number is taken for an option's value. */
export const writesSecondOperand = (command: SimpleCommand) =>
  writes(
    parseOutputs(command)
      .operands.filter(({ text }) => !DIGITS.test(text))
      .slice(1),
  );

export const editsInPlace = (command: SimpleCommand) =>
  writes(hasOption(optionsOf(command), ["-i", "--in-place", "--inplace"]) ? filesAfterScript(command) : []);

export const affectsOperands =
  (effect: Effect) =>
  (command: SimpleCommand): Change[] => [{ effect, words: optionsOf(command).operands }];

/** The arguments that come right after one of this form, as after `-out`. */
export const wordsAfter = ({ args }: SimpleCommand, option: RegExp) =>
  args.filter((_, at) => option.test(args[at - 1]?.text ?? ""));
