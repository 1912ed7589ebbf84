import { Refusal } from "../../core/refusal.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import type { Node } from "../../shell/powershell/syntax.ts";
import { show } from "../../shell/word.ts";
import { parsePowerShell } from "./as-bash.ts";
import { listed, runAsProgram } from "./as-programs.ts";
import { cmdletNamed, EXECUTABLES, SAME_AS_IN_BASH, UNIX_TOO } from "./cmdlets.ts";
import { valuesOf } from "./expressions.ts";
import { runMethod } from "./methods.ts";
import { type Argument, bind } from "./parameters.ts";
import { runBody, runForEach } from "./statements.ts";
import { branch, captured, ONCE, spend, type Translation, unseenCode } from "./translation.ts";
import {
  asPath,
  asWord,
  fedWith,
  isUntold,
  joinedBy,
  known,
  type Output,
  textOf,
  untold,
  type Value,
} from "./values.ts";

const BASH_KEYWORD =
  /^(then|el(se|if)|fi|do(ne)?|case|esac|select|time|coproc|until|while|for|if|in|function)$/;
const NAME_TEST = /^\s*(?:\$_\.)?(name|extension) -(?:like|eq) ['"]?([\w.*?-]+)['"]?\s*$/i;

/** PowerShell 7 keeps the commas of a list, and Windows PowerShell gives blanks, which after these is only an error. */
export const takesList = (word: Node | undefined) => word?.text === "-L" || word?.parts[0]?.text === "--json";

function argumentsOf(script: Translation, words: Node[]): Argument[] {
  return words.flatMap((word, at): Argument[] => {
    const [given] = word.parts;
    if (word.kind === "parameter") return [{ name: word.text, values: given && valuesOf(script, given) }];
    const values = valuesOf(script, word);
    if (word.kind === "list" && takesList(words[at - 1])) return [[joinedBy(",", values)]];
    if (word.kind !== "splat") return [values];
    const entries = [...(values[0]?.entries ?? [])].map(([key, entry]) => ({
      name: `-${key}`,
      values: entry,
    }));
    return values[0]?.entries
      ? entries
      : values.map((value) => (value.isParameter ? { name: textOf(value) ?? "" } : [value]));
  });
}

function flattened(args: Argument[]): Value[] {
  return args.flatMap((arg) => {
    if (Array.isArray(arg)) return arg;
    return arg.values
      ? joinedBy(":", [known(arg.name), ...arg.values])
      : { ...known(arg.name), isParameter: true as const };
  });
}

/** A program's name with `/` for `\`, and without the ending that Windows adds by itself. */
function programName(typed: string): string {
  const name = typed.replaceAll("\\", "/").replace(/\.(exe|cmd|bat)$|(?<=\b(p?npm|npx|yarn))\.ps1$/i, "");
  return SAME_AS_IN_BASH.includes(name.toLowerCase()) ? name.toLowerCase() : name;
}

export function runProgram({ proof }: Translation, program: Value, args: Value[]): string {
  const folder = program.pieces.findLastIndex((piece) => typeof piece !== "string");
  const name = programName(program.pieces.slice(folder + 1).join(""));
  if (isUntold(program) && !name.includes("/")) throw unseenCode();
  const first =
    folder < 0 ? shellQuote(name) : asWord({ pieces: [...program.pieces.slice(0, folder + 1), name] });
  // Text with blanks is more often a message or code than a path.
  const isPath = ({ pieces }: Value) =>
    /^[a-z]:\\/i.test(`${pieces[0]}`) ||
    !pieces.some((piece) => /\s/.test(typeof piece === "string" ? piece : ""));
  const words = args.map((arg) =>
    proof || !isPath(arg) ? asWord(arg, Boolean(proof)) : asPath(arg, arg.isQuoted),
  );
  return [first.replace(BASH_KEYWORD, "\\$&"), ...words].join(" ");
}

const variablesIn = ({ kind, text, parts }: Node): string[] =>
  kind === "variable" ? [text.toLowerCase()] : parts.flatMap(variablesIn);

/** Runs a function, or a script block, with these arguments. */
function invoke(script: Translation, callee: Node, args: Argument[], input: Output | undefined): Output {
  spend(script, 500);
  const body = callee.kind === "control" ? (callee.parts.at(-1) as Node) : callee;
  const lists = callee.kind === "control" ? callee.parts.slice(1, -1) : [];
  for (const { kind, text, parts } of body.parts)
    if (kind === "control" && text === "param") lists.push(...parts);
  for (const list of lists) valuesOf(script, list);
  const names = [...new Set(lists.flatMap(variablesIn))].filter((name) => !/^(true|false|null)$/.test(name));
  const bound =
    names.length > 0
      ? bind({ names: [], positions: [...names, "args"] }, args)
      : new Map([["args", flattened(args)]]);
  for (const [name, values] of bound) script.variables.set(name, values);
  const items = captured(script, input ?? []);
  script.variables.set("input", items);
  return input ? runForEach(script, "_", items, body) : runBody(script, body);
}

function runEach(script: Translation, words: Node[], input: Output | undefined): Output {
  const items = captured(script, input ?? [untold()]);
  const blocks = words.filter(({ kind }) => kind === "block");
  const others = flattened(
    argumentsOf(
      script,
      words.filter(({ kind }) => kind !== "block"),
    ),
  );
  if (script.proof) {
    // With more, one may be the `-Begin` block, which has no item.
    const isPlain = words.length === 1 && input;
    for (const block of blocks) runForEach(script, "_", isPlain ? items : [untold()], block);
    return [untold()];
  }
  const [member, ...rest] = others.filter(({ isParameter }) => !isParameter);
  const bodies = [...blocks, ...others.flatMap(({ block }) => block ?? [])];
  if (bodies.length > 0) return bodies.flatMap((body) => runForEach(script, "_", items, body));
  return (
    runMethod(
      script,
      ".",
      textOf(member)?.toLowerCase(),
      items,
      rest.map((value) => [value]),
    ) ?? items
  );
}

/** All items may pass a filter, unless it is a plain test of the names that were just listed. */
function runWhere(script: Translation, args: Value[], input: Output = []): Output {
  const find = typeof input !== "string" && input.length === 1 && input[0]?.files;
  const [, property, pattern] = NAME_TEST.exec(args.map(textOf).join(" ")) ?? [];
  if (!find || !pattern || find.includes("-name")) return input;
  return listed(script, `${find} -name '${/^e/i.test(property ?? "") ? "*" : ""}${pattern}'`);
}

/** The cmdlet that a name stands for. `sort` is one only where the Unix program would fail or do the same. */
export function cmdletName(typed: string, args: (string | undefined)[]): string {
  const name = typed.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, "");
  const sortsObjects =
    name === "sort" && args.every((text) => /^(\w+|-(desc\w*|unique|property))$/i.test(text ?? "-"));
  return sortsObjects ? "sort-object" : name.replace(/^where\.exe$/, "get-command");
}

