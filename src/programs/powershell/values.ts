import { fromPowerShell } from "../../core/path-spelling.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import type { Node } from "../../shell/powershell/syntax.ts";

/** A Bash expansion, without its `${}`. With `splits`, it is the lines of a command's output. */
interface Expansion {
  name: string;
  splits?: true;
}

/** One PowerShell value, as far as it is known. It holds no command, so it may be dropped or repeated. */
export interface Value {
  pieces: (string | Expansion)[];
  isQuoted?: boolean;
  /** The script block that it is. */
  block?: Node;
  /** Of a hash table, by lower-case key. */
  entries?: Map<string, Value[]>;
  /** It is the first of a list, though perhaps the only one. */
  isList?: true;
  /** It was typed as a parameter, and is one again when it is passed on. */
  isParameter?: true;
  /** It is files and not text. Holds the `find` that lists them, if one does. */
  files?: string;
}

/** What a statement gives: values, or a Bash pipeline that is yet to be written out. */
export type Output = Value[] | string;

export const known = (text: string): Value => ({ pieces: [text] });

/** Bash's analyser makes no guess at what `${name^}` is. */
export const untold = (name = "value"): Value => ({
  pieces: [{ name: `${/^[a-z]\w*$/.test(name) ? name : "value"}^` }],
});

export const isUntold = ({ pieces }: Value) =>
  pieces.some((piece) => typeof piece !== "string" && piece.name.endsWith("^"));

export const mayBeSecret = ({ pieces }: Value) =>
  pieces.some((piece) => typeof piece !== "string" && !piece.name.endsWith("^"));

/** An unknown value that is worked out from these, and so shows any secret in them. */
export function madeFrom(values: Value[]): Value {
  const secrets = values.filter((value) => value.files === undefined && mayBeSecret(value));
  return secrets.length > 0 ? joinedBy("", [untold(), ...secrets, untold()]) : untold();
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.pieces.every((piece) => typeof piece === "string") ? value.pieces.join("") : undefined;
}

export function joinedBy(separator: string, values: Value[]): Value {
  return {
    pieces: values.flatMap(({ pieces }, at) => (at > 0 ? [separator, ...pieces] : pieces)),
    isQuoted: true,
  };
}

/** With `maySplit`, each unknown part may also be nothing, or several arguments. */
export function asWord({ pieces, isQuoted }: Value, maySplit = false): string {
  const words = joinedText(pieces).map((piece, at) => {
    if (typeof piece !== "string")
      return maySplit || (piece.splits && !isQuoted) ? `\${${piece.name}}` : `"\${${piece.name}}"`;
    const special = at === 0 ? /(^~(?:\/|$)|[*?])|[^*?]+/g : /([*?])|[^*?]+/g;
    return piece.replace(isQuoted ? /(^$)|.+/gs : special, (run, kept) => kept ?? shellQuote(run));
  });
  return words.join("") || "''";
}

/** Cmdlets take either slash, and expand wildcards and `~` even inside quotes. */
export function asPath({ pieces }: Value, isQuoted = false): string {
  const forward = joinedText(pieces).map((piece, at) => {
    const path = typeof piece === "string" ? piece.replaceAll("\\", "/") : piece;
    return at === 0 && typeof path === "string"
      ? fromPowerShell(path.replace(/^(.*\/)?filesystem::/i, ""))
      : path;
  });
  return asWord({ pieces: forward, isQuoted });
}

/** `[v]` is a wildcard to most parameters and text to some, so such a path is judged as these too. */
export function bracketsAsWildcards(paths: Value[]): Value[] {
  return paths.flatMap((path) => {
    const whole = joinedText(path.pieces);
    const pieces = whole.map((piece) =>
      typeof piece === "string" ? piece.replace(/\[([^[\]]+)\]/g, (_, set) => (set[1] ? "?" : set)) : piece,
    );
    return pieces.some((piece, at) => piece !== whole[at]) ? { ...path, pieces } : [];
  });
}

function joinedText(pieces: Value["pieces"]): Value["pieces"] {
  const all: Value["pieces"] = [];
  for (const piece of pieces) {
    if (typeof piece === "string" && typeof all.at(-1) === "string") all[all.length - 1] += piece;
    else all.push(piece);
  }
  return all;
}

/** The command, with this output as its input. */
export function fedWith(input: Output | undefined, command: string): string {
  if (typeof input === "string") return `${input} | ${command}`;
  return input ? `${command} <<<${asWord(joinedBy("\n", input))}` : command;
}
