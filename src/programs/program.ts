import type { OptionSyntax } from "../shell/options.ts";
import type { SimpleCommand, Word, Wrapped } from "../shell/types.ts";
import type { AllowRule } from "./allowing/rule.ts";
import type { CommandLine } from "./command-line.ts";
import type { Form } from "./forms.ts";
import type { Change } from "./paths/changes.ts";
import type { Content, Field } from "./printing/content.ts";
import type { ReadRule } from "./reading/rule.ts";

/** All that the guards and `check` know of a program, or of several that are alike. Leave out what is not known. */
export interface Program {
  names: string[];
  /** Other names for the first of `names`, such as the one that Homebrew gives it. */
  aliases?: string[];
  /** A name that goes on after a dot or an underscore is this program too, as `mkfs.ext4` is. */
  takesSuffix?: boolean;
  /** What `optionsOf` needs to tell its options from its operands. */
  options?: OptionSyntax;
  /** It runs scripts in this language. */
  language?: "shell" | "powershell" | "python" | "javascript" | "other";
  /** The ways in which it runs another command. The first that applies counts. */
  wraps?: Wrapper[];
  /** What it wraps runs with another user's rights. */
  elevates?: boolean;
  /** What it wraps gets secrets as variables, from a vault or a `.env`. */
  loadsSecrets?: boolean;
  /** When it only reads. Without this, a read-only guard blocks it. */
  reads?: ReadRule;
  /** How it may be spelled, and what may be added, when a policy allows it. */
  whenAllowed?: AllowRule;
  /** Arguments with which it prints its version or help, and does nothing else. */
  about?: Form;
  /** What it does to files. Without this, options such as `--output` and `--fix` tell. */
  changes?: (command: SimpleCommand, line: CommandLine) => Change[];
  /** Why the command loses something that is not a file, as a clause to follow it. */
  destroys?: (command: SimpleCommand, line: CommandLine) => string | undefined;
  /** The files whose content it takes. Without this, any argument that names an existing file. */
  opens?: (command: SimpleCommand) => Word[];
  /** It searches files, with patterns of this kind. */
  searches?: "basic" | "extended" | "fixed" | "ripgrep";
  prints?: Prints;
}

/**
 * Each guard says which kinds it sees through.
 * - `transparent`: runs exactly the command that it is given, here, as `env` and `sh -c` do.
 * - `launcher`: picks or fetches the program, or is only loosely understood, as with `npx`. That is enough
 *   to block what it runs, and never to pass it.
 * - `module`: runs a library by name, as `python -m` does.
 * - `elsewhere`: runs it among other files and variables, as `docker exec` and `ssh` do.
 * - `remote-launcher`: is to `elsewhere` what `launcher` is to `transparent`, as with `docker run`.
 */
export type WrapperKind = "transparent" | "launcher" | "module" | "elsewhere" | "remote-launcher";

export interface Wrapper {
  kind: WrapperKind;
  runs(command: SimpleCommand): Wrapped | undefined;
}

export interface Prints {
  /** What all of its output is sure to be. A command may pass on the strength of this. */
  content?: (command: SimpleCommand) => Content | false | undefined;
  /** The same, for one field of each line. */
  column?: (command: SimpleCommand, field: Field) => Content | false | undefined;
  /** Whether it prints only whole lines of its input. */
  keepsLines?: (command: SimpleCommand) => boolean;
  /** The field of its input's lines that it prints, if that is all it does. */
  takesField?: (command: SimpleCommand) => Field | undefined;
  /** Whether it lists only files that are on disk, none with a name that could be code. */
  safeNames?: (texts: string[], cwd: string) => boolean;
  /** Patterns for the paths that it may print. These are a guess, good only for blocking. */
  paths?: (command: SimpleCommand, line: CommandLine) => string[] | undefined;
  /** The files of `.claude/` among those paths. */
  config?: (command: SimpleCommand, line: CommandLine, depth: number) => string[];
  /** It shows the files that it opens, whole. */
  files?: boolean;
  /** It prints shell code that only selects a toolchain, for `eval`. */
  setup?: boolean;
}

/** A function, so that its entries are built only when they are looked for. */
export type Table = () => Program | Program[];
