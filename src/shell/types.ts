import type { Trail } from "./trail.ts";

/** A stretch of a word whose text only running the command would tell, with where it comes from. */
export type UnknownPart = {
  splits: boolean;
} /** `matchOf` is the whole glob, when this stands for one match of it, as a `for` variable does. */ & (
  | { kind: "glob"; pattern: string; matchOf?: Word }
  | { kind: "number" }
  /** A variable that the command itself never set. */
  | { kind: "inherited"; name: string }
  /**
   * What these commands print: a substitution, a line given to `read`, or an item given to `xargs`.
   * `isWhole` marks a substitution of one command that runs once. `endsAt` marks one item of the output.
   */
  | { kind: "output"; writers: SimpleCommand[]; isWhole?: boolean; endsAt?: ItemEnd }
  /** One of these values, a part of one that starts as it does, or nothing. */
  | { kind: "derived"; values: Word[] }
  /** A path that `find` hands to `-exec`. */
  | { kind: "found"; roots: Word[] }
  /** The file name of a process substitution. */
  | { kind: "pipe"; writers: SimpleCommand[] }
  /** Any text. `madeFrom` is a value that it may give away, as `${key: -4}` does. */
  | { kind: "opaque"; madeFrom?: Word }
);

/** What ends an item of input. With `kept`, the line break stays in it. */
export type ItemEnd = "line" | "nul" | "kept";

export type Piece = string | UnknownPart;

export interface Word {
  /** The whole value when `known`; otherwise the literal text before the first unknown part. */
  text: string;
  known: boolean;
  /** It may become no word or several, and the later ones need not start with `text`. */
  splits: boolean;
  /** Set when only globs make it unknown: the pattern, with literal glob characters escaped. */
  glob: string | undefined;
  pieces: Piece[];
  /** As it was typed, for messages. */
  source: string;
}

export type Stdin =
  | { kind: "none" }
  /** A heredoc or herestring. */
  | { kind: "text"; text: Word }
  | { kind: "file"; path: Word; cwd: string | undefined }
  /** `from` is set when exactly one command writes to the pipe, once. */
  | { kind: "pipe"; from: SimpleCommand | undefined; writers: SimpleCommand[] }
  /** Given to a group or loop: another command may have taken part of it first. */
  | { kind: "shared"; whole: Stdin }
  | { kind: "unknown" };

/** A file that the shell opens. Copies of descriptors, such as `2>&1`, are not listed. */
export interface Redirect {
  mode: "read" | "write" | "append";
  path: Word;
  cwd: string | undefined;
  /** It takes standard output, and no later copy of a descriptor undoes that. */
  isStdout?: boolean;
}

export interface SimpleCommand {
  /** The program: `git` for `git`, `\git` or `/usr/bin/git`; any other path as typed; undefined if unknown. */
  name: string | undefined;
  /** The program's word, then `args`. */
  words: Word[];
  args: Word[];
  /** Its own prefixes, over every variable that was set earlier, exported or not. */
  env: ReadonlyMap<string, Word>;
  stdin: Stdin;
  /** Its own redirects, also listed in `Analysis.redirects`. */
  redirects: Redirect[];
  /** A descriptor was copied, as by `2>&1`, so its output may hold more than it prints itself. */
  mixesOutput: boolean;
  /** It may run several times or not at all, as in a loop or a branch. Read this through `soleWriter`. */
  mayRepeat?: boolean;
  /** Undefined when it cannot be told. */
  cwd: string | undefined;
  /** What it runs under, outermost first, such as `["sudo", "xargs"]`. */
  wrappers: string[];
  /** Set if it is remembered, or follows a command that is. */
  trail?: Trail | undefined;
}

export interface Problem {
  /**
   * `unreadable`: bad syntax, or past a limit. `hidden`: runs shell code that cannot be seen.
   * `evaluated`: the shell would evaluate a value that could hold a command, as arithmetic does.
   */
  kind: "unreadable" | "hidden" | "evaluated";
  /** A clause to follow "Blocked: ". */
  message: string;
}

export interface Analysis {
  /** Every simple command that could run, with wrappers taken off and shell functions followed. */
  commands: SimpleCommand[];
  /** The wrappers that were taken off, each with all its words. */
  unwrapped: SimpleCommand[];
  /** Every file opened, by simple commands, groups, loops and bare redirects alike. */
  redirects: Redirect[];
  /** Every variable set, by any means; `exported` when it is handed to programs. */
  assignments: {
    name: string;
    value: Word;
    exported: boolean;
    /** Set when the very words that give the value export it: how many wrappers they stand behind. */
    exportedUnder?: number | undefined;
  }[];
  /** If there is one, the lists above may be incomplete. */
  problems: Problem[];
}

export interface ShellOptions {
  cwd?: string | undefined;
  /** Inherited variables whose values are known, such as HOME (which `~` needs). */
  variables?: Readonly<Record<string, string | undefined>>;
  /** It runs among other files, so no command has a folder. */
  isElsewhere?: boolean;
  /** Further wrappers, such as those of a policy: gives the words of the command that this one runs elsewhere. */
  unwrap?: (command: SimpleCommand) => Word[] | undefined;
  /** Analyses of one text that give the same object here share what they can. No caller may change the result. */
  sharedBy?: object | undefined;
}

/** Shell code that a wrapper hands to a new shell. */
export interface Script {
  /** Undefined when it cannot be seen. */
  text: Word | undefined;
  args?: Word[];
  stdin?: Stdin;
}

/** What a wrapper runs, and what it does on the way. */
export interface Wrapped {
  /** The wrapper's usual name, if it was typed otherwise. */
  name?: string;
  /** Each has the wrapper's own surroundings, apart from those given here. */
  commands?: (Pick<SimpleCommand, "words"> & Partial<Pick<SimpleCommand, "env" | "cwd" | "stdin">>)[];
  scripts?: Script[];
  /** Its own words, if it is a command in its own right too, as `find` is. */
  itself?: Word[] | undefined;
  repeats?: boolean;
  opens?: Redirect[];
  sets?: [name: string, value: Word][];
  /** Its options leave in doubt what it runs. */
  isUnclear?: boolean;
}

/** What the analyser is told of programs. By itself it knows only the shell and its builtins. */
export interface ProgramLookUp {
  /** `by` is the same object whenever the same rule gave the answer. */
  wrapped(command: SimpleCommand): (Wrapped & { by: object }) | undefined;
  /** Whether what later commands do can depend on its having run, as on a switch of branch. */
  isRemembered(command: SimpleCommand): boolean;
  /** The path that the word stands for, if that is a temporary folder which the line makes. */
  newFolder(word: Word): string | undefined;
  isNumeric(word: Word): boolean;
  isSafeFileName(part: UnknownPart, cwd: string | undefined): boolean;
}
