import { Refusal } from "../../core/refusal.ts";
import { show } from "../word.ts";

/**
 * | kind | `text` | `parts` |
 * |---|---|---|
 * | text, variable, splat, type | itself | |
 * | quoted, bare | | text, variables and groups |
 * | parameter | as `-Path` | the value after a colon |
 * | group, block | a block's code | statements |
 * | list | | items |
 * | table | | each key, then its value |
 * | member, call | `.` or `::` | the object, the name, any arguments |
 * | operation, assignment | the operator, or `cast` or `index` | operands |
 * | command | `&`, `.` or nothing | words |
 * | redirect | the operator | a stage of a pipeline, and any file |
 * | pipeline | `|`, `&&` or `||` | stages |
 * | control | the first keyword | a loop's variable or a function's name, then conditions and blocks |
 */
export interface Node {
  // biome-ignore format: a list
  kind:
    | "text" | "variable" | "splat" | "type" | "quoted" | "bare" | "parameter" | "group" | "block" | "list" | "table"
    | "member" | "call" | "operation" | "assignment" | "command" | "redirect" | "pipeline" | "control";
  text: string;
  parts: Node[];
}

export const node = (kind: Node["kind"], text = "", parts: Node[] = []): Node => ({ kind, text, parts });

/** A script as it is being read. */
export interface Source {
  typed: string;
  /** The same with plain quotes, dashes and blanks, as PowerShell takes the typographic ones. */
  plain: string;
  at: number;
  depth: number;
  /** Stretches that the versions of PowerShell, or the programs behind it, may read in other ways. */
  oddities: string[];
}

const MAX_DEPTH = 100;
const BLANKS = /(?:[ \t]|`(?:\r\n|[ \t\r\n])|<#[\s\S]*?#>|#[^\r\n]*)*/y;
const LINES = /(?:[ \t\r\n]|`(?:\r\n|[ \t\r\n])|<#[\s\S]*?#>|#[^\r\n]*)*/y;

export function sourceOf(typed: string, depth = 0, oddities: string[] = []): Source {
  const plain = typed
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201e]/g, '"')
    .replace(/[\u2013-\u2015]/g, "-")
    .replace(/[\v\f\x85\p{Z}]/gu, " ");
  return { typed, plain, at: 0, depth, oddities };
}

export function peek({ plain, at }: Source, form: RegExp): string | undefined {
  form.lastIndex = at;
  return form.exec(plain)?.[0];
}

export function take(source: Source, form: RegExp): string | undefined {
  const text = peek(source, form);
  source.at += text?.length ?? 0;
  return text;
}

export const skipBlanks = (source: Source) => take(source, BLANKS);
export const skipLines = (source: Source) => take(source, LINES);

/** Takes what comes after any blanks, and the line ends that follow it. Takes nothing if it is not there. */
export function takeNext(source: Source, form: RegExp, skip = skipBlanks): string | undefined {
  const { at } = source;
  skip(source);
  const text = take(source, form);
  if (text === undefined) source.at = at;
  else skipLines(source);
  return text?.toLowerCase();
}

export function fail({ typed, at }: Source): never {
  const place = at < typed.length ? `at ${show(typed.slice(at))}` : "to its end";
  throw new Refusal(`the PowerShell command cannot be read ${place}; check its quotes, or simplify it`);
}

export function nested(source: Source, read: () => Node): Node {
  if (++source.depth > MAX_DEPTH) fail(source);
  const result = read();
  source.depth--;
  return result;
}
