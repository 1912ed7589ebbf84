import { rowOf } from "../../core/record.ts";
import { rememberedByText } from "../../core/remembered.ts";
import { fitsWildcard } from "../../core/wildcard.ts";
import { type Option, type ParsedOptions, parseOptions } from "../../shell/options.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { fromPieces, literal } from "../../shell/word.ts";
import { bareName, programNamed, programOf, usualName } from "../registry.ts";
import { type Grammar, grammarOf, type OptionGrammar } from "./grammar.ts";

/** One command, with its program, subcommand and options under their usual names. */
export interface CanonicalCommand extends ParsedOptions {
  /** Empty when the line does not tell. */
  program: string;
  /** The subcommand comes first. */
  operands: Word[];
  /** Those of `options` that came before the subcommand. */
  leading: Option[];
  /** Operands that may instead be the value of the option before them, with that option's name. */
  doubtful: ReadonlyMap<Word, string>;
  /** As the shell runs it, with its folder, variables and wrappers. */
  source: SimpleCommand;
}

const MAX_REWRITES = 4;
const NO_DOUBT: ReadonlyMap<Word, string> = new Map();

const canonicalOf = rememberedByText((bare) => {
  const name = usualName(bare.replace(/\.(cmd|bat|ps1)$/, ""));
  return grammarOf(name)?.names[0] ?? name;
});

export const canonicalName = (command: Pick<SimpleCommand, "name">) => canonicalOf(bareName(command));

/** Every name for which `canonicalName` gives this one holds one of these, in some case. */
export function spellingsOf(program: string): string[] {
  const { names = [], shortcuts = {} } = grammarOf(program) ?? {};
  return [program, ...names, ...Object.keys(shortcuts), ...(programNamed(program)?.aliases ?? [])];
}

/** `-auto-approve` is one option in any program; where long options have one dash, so is `-out`. */
function withTwoDashes(word: Word, grammar: Grammar | undefined): Word {
  if (word.text[0] !== "-") return word;
  const isLong = grammar?.oneDash ? /^-\w\w/ : grammar ? undefined : /^-[a-z]{2,}[-=]\w/;
  return isLong?.test(word.text) ? fromPieces(["-", ...word.pieces], word.source) : word;
}

/** Reads the options under their usual names, and adds to the operands that are in doubt. */
function readOptions(args: Word[], grammar: OptionGrammar, stopAtOperand: boolean, doubts: [Word, string][]) {
  const parsed = parseOptions(args, grammar, stopAtOperand);
  const { valued, flags, sameAs } = grammar;
  const usual = (name: string) => (sameAs && rowOf(sameAs, name)) || name;
  for (const option of parsed.options) option.name = usual(option.name);
  // The operands are in the order of the arguments.
  let next = 0;
  let before: Word | undefined;
  for (const word of args) {
    const isOperand = word === parsed.operands[next];
    if (isOperand) next++;
    if (isOperand && before && /^--?\w[^=]*$/.test(before.text)) {
      const { name = "" } = parseOptions([before], grammar).options.at(-1) ?? {};
      const isFlag = flags?.includes(name) || flags?.includes(usual(name));
      if (!valued?.includes(name) && !isFlag) doubts.push([word, usual(name)]);
    }
    before = isOperand ? undefined : word;
  }
  return parsed;
}

function startsWith(operands: Word[], words: string[]): boolean {
  return words.every(
    (word, at) =>
      operands[at] &&
      (word === "*" ||
        word === operands[at].text ||
        (word.includes("*") && fitsWildcard(word, operands[at].text))),
  );
}

/** The operands with selectors left out and aliases spelled in full. */
function usualOperands(typed: Word[], { aliases = [], selectors = [] }: Grammar): Word[] {
  let operands = typed;
  for (let round = 0; round < MAX_REWRITES; round++) {
    const selector = selectors.find((words) => startsWith(operands, words));
    const alias = operands[0]?.known && aliases.find(([words]) => startsWith(operands, words));
    const [from, to] = selector ? [selector, []] : alias || [];
    if (!from || !to) break;
    operands = [...to.map((word) => literal(word)), ...operands.slice(from.length)];
  }
  return operands;
}

function readArguments(
  source: SimpleCommand,
  program: string,
  grammar: Grammar | undefined,
): CanonicalCommand {
  const shortcut = grammar?.shortcuts?.[bareName(source)];
  const args = source.args.map((word) => withTwoDashes(word, grammar));
  if (typeof shortcut === "string") args.unshift(literal(shortcut));
  const general = grammar ?? programOf(source)?.options ?? {};
  const doubts: [Word, string][] = [];
  const head = readOptions(args, general, true, doubts);
  const [verb] = head.operands;
  const tailGrammar = grammar?.verbOptions ? (rowOf(grammar.verbOptions, verb?.text ?? "") ?? {}) : general;
  const tail = readOptions(head.operands, tailGrammar, false, doubts);
  return {
    program,
    source,
    options: head.options.concat(tail.options),
    leading: head.options,
    // A copy holds no spare room, which counts in a long script.
    operands: tail.operands.slice(),
    unsure: head.unsure.concat(tail.unsure),
    doubtful: doubts.length > 0 ? new Map(doubts) : NO_DOUBT,
  };
}

