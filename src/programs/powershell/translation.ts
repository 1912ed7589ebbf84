import { Refusal } from "../../core/refusal.ts";
import { TOO_MANY_PARTS } from "../../shell/limits.ts";
import type { Node } from "../../shell/powershell/syntax.ts";
import { asWord, fedWith, joinedBy, known, mayBeSecret, type Output, textOf, type Value } from "./values.ts";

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
  /** All that each function, alias or written script may be. Undefined is the command that it may not have replaced. */
  defined: Map<string, Set<Node | string | undefined>>;
  /** What `Push-Location` has saved, the latest first. */
  locations: Value[];
  /** How many bodies are open, the script's own included. */
  depth: number;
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

export function define({ defined, depth }: Translation, name: string, code: Node | string): void {
  const key = name.toLowerCase();
  // Inside a block, it may not run or may end with the block.
  defined.set(key, (defined.get(key) ?? new Set(depth > 1 ? [undefined] : [])).add(code));
}

/** Writes out that these values reach the screen. */
export function display(script: Translation, values: Value[]): void {
  if (!script.proof && values.some(mayBeSecret)) script.lines.push(fedWith(values, "cat"));
}

/** A script that the line writes may be run by it later. */
export function redirected(script: Translation, output: Output, operator: string, path: string): string {
  const code = typeof output === "string" ? undefined : textOf(joinedBy("\n", output));
  if (path.endsWith(".ps1")) define(script, path.replace(/^\.\//, ""), code ?? "& $unseen");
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

export const HERE = known(".");

export const ONCE = ["case $maybe in 1)", ";; esac"] as const;
export const REPEATED = ["for round in $rounds; do", "done"] as const;

/** Writes code that may not run. A variable that it sets, or a location that it saves, has either value afterwards. */
export function branch<Result>(
  script: Translation,
  [open, close]: readonly [string, string],
  write: () => Result,
) {
  const { variables: before, locations } = script;
  spend(script, before.size);
  script.variables = new Map(before);
  const result = enclosed(script, open, close, write);
  const after = script.variables;
  script.variables = before;
  for (const [name, values] of script.proof ? [] : after) {
    const earlier = before.get(name) ?? [];
    if (name !== "_") before.set(name, earlier === values ? values : either(script, earlier, values));
  }
  const stacks = [locations, script.locations];
  const height = Math.max(locations.length, script.locations.length);
  spend(script, height);
  script.locations = Array.from({ length: height }, (_, at) => {
    const [first, second] = stacks.map((stack) => stack[at] ?? HERE) as [Value, Value];
    return first === second ? first : (either(script, [first], [second])[0] as Value);
  });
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
