import type { ArithmeticExpression, SyntaxNode, Word } from "unbash";
import type { Command } from "../facts.ts";
import type { History, Jumps } from "../flow.ts";
import type { Sources } from "../sources.ts";
import type { Trace } from "../trace.ts";
import type { Option, Value } from "../values.ts";

/** Where a command's streams and exit status lead. */
export interface Plumbing {
  stdout: "stdout" | "stderr" | "elsewhere";
  /** The hook's own stdin, the same once it has been read, a copy of what came on it, or something else. */
  stdin: "hook" | "spent" | "copy" | "other";
  /** `blocks` is `|| exit 2`; `lost` is `|| true`, a pipe into another command, or `&`; `read` is for the caller to judge. */
  status: "kept" | "blocks" | "lost" | "read";
  /** It is a condition, or is inside `$(...)`. */
  isTested?: boolean;
}

/** One simple command. */
export interface ShellCommand extends Omit<Command, "stdout">, Plumbing {
  /** One for each of `argv`. */
  words: Word[];
  /** What it is fed by a here-document or here-string. */
  fed?: { text: string; at: number };
  /** For a command that may start code: the variables that hold a part of the input. */
  env?: Map<string, Value>;
}

/** What only a shell program has. */
export interface ShellProgram {
  commands: ShellCommand[];
  nodes: SyntaxNode[];
  /** The names of those that it defines. */
  functions: string[];
}

/** `inherited` is wherever the script's stdout leads. A list collects what is printed, for a pipe or `$(...)`. */
export type Output = Plumbing["stdout"] | "inherited" | Option[];

/** What a command inherits. */
export interface Context extends Pick<Plumbing, "status" | "isTested"> {
  /** Undefined is the hook's own stdin. */
  input?: Value;
  /** In `{ read a; read b; } < lines`, how many have been read. */
  lines?: { of: Value; read: number };
  output: Output;
  /** The other descriptors that are redirected around it. */
  descriptors?: Record<string, Output>;
  /** Its failure is looked at, so `set -e` lets it pass. */
  isChecked?: boolean;
  /** A function's arguments and local variables. */
  args?: Value[];
  locals?: Map<string, History>;
  targets: { return?: Jumps; break?: Jumps; continue?: Jumps; exit?: Jumps };
}

/** What the parts of the shell reader ask of one another. */
export interface Shell {
  trace: Trace;
  sources: Sources;
  program: ShellProgram;
  globals: Map<string, History>;
  functions: Map<string, SyntaxNode>;
  traps: Map<string, SyntaxNode>;
  stopsOnError: boolean;
  hasPipefail: boolean;
  /** The script's own arguments have moved. */
  hasShifted?: boolean;
  /** After `shopt -s nocasematch`. */
  ignoresCase?: boolean;
  /** `PIPESTATUS` */
  pipeStatus?: Value;
  /** The status of each command that was started with `&`. */
  jobs: Value[];
  /** The status of the last `<(...)`, which `wait $!` gives too. */
  substituted?: Value;
  /** `$?` */
  status: Value;
  /** Where stdout leads after `exec >&2`. */
  stdout: Plumbing["stdout"];
  /** Where the others lead after `exec 3>&1`. */
  descriptors: Record<string, Output>;
  /** Walks a node, and gives its exit status. */
  walk(node: SyntaxNode, context: Context): Value;
  /** Walks a node in a subshell, and gives what it prints. Its status becomes `$?`. */
  capture(node: SyntaxNode, context: Context): Value;
  /** Gives what `$(( ))` comes to. */
  calculate(expression: ArithmeticExpression | undefined, context: Context): Value;
}

/** How a utility is started. */
export interface Use {
  trace: Trace;
  args: Value[];
  at: number;
  /** Reads stdin to its end. */
  input(): Value;
}

/** What a command prints, and its exit status. */
export interface Result {
  output?: Value;
  status: Value;
}
