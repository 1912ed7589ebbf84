import type { Word } from "./types.ts";
import { dropPrefix, isSingle, literal } from "./word.ts";

/** Each list holds option names, such as `["-o", "--output"]`. */
export interface OptionSyntax {
  /** Take a value, attached or as the next word. */
  valued?: string[] | undefined;
  /** Take a value only when it is attached. */
  attached?: string[] | undefined;
  /** Take no value. Listed only so that abbreviations resolve; an unlisted option is a flag too. */
  flags?: string[] | undefined;
  /** Options end at the first operand, as they do for a wrapper. */
  stopAtOperand?: boolean | undefined;
}

export interface Option {
  name: string;
  value?: Word | undefined;
}

export interface ParsedOptions {
  options: Option[];
  operands: Word[];
  /** Words of unknown text that stand where they could turn out to be options. */
  unsure: Word[];
}

/** Reads arguments as getopt_long does: clusters, attached values, `--` and abbreviations. */
export function parseOptions(
  args: readonly Word[],
  syntax: OptionSyntax = {},
  stopAtOperand = syntax.stopAtOperand,
): ParsedOptions {
  const { valued = [], attached = [] } = syntax;
  const parsed: ParsedOptions = { options: [], operands: [], unsure: [] };
  let index = 0;
  const nextValue = () => {
    const value = args[++index];
    if (value && !isSingle(value) && mayHoldOption(value)) parsed.unsure.push(value);
    return value;
  };
  for (; index < args.length; index++) {
    const word = args[index] as Word;
    const { text } = word;
    if (word.known && text === "--") {
      index++;
      break;
    }
    if (text[0] !== "-" || (word.known && text === "-")) {
      if (mayHoldOption(word)) parsed.unsure.push(word);
      if (stopAtOperand) break;
      parsed.operands.push(word);
      continue;
    }
    let complete = word.known;
    if (text[1] === "-") {
      const equals = text.indexOf("=");
      const name = fullName(equals < 0 ? text : text.slice(0, equals), syntax);
      if (equals >= 0) complete = true;
      if (equals >= 0) parsed.options.push({ name, value: dropPrefix(word, equals + 1) });
      else parsed.options.push({ name, value: complete && valued.includes(name) ? nextValue() : undefined });
    } else {
      for (let at = 1; at < text.length; at++) {
        // A flag given again adds nothing.
        if (text.indexOf(text[at] as string, 1) < at) continue;
        const name = `-${text[at]}`;
        const needsValue = valued.includes(name);
        if (!needsValue && !attached.includes(name)) {
          parsed.options.push({ name });
          continue;
        }
        const hasRest = at + 1 < text.length || !word.known;
        const value = hasRest ? dropPrefix(word, at + 1) : needsValue ? nextValue() : undefined;
        parsed.options.push({ name, value });
        complete = true;
        break;
      }
    }
    if (!complete || word.splits) parsed.unsure.push(word);
  }
  for (; index < args.length; index++) parsed.operands.push(args[index] as Word);
  return parsed;
}

function mayHoldOption(word: Word): boolean {
  return !word.known && (word.splits || word.text === "" || word.text[0] === "-");
}

function fullName(typed: string, { valued = [], attached = [], flags = [] }: OptionSyntax): string {
  let found: string | undefined;
  for (const names of [valued, attached, flags])
    for (const name of names) {
      if (name[2] !== typed[2] && typed.length > 2) continue;
      if (!name.startsWith(typed) || name === found) continue;
      if (found) return typed;
      found = name;
    }
  return found ?? typed;
}

export function hasOption(parsed: ParsedOptions, names: string[]): boolean {
  return parsed.options.some((option) => names.includes(option.name));
}

/** The values given to any of these options, in order; a missing value is empty. */
export function optionValues(parsed: ParsedOptions, names: string[]): Word[] {
  return parsed.options.filter(({ name }) => names.includes(name)).map(({ value }) => value ?? literal(""));
}

export function hasOnly(parsed: ParsedOptions, names: string[]): boolean {
  return parsed.options.every(({ name }) => names.includes(name));
}
