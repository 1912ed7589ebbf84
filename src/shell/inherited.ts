import { rememberedByText } from "../core/remembered.ts";
import type { ShellOptions, Word } from "./types.ts";
import { literal, NUMBER, OPAQUE, unknown } from "./word.ts";

const NUMBER_VARIABLE =
  /^([?#$!]|RANDOM|SRANDOM|SECONDS|LINENO|E?UID|PPID|BASHPID|EPOCH\w+|PIPESTATUS|OPTIND)$/;
/** The shell fills these with text that the command can choose. */
const SHELL_VARIABLE =
  /^([-_0]|BASH_\w+|REPLY|OPTARG|MAPFILE|FUNCNAME|DIRSTACK|OLDPWD|COPROC|ZSH_\w+|match|argv)$/;

export const isSpecialVariable = rememberedByText(
  (name) => NUMBER_VARIABLE.test(name) || SHELL_VARIABLE.test(name),
);

/** The value of a variable that the command has not set. */
export function unsetValue(name: string, cwd: string | undefined, { variables }: ShellOptions): Word {
  const source = `$${name}`;
  if (NUMBER_VARIABLE.test(name)) return unknown({ ...NUMBER }, source);
  if (SHELL_VARIABLE.test(name) || /^[\d@*]/.test(name)) return unknown(OPAQUE, source);
  const inherited = name === "PWD" ? cwd : variables?.[name];
  return typeof inherited === "string"
    ? literal(inherited)
    : unknown({ kind: "inherited", name, splits: false }, source);
}
