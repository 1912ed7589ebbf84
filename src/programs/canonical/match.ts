import { posix } from "node:path";
import { concatMap } from "../../core/concat-map.ts";
import { groupBy } from "../../core/group-by.ts";
import { remembered, rememberedByText } from "../../core/remembered.ts";
import { fitsParts } from "../../core/wildcard.ts";
import type { Option } from "../../shell/options.ts";
import { patternWords } from "../../shell/pattern.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import type { CommandLine } from "../command-line.ts";
import { patternsOf } from "../paths/patterns.ts";
import { standIn, UNTOLD } from "../paths/wildcards.ts";
import { programOf } from "../registry.ts";
import { withBranch } from "../repository/names.ts";
import { commandOf, wordsBehind } from "../wrapping/follow.ts";
import {
  type CanonicalCommand,
  canonicalName,
  onlyExplains,
  readCanonical,
  scriptRun,
  spellingsOf,
  verbOf,
} from "./read.ts";

/** A pattern such as `npm publish *`, read as a command is. */
interface Pattern {
  command: CanonicalCommand;
  /** It ends in `*`, which takes any further arguments. */
  isOpen: boolean;
  /** What it names before the program, as `sudo` or `uv run`. */
  wrappers: { name: string; isLauncher: boolean }[];
}

/** `may`: for some value of what the line leaves untold. `must`: for every value. */
export type Certainty = "may" | "must";

interface Comparison {
  certainty: Certainty;
  command: CanonicalCommand;
  line: CommandLine;
  /** Those that may be checked out when it runs. */
  branches(): string[];
}

const ANY_PROGRAM = literal("*");
const SWITCHED_OFF = ["false", "none", "0", "no"];

/** The words of a pattern, behind the wrappers that it names. */
const unwrapped = rememberedByText((text) => {
  const { fixed, open: isOpen } = patternWords(text);
  const wrappers: Pattern["wrappers"] = [];
  let source = commandOf(fixed);
  for (;;) {
    const outer = withWords(source, isOpen ? [...source.words, ANY_PROGRAM] : source.words);
    const plain = wordsBehind(outer, ["transparent"]);
    const inner = plain ?? wordsBehind(outer, ["launcher", "module"]);
    if (!inner) break;
    wrappers.push({ name: canonicalName(source), isLauncher: !plain && inner[0] !== ANY_PROGRAM });
    source = withWords(source, inner[0] === ANY_PROGRAM || !isOpen ? inner : inner.slice(0, -1));
  }
  return { source, isOpen, wrappers };
});

const firstReading = (source: SimpleCommand) => readCanonical(source).readings[0] as CanonicalCommand;

const readPattern = rememberedByText((text): Pattern => {
  const { source: typed, isOpen, wrappers } = unwrapped(text);
  const asTyped = firstReading(typed);
  const [source = typed] = scriptRun(asTyped);
  const command = source === typed ? asTyped : firstReading(source);
  // `yarn *` is all of yarn, not what it does by default.
  const isWhole = isOpen && source.args.length === 0 && command.operands[0]?.text !== "compose";
  return { command: isWhole ? { ...command, operands: [] } : command, isOpen, wrappers };
});

/** `./dist/` and `dist` are one argument. */
const tidy = (text: string) =>
  /^\.\/|.\/$/.test(text) ? posix.normalize(text).replace(/(?<=.)\/$/, "") : text;

function wordFits(expected: string, word: Word, { certainty, command, line, branches }: Comparison): boolean {
  const parts = tidy(expected).split("*");
  if (word.known) return fitsParts(parts, tidy(word.text));
  const fits = (pattern: string) => {
    const text = tidy(standIn(pattern));
    if (fitsParts(parts, text)) return true;
    const told = text.replaceAll("*", UNTOLD).split(UNTOLD);
    return certainty === "may" && fitsParts(told, parts.join(""));
  };
  const onlyBranch = () => {
    const [one = UNTOLD, other] = branches();
    return other === undefined ? one : UNTOLD;
  };
  const hasOutput = word.pieces.some((piece) => typeof piece === "object" && piece.kind === "output");
  const values = patternsOf(hasOutput ? withBranch(word, onlyBranch) : word, line, command.source);
  return certainty === "may" ? values.some(fits) : values.every(fits);
}