/** Windows PowerShell does not escape what it passes on, and a batch file such as npm's reads it again. */
function mayBeRewritten({ pieces }: Value, isBatch: boolean): boolean {
  const text = pieces
    .map((piece) => (typeof piece === "string" ? piece : piece.name === "RANDOM" ? 1 : "%"))
    .join("");
  return /^$|"|\s.*\\$/s.test(text) || (isBatch && /[&<>^|%\r\n]/.test(text));
}

/** Of the switches of cmd's commands, only two change which files they touch. */
function asCmdSwitch(arg: Argument): Argument {
  const text = (Array.isArray(arg) && textOf(arg[0])?.toLowerCase()) || "";
  if (/^\/(mir|purge)$/.test(text)) return { name: "-mirror" };
  return /^\/[a-z]$/.test(text) ? { name: text === "/s" ? "-recurse" : "-raw" } : arg;
}

export function runCommand(script: Translation, node: Node, input: Output | undefined): Output {
  const [first, ...words] = node.parts as [Node, ...Node[]];
  const [program = untold()] =
    first.kind === "block" ? [{ pieces: [], block: first }] : valuesOf(script, first);
  const typed = textOf(program) ?? "";
  if (cmdletNamed(cmdletName(typed, []))?.actsAs === "foreach") return runEach(script, words, input);
  const args = argumentsOf(script, words);
  const values = flattened(args);
  const name = cmdletName(typed, values.map(textOf));
  const cmdlet = cmdletNamed(name);
  if (script.proof) {
    if (!cmdlet?.onlyReads) {
      const isBatch = !EXECUTABLES.includes(name.replace(/\.exe$/, ""));
      const unsure = !cmdlet && values.find((value) => mayBeRewritten(value, isBatch));
      if (unsure)
        throw new Refusal(
          `${show(`${typed} ${asWord(unsure)}`)}: PowerShell may rewrite this argument; use no empty one, and no " or last \\${isBatch ? ", & < > ^ | % or worked-out value" : ""} in one`,
        );
      return fedWith(input, runProgram(script, program, values));
    }
    if (cmdlet.actsAs === "cd")
      script.lines.push(`cd ${values.length === 1 ? asPath(values[0] as Value) : asWord(untold())}`);
    const [, lines] = /^-(?:first|last) (\d+)$/i.exec(values.map(textOf).join(" ")) ?? [];
    // What is known of a program's lines holds for some of them too.
    if (cmdlet.names[0] === "select-object" && /^select/.test(name) && lines && input)
      return fedWith(input, `head -${lines}`);
    // An alias may be a word of Bash's own.
    const usual = typed.includes("-") ? typed : cmdlet.names[0];
    return fedWith(input, runProgram(script, known(usual ?? ""), values));
  }
  const key = name.replaceAll("\\", "/").replace(/^\.\//, "");
  if (program.block) return invoke(script, program.block, args, input);
  const runUndefined = () => runByName(script, program, name, args, input);
  const callees = key.endsWith(".ps1") || !key.includes(".") ? script.defined.get(key) : undefined;
  if (!callees) return runUndefined();
  const call = (code: Node | string | undefined) =>
    code === undefined
      ? runUndefined()
      : invoke(script, typeof code === "string" ? parsePowerShell(code) : code, args, input);
  // A function may call the program of its own name.
  script.defined.delete(key);
  const output =
    callees.size > 1
      ? [...callees].flatMap((code) => branch(script, ONCE, () => captured(script, call(code))))
      : call([...callees][0]);
  script.defined.set(key, new Set([...callees, ...(script.defined.get(key) ?? [])]));
  return output;
}

/** A cmdlet or program, for a guard that refuses by list. */
function runByName(
  script: Translation,
  program: Value,
  name: string,
  args: Argument[],
  input?: Output,
): Output {
  const [cmdlet, values] = [cmdletNamed(name), flattened(args)];
  // PowerShell has functions by these names.
  if (/^cd(\.\.|\\|~)$/.test(name)) return runAsProgram(script, "cd", [[known(name.slice(2))]]);
  const isUnix =
    UNIX_TOO.includes(textOf(program) ?? "") &&
    values.some((value) => /^-(-|[rf]{2}|[^r]?[rR][a-df-z]|[alnpt]+$)/.test(textOf(value) ?? ""));
  if (!cmdlet?.actsAs || isUnix) return fedWith(input, runProgram(script, program, values));
  if (cmdlet.actsAs === "where") return runWhere(script, values, input);
  const given = name.includes("-") ? args : args.map(asCmdSwitch);
  return runAsProgram(script, name, given, input);
}
