/** What it takes to hold a test runner, linter, build tool or package manager to a policy's `allow` pattern. */
export interface AllowRule {
  /** Options before the subcommand that only choose where it runs or how much it prints. */
  selectors?: { flags?: string[]; valued?: string[]; alsoAfterRun?: true };
  /** Words after its name that do the same, such as cargo's `+nightly`. */
  selectingWords?: (string | RegExp)[];
  /** Other names of its subcommands, each with the usual one. */
  aliases?: Record<string, string>;
  /** `test` is short for `run test`. */
  runsScripts?: true;
  /** The program that `exec` is another spelling of. */
  execIs?: string;
  goals?: Goals;
  /** Targets for which `run app:test` is `test app`. */
  projectTargets?: string[];
  options?: ToolOptions;
  /** In place of `options` until a `--`, where it keeps the options for itself. */
  ownOptions?: ToolOptions;
  /** `@file` brings in further arguments. */
  readsArgumentFiles?: true;
}

/** A build tool takes any bare word for one more goal, so only listed options may follow the allowed one. */
export interface Goals {
  flags: string[];
  valued?: string[];
  /** Settings that only choose tests or how much is printed. */
  setting?: RegExp;
  /** Words that come before its goals, which commas may then join, as in `tox -e lint,type`. */
  listedAfter?: string[];
  /** Goals that only drop the tool's own output, so that the next goal runs afresh. */
  resets?: string[];
  /** What follows `--` goes to the goal's own command, and names no further goal. */
  passesOn?: true;
}

/** Options that change files, run other code, or write to the path that they are given. */
export type OptionEffects = { [effect in "changes" | "runs" | "writes"]?: string[] };

export interface ToolOptions {
  /** One-letter options, in place of the usual ones. `valued` ones take the rest of their word. */
  short?: OptionEffects & { valued?: string[] };
  /** Beside the usual ones, and named as they are. */
  long?: OptionEffects;
  harmlessValues?: Record<string, RegExp>;
  /** It takes an unambiguous start of a name for the name, as npm, argparse and optparse do. */
  abbreviates?: true;
  /** Long options have one dash `always`, or `also`, beside clusters of letters. */
  oneDash?: "always" | "also";
}
