import { rememberedByText } from "../../core/remembered.ts";
import { deployGrammars } from "./grammars/deploy.ts";
import { everydayGrammars } from "./grammars/everyday.ts";
import { gitGrammar } from "./grammars/git.ts";
import { packageGrammars } from "./grammars/packages.ts";

export interface OptionGrammar {
  /** Options that take a value. */
  valued?: string[];
  /** Options that take a value only when it is attached. */
  attached?: string[];
  /** Options that take none. The word after an option in none of these lists may or may not be its value. */
  flags?: string[];
  /** The usual name of each option that has several. */
  sameAs?: Record<string, string>;
}

/** How a program's arguments can be spelled, so that all spellings of one command read the same. */
export interface Grammar extends OptionGrammar {
  /** The usual name first. */
  names: string[];
  /** Programs that stand for this one with a subcommand, as `docker-compose` does. */
  shortcuts?: Record<string, string>;
  /** Long options may have one dash. */
  oneDash?: true;
  /** Subcommands under their usual names. Where scripts or a default stand in their place, list them all. */
  verbs?: string[];
  /** Other ways to write a subcommand, and the words that they stand for. */
  aliases?: [typed: string[], usual: string[]][];
  /** The options of each subcommand, where they differ. */
  verbOptions?: Record<string, OptionGrammar>;
  /** The subcommand that runs when none is given. */
  defaultVerb?: string;
  /** A first word that is no subcommand names a script for `run`, or an installed program. */
  runsScripts?: true;
  /** Each operand is a job of its own, or sets a variable. */
  takesTargets?: true;
  /** Options, by their usual names, that give the folder to work in. */
  folders?: string[];
  /** Without one of those it works in the environment that it is installed in, wherever it runs. */
  fillsEnvironment?: true;
  /** After one of these comes another program. */
  launches?: string[][];
  /** These words only choose where the rest runs. `*` is any word. */
  selectors?: string[][];
}

let byName: Map<string, Grammar> | undefined;

export const grammarOf = rememberedByText((name): Grammar | undefined => {
  byName ??= new Map(
    [gitGrammar(), ...packageGrammars(), ...deployGrammars(), ...everydayGrammars()].flatMap((grammar) =>
      [...grammar.names, ...Object.keys(grammar.shortcuts ?? {})].map((each) => [each, grammar]),
    ),
  );
  return byName.get(name) ?? byName.get(name.replace(/(?<=^(python|pip))[\d.]+$/, ""));
});
