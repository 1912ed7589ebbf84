import { Refusal } from "../../core/refusal.ts";
import { TOO_MANY_PARTS } from "../../shell/limits.ts";
import type { Node } from "../../shell/powershell/syntax.ts";
import { asWord, fedWith, joinedBy, type Output, textOf, type Value } from "./values.ts";

/** One script on its way to Bash. */
export interface Translation {
  /**
   * Set for a guard that passes only what it can prove, which follows a variable only if it is set once.
   * Without it, a value is a guess and a cmdlet becomes the Unix program that touches the same files.
   */
  proof?: { timesSet: (name: string) => number };
  lines: string[];
  /** By lower-case name. */
  variables: Map<string, Value[]>;
  /** Functions and aliases, and the scripts that it writes. */
  defined: Map<string, Node | string>;
  /** The statement that is sure to run once its block does. */
  statement?: Node;
  work: number;
}

export function spend(script: Translation, work: number): void {
  script.work -= work;
  if (script.work < 0) throw new Refusal(TOO_MANY_PARTS);
}

export const unseenCode = () => new Refusal("the command runs code that cannot be seen; write it out");

export function captured({ lines }: Translation, output: Output): Value[] {
  if (typeof output !== "string") return output;
  const name = `output${lines.length}`;
  lines.push(`${name}=$(${output})`);
  const splits = true;
  return [{ pieces: [splits ? { name, splits } : { name }] }];
}

/** A script that the line writes may be run by it later. */
export function redirected(script: Translation, output: Output, operator: string, path: string): string {
  const code = typeof output === "string" ? undefined : textOf(joinedBy("\n", output));
  if (path.endsWith(".ps1")) script.defined.set(path.toLowerCase().replace(/^\.\//, ""), code ?? "& $unseen");
  return `${typeof output === "string" ? output : fedWith(output, "cat")} ${operator}${path}`;
}

/** Bash has no empty list of commands. */
export function enclosed<Result>(
  { lines }: Translation,
  open: string,
  close: string,
  write: () => Result,
): Result {
  const length = lines.push(open);
  const result = write();
  if (lines.length === length) lines.push("nothing=");
  lines.push(close);
  return result;
}

/** Kept among the variables, under a name that none can have. */
export const LOCATION_STACK = "pushed locations";

export const ONCE = ["case $maybe in 1)", ";; esac"] as const;
export const REPEATED = ["for round in $rounds; do", "done"] as const;

/** Writes code that may not run. A variable that it sets has either value afterwards. */
export function branch<Result>(
  script: Translation,
  [open, close]: readonly [string, string],
  write: () => Result,
) {
  const before = script.variables;
  spend(script, before.size);
  script.variables = new Map(before);
  const result = enclosed(script, open, close, write);
  const after = script.variables;
  script.variables = before;
  for (const [name, values] of script.proof ? [] : after) {
    const earlier = before.get(name) ?? (name === LOCATION_STACK ? values : []);
    if (name !== "_") before.set(name, earlier === values ? values : either(script, earlier, values));
  }
  return result;
}

function either({ lines }: Translation, first: Value[], second: Value[]): Value[] {
  const [a, b] = [first[0], second[0]];
  const isPath = ({ pieces }: Value) =>
    pieces.some((piece) => typeof piece === "string" && /[\\*]/.test(piece));
  const both = [...new Set([...first, ...second])];
  if (!b || first.length > 1 || second.length > 1 || both.some(isPath)) return both;
  const name = `either${lines.length}`;
  lines.push(`${name}=${a ? asWord(a) : ""}`, ONCE[0], `${name}=${asWord(b)}`, ONCE[1]);
  // A variable that was never set gives a program no argument, as an empty one without quotes does in Bash.
  const splits = !a && /^[^\s?[]+$/.test(textOf(b) ?? "");
  return [{ pieces: [splits ? { name, splits } : { name }] }];
}