/** The ways to read the operands: a first word that may be an option's value is read both ways. */
function operandReadings(command: CanonicalCommand, grammar: Grammar): Word[][] {
  const { doubtful } = command;
  const readings: Word[][] = [];
  for (let rest = command.operands; readings.length < MAX_REWRITES; rest = rest.slice(1)) {
    const operands = usualOperands(rest, grammar);
    readings.push(operands);
    const [first] = rest;
    if (!first || !doubtful.has(first)) break;
    if (operands[0] !== first || grammar.verbs?.includes(first.text)) {
      command.doubtful = new Map([...doubtful].filter(([word]) => word !== first));
      break;
    }
    if (rest.length === 1) break;
  }
  return readings;
}

/** The command that starts at this word of another. */
function launchedAt(word: Word | undefined, { source }: CanonicalCommand, program: string): SimpleCommand[] {
  const at = word ? source.args.indexOf(word) : -1;
  const wrappers = [...source.wrappers, program];
  return at < 0 ? [] : [withWords({ ...source, wrappers }, source.args.slice(at))];
}

/** `python -u -m pip`, and `"$PYTHON" -m pip`. */
function moduleRun(command: CanonicalCommand): SimpleCommand[] {
  const { program, source, leading } = command;
  if (program && program !== "python") return [];
  const module = program ? leading.find(({ name }) => name === "-m")?.value : source.args[1];
  if (!module || (!program && source.args[0]?.text !== "-m")) return [];
  const at = source.args.findIndex(({ text }) => /^-\w*?m/.test(text));
  const rest = source.args.slice(at + (source.args[at + 1] === module ? 2 : 1));
  return [withWords({ ...source, wrappers: [...source.wrappers, "python"] }, [module, ...rest])];
}

/** `bash deploy.sh` and `python manage.py` run the script as `./deploy.sh` does. */
export function scriptRun(command: CanonicalCommand): SimpleCommand[] {
  const { program, source, leading, operands } = command;
  if (!programOf(source)?.language) return [];
  const runsOtherCode = leading.some(({ name }) => /^(-[cemnp]|--check|--eval)$/.test(name));
  const isScript = /\.(sh|bash|py|rb|[cm]?[jt]s|ps1)$/.test(operands[0]?.text ?? "");
  return isScript && !runsOtherCode ? launchedAt(operands[0], command, program) : [];
}

/** Each command that this one may be, and the commands that it starts by name, as `pnpm vitest` does. */
export function readCanonical(source: SimpleCommand): {
  readings: CanonicalCommand[];
  starts: SimpleCommand[];
} {
  const program = canonicalName(source);
  const grammar = grammarOf(bareName(source)) ?? grammarOf(program);
  const command = readArguments(source, program, grammar);
  const starts = moduleRun(command).concat(scriptRun(command));
  if (!grammar) return { readings: [command], starts };
  if (grammar.takesTargets) {
    const targets = command.operands.filter(({ text }) => !text.includes("="));
    const each = targets.map((target) => ({ ...command, operands: [target] }));
    return { readings: each.length > 0 ? each : [command], starts };
  }
  const readings = operandReadings(command, grammar).map((typed) => {
    const { verbs = [], launches = [], defaultVerb, runsScripts } = grammar;
    const isVerb = verbs.includes(typed[0]?.text ?? "");
    const launch = launches.find((words) => startsWith(typed, words) && (words.length > 0 || !isVerb));
    if (launch) starts.push(...launchedAt(typed[launch.length], command, program));
    const isScript = runsScripts && typed[0]?.known && !isVerb;
    if (isScript) starts.push(...launchedAt(typed[0], command, program));
    const isDefault = defaultVerb && !isVerb && (typed.length === 0 || (!runsScripts && grammar.verbs));
    const verb = isScript ? "run" : isDefault && defaultVerb;
    return { ...command, operands: verb ? [literal(verb), ...typed] : typed };
  });
  return { readings, starts };
}

export const verbOf = ({ operands }: CanonicalCommand) => operands[0]?.text ?? "";

/** Whether it only prints its help or version. */
export function onlyExplains({ options, operands, leading, program }: CanonicalCommand): boolean {
  return options.some((option) => {
    const takesHost = !grammarOf(program) && operands.length > 0;
    if (option.name === "--version") return leading.includes(option) && !option.value && operands.length < 2;
    return !option.value && (option.name === "--help" || (option.name === "-h" && !takesHost));
  });
}