/** What `+main` and `-D` say without the option's name. */
function impliedOptions({ program, operands, options }: CanonicalCommand): Option[] {
  const [verb, ...rest] = operands.map(({ text }) => text);
  if (program !== "git") return [];
  const has = (...names: string[]) => names.every((name) => options.some((option) => option.name === name));
  const implied = [
    verb === "push" && rest.some((refspec) => refspec.startsWith("+")) && ["--force"],
    verb === "push" && rest.some((refspec) => /^:./.test(refspec)) && ["--delete"],
    verb === "branch" && (has("-D") || has("--delete", "--force")) && ["-D", "--delete", "--force"],
  ];
  return implied.flatMap((names) => names || []).map((name) => ({ name }));
}

function hasOptionLike({ name, value }: Option, comparison: Comparison): boolean {
  const { command, certainty } = comparison;
  const isNamed = (other: string) => fitsParts(name.split("*"), other);
  const given = [...command.options, ...impliedOptions(command)].filter((option) => isNamed(option.name));
  const following = [...command.doubtful].filter(([, option]) => isNamed(option)).map(([word]) => word);
  if (value) {
    const values = [...given.flatMap((option) => option.value ?? []), ...following];
    const counted = certainty === "may" ? values : values.slice(-1);
    return counted.some((word) => wordFits(value.text, word, comparison));
  }
  // The last word on it counts, as in `--dry-run --no-dry-run` and `--dry-run=false`.
  const negation = name.replace(/^--/, "--no-");
  const last =
    command.options.findLast((option) => isNamed(option.name) || option.name === negation) ?? given[0];
  if (!last || !isNamed(last.name)) return false;
  if (last.value && !last.value.known) return certainty === "may";
  const isOff = SWITCHED_OFF.includes(last.value?.text ?? "") || following.at(-1)?.text === "false";
  return !isOff;
}

/** Walks the command's operands once, keeping every place in the pattern that they can have reached. */
function operandsFit(
  expected: Word[],
  { command: pattern, isOpen }: Pattern,
  comparison: Comparison,
): boolean {
  const { command, certainty } = comparison;
  const canSkip = (word: Word | undefined) => {
    const name = word && pattern.doubtful.get(word);
    return word?.text === "*" || (name !== undefined && hasOptionLike({ name, value: word }, comparison));
  };
  const skipping = (places: Set<number>) => {
    for (const at of places) if (canSkip(expected[at])) places.add(at + 1);
    return places;
  };
  let places = skipping(new Set([0]));
  for (const word of command.operands) {
    if (places.size === 0 || (isOpen && places.has(expected.length))) break;
    const option = command.doubtful.get(word);
    const isValue = option && (certainty === "may" || pattern.options.some(({ name }) => name === option));
    const next = new Set(isValue || (certainty === "may" && word.splits) ? places : []);
    for (const at of places) {
      const { text } = expected[at] ?? {};
      if (text === "*") next.add(at);
      else if (text !== undefined && wordFits(text, word, comparison)) next.add(at + 1);
    }
    places = skipping(next);
  }
  return places.has(expected.length);
}

function programFits({ command: pattern, isOpen, wrappers }: Pattern, { command, certainty }: Comparison) {
  const under = command.source.wrappers.map((name) => canonicalName({ name }));
  // To stop `npx prisma` is to stop prisma. To make an exception for it is not.
  if (!wrappers.every(({ name, isLauncher }) => under.includes(name) || (isLauncher && certainty === "may")))
    return false;
  const parts = pattern.program.split("*");
  if (isOpen && pattern.source.args.length === 0 && under.includes(pattern.program)) return true;
  if (command.program) return fitsParts(parts, command.program);
  // Any program that is not named is taken for this one, if its subcommand is spelled out.
  const [verb] = command.operands;
  return certainty === "may" && verb?.known === true && verb.text === pattern.operands[0]?.text;
}

