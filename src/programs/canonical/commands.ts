import { concatMap } from "../../core/concat-map.ts";
import { Refusal } from "../../core/refusal.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { filled, literal } from "../../shell/word.ts";
import { type CommandLine, readCommandLine } from "../command-line.ts";
import { patternsOf } from "../paths/patterns.ts";
import { standIn, UNTOLD } from "../paths/wildcards.ts";
import { gitSetting } from "../repository/settings.ts";
import { steersGit } from "../repository/steering.ts";
import { grammarOf } from "./grammar.ts";
import { type CanonicalCommand, readCanonical, verbOf } from "./read.ts";

const MAX_DEPTH = 16;

/** What a git alias stands for, if the subcommand is one. */
function behindAlias(command: CanonicalCommand, earlier: CanonicalCommand[], line: CommandLine) {
  const { source, operands } = command;
  const [verb] = operands;
  if (command.program !== "git" || !verb?.known || grammarOf("git")?.verbs?.includes(verb.text)) return [];
  const alias = gitSetting(`alias.${verbOf(command).toLowerCase()}`, command, earlier, line).at(-1);
  if (alias === undefined) return [];
  const at = source.words.indexOf(verb);
  const rest = source.words.slice(at + 1);
  const checkout = { ...line.checkout, cwd: source.cwd ?? line.checkout.cwd };
  if (alias.startsWith("!")) {
    const args = rest.map((word) => shellQuote(filled(word, UNTOLD))).join(" ");
    const script = `sh -c ${shellQuote(`${alias.slice(1)} "$@"`)} sh ${args}`;
    return readCommandLine(script, checkout).commands;
  }
  const { args = [] } = readCommandLine(`: ${alias}`, checkout).commands[0] ?? {};
  return [withWords(source, [...source.words.slice(0, at), ...args, ...rest])];
}

/** A program in a variable is each of the values that the line gives it. */
function namedPrograms(command: SimpleCommand, line: CommandLine): SimpleCommand[] {
  const [program] = command.words;
  if (!program || program.known) return [command];
  return patternsOf(program, line, command).map((name) =>
    /[\uFFFD*]/.test(name.slice(name.lastIndexOf("/") + 1))
      ? command
      : withWords(command, [literal(standIn(name), program.source), ...command.args]),
  );
}

/** Every command that the line may run, in order and in canonical form. */
export function canonicalCommands(line: CommandLine): CanonicalCommand[] {
  const found: CanonicalCommand[] = [];
  const steering: CanonicalCommand[] = [];
  function add(command: SimpleCommand, depth: number): void {
    if (depth > MAX_DEPTH) throw new Refusal("the command is nested too deeply to check; flatten it");
    const { readings, starts } = readCanonical(command);
    const inner = starts.concat(concatMap(readings, (reading) => behindAlias(reading, steering, line)));
    for (const reading of readings) {
      found.push(reading);
      if (steersGit(reading)) steering.push(reading);
    }
    for (const each of inner) add(each, depth + 1);
  }
  for (const command of line.commands) for (const named of namedPrograms(command, line)) add(named, 0);
  return found;
}
