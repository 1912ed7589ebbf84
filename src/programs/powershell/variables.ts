import { fitsParts } from "../../core/wildcard.ts";
import type { Node } from "../../shell/powershell/syntax.ts";
import { runAsProgram } from "./as-programs.ts";
import { valuesOf } from "./expressions.ts";
import { captured, type Translation, unseenCode } from "./translation.ts";
import { asWord, isUntold, joinedBy, known, textOf, untold, type Value } from "./values.ts";

const CONSTANTS = new Map([
  ["null", []],
  ["true", [known("True")]],
  ["false", [known("False")]],
]);
const WINDOWS_NAMES = new Map([
  ["USERPROFILE", "HOME"],
  ["TEMP", "TMPDIR:-/tmp"],
  ["TMP", "TMPDIR:-/tmp"],
]);

const environmentName = (name: string) => /^env:[\\/]?([a-z_]\w*)$/i.exec(name)?.[1]?.toUpperCase();

export function readVariable(script: Translation, typed: string): Value[] {
  const name = typed.toLowerCase().replace(/^psitem$/, "_");
  const values = CONSTANTS.get(name) ?? script.variables.get(name);
  if (values) return values;
  if (script.proof?.timesSet(name)) return [untold(name)];
  if (name === "env:comspec") return [known("cmd")];
  const inherited = /^(home|pwd)$/.test(name) ? name.toUpperCase() : environmentName(name);
  if (inherited) return [{ pieces: [{ name: WINDOWS_NAMES.get(inherited) ?? inherited }] }];
  // `${C:\notes.txt}` is that file's text.
  const isFile = /^[a-z]:/.test(name) && !script.proof;
  return isFile ? captured(script, runAsProgram(script, "get-content", [[filePath(typed)]])) : [untold(name)];
}

/** The values of the script's variables whose names fit a wildcard. */
export function variablesLike({ variables }: Translation, pattern: string): Value[] {
  const parts = pattern
    .toLowerCase()
    .replace(/[?[].*/s, "*")
    .split("*");
  return [...variables].flatMap(([name, values]) => (fitsParts(parts, name) ? values : []));
}

const filePath = (name: string) => known(name.replace(/^.:(?![\\/])/, ""));

export function setVariable(script: Translation, typed: string, given: Value[]): void {
  const name = typed.toLowerCase();
  if (/^(function|alias):/.test(name)) throw unseenCode();
  // A statement that fails part way leaves its variable as it was.
  const mayFail = given.some((value) => isUntold(value) || (given.length > 1 && textOf(value) === undefined));
  const isUnsure = script.proof && (mayFail || script.proof.timesSet(name) > 1);
  const values = isUnsure ? [untold(name)] : given;
  const exported = environmentName(name);
  if (exported) script.lines.push(`export ${exported}=${asWord(joinedBy(" ", values))}`);
  if (/^[a-z]:/.test(name))
    captured(script, runAsProgram(script, "set-content", [[filePath(typed)], values]));
  // What was quoted where it was set is not quoted where it is used.
  script.variables.set(name, script.proof ? values.map((value) => ({ ...value, isQuoted: false })) : values);
}

function assignTo(script: Translation, target: Node, values: Value[]): void {
  const { kind, text, parts } = target;
  if (kind === "variable") setVariable(script, text, values);
  else if (kind === "list")
    for (const [at, part] of parts.entries())
      assignTo(script, part, script.proof || at >= values.length ? [untold()] : values.slice(at, at + 1));
  else if (text === "cast") assignTo(script, parts[1] as Node, script.proof ? [untold()] : values);
  else {
    const [object, key] = parts.map((part) => valuesOf(script, part));
    object?.[0]?.entries?.set(textOf(key?.[0])?.toLowerCase() ?? "", values);
    if (text === "index" && parts[0] && !object?.[0]?.entries)
      assignTo(script, parts[0], [untold(), ...values]);
  }
}

export function assign(script: Translation, node: Node): Value[] {
  const [target, source] = node.parts as [Node, Node?];
  const mayNotRun = script.proof && script.statement !== node;
  let values = source ? valuesOf(script, source) : [untold()];
  if (node.text !== "=") values = added(valuesOf(script, target), values);
  if (mayNotRun || (script.proof && node.text !== "=")) values = [untold()];
  assignTo(script, target, values);
  return script.proof ? [untold()] : values;
}

/** What `+` gives: longer text, or a longer list. */
export function added(left: Value[], right: Value[]): Value[] {
  const [only, second] = left;
  return only && !second && !only.isList ? [joinedBy("", [only, joinedBy(" ", right)])] : [...left, ...right];
}