/** The program that a name stands for, unless it has a wildcard or runs scripts. */
const plainProgram = rememberedByText((name) =>
  /^[\w.-]+$/.test(name) && !programOf({ name })?.language ? canonicalName({ name }) : undefined,
);

/** The one program that a pattern is about, where that is plain without reading its arguments. */
const subjectOf = rememberedByText((text) => {
  const [first = ""] = text.split(" ", 1);
  const runsAnother = programOf({ name: first })?.wraps?.some(
    ({ kind }) => kind !== "elsewhere" && kind !== "remote-launcher",
  );
  return plainProgram(runsAnother ? (unwrapped(text).source.name ?? "") : first);
});

/** No quotes, and no wildcard but the one for further arguments. */
const PLAIN_PATTERN = /^[\w .:=@/-]+( \*)?$/;

const knownSpellings = rememberedByText(spellingsOf);
const namesOf = remembered(({ program, source }: CanonicalCommand) =>
  [program, ...source.wrappers.map((name) => canonicalName({ name }))].flatMap(knownSpellings),
);

/** Most patterns are about another program. */
function isAboutAnother(text: string, command: CanonicalCommand): boolean {
  const { program, source } = command;
  if (!program) return false;
  // To look the pattern's own program up, most tables would have to be built.
  const lower = text.toLowerCase();
  if (!namesOf(command).some((name) => lower.includes(name)) && PLAIN_PATTERN.test(text)) return true;
  const about = subjectOf(text) ?? program;
  return about !== program && !source.wrappers.some((wrapper) => canonicalName({ name: wrapper }) === about);
}

/** Gives a function that leaves out the commands whose program none of some patterns is about. */
export function indexByProgram(commands: CanonicalCommand[]) {
  const kindAt = (at: number) => {
    const { program, source } = commands[at] as CanonicalCommand;
    return source.wrappers.length > 0 ? [program, ...source.wrappers].join("\0") : program;
  };
  const kinds = [...groupBy([...commands.keys()], kindAt).values()];
  return (patterns: string[]): CanonicalCommand[] => {
    const isMeant = ([at = 0]: number[]) =>
      patterns.some((text) => !isAboutAnother(text, commands[at] as CanonicalCommand));
    const places = concatMap(kinds, (same) => (isMeant(same) ? same : []));
    return places.sort((a, b) => a - b).map((at) => commands[at] as CanonicalCommand);
  };
}

/** Whether both start with a plain word that cannot be an option's value, and the two differ. */
function hasOtherVerb(pattern: CanonicalCommand, command: CanonicalCommand): boolean {
  const isPlain = ({ operands: [verb], doubtful }: CanonicalCommand) =>
    verb?.known && !doubtful.has(verb) && !/[*/]/.test(verb.text);
  return verbOf(pattern) !== verbOf(command) && Boolean(isPlain(pattern) && isPlain(command));
}

/** Whether the command is one that the pattern describes, however either is spelled. */
export function matchesCommand(text: string, comparison: Comparison): boolean {
  const { certainty, command } = comparison;
  if (isAboutAnother(text, command)) return false;
  const pattern = readPattern(text);
  if (hasOtherVerb(pattern.command, command)) return false;
  const { options, operands } = pattern.command;
  if (!programFits(pattern, comparison)) return false;
  // In `git checkout -- *`, the dashes are the point.
  const hasDashes = ({ source }: CanonicalCommand) => source.args.some((word) => word.text === "--");
  if (command.program === "git" && hasDashes(pattern.command) && !hasDashes(command)) return false;
  if (certainty === "may" && operands.length > 0 && onlyExplains(command) && !onlyExplains(pattern.command))
    return false;
  const isNamed = (option: Option) => options.some(({ name }) => fitsParts(name.split("*"), option.name));
  const isBeforeVerb = (option: Option) => operands.length > 0 && command.leading.includes(option);
  if (!pattern.isOpen && !command.options.every((option) => isNamed(option) || isBeforeVerb(option)))
    return false;
  return (
    options.every((option) => hasOptionLike(option, comparison)) && operandsFit(operands, pattern, comparison)
  );
}
