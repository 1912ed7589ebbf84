// What a guard that passes only what it can prove refuses in PowerShell itself, whatever the programs do.
import { Refusal } from "../../core/refusal.ts";
import type { Node } from "../../shell/powershell/syntax.ts";
import { show } from "../../shell/word.ts";
import { cmdletNamed } from "./cmdlets.ts";
import { cmdletName, takesList } from "./commands.ts";

// biome-ignore format: a table
const TYPES = [
  "string", "int", "long", "double", "decimal", "bool", "char", "byte", "array", "hashtable", "ordered", "void",
  "pscustomobject", "datetime", "timespan", "version", "regex", "xml", "math", "console", "environment",
  "io.file", "io.path", "io.directory", "text.encoding", "text.utf8encoding", "stringcomparison",
];
/** No object that these scripts can get hold of writes by a method of such a name. */
const TEXT_METHOD = /^(trim(start|end)?|to(string|lower|upper)(invariant)?|substring|pad(left|right))$/;
const METHOD =
  /^((starts|ends)with|contains(key)?|(last)?indexof|split|equals|compareto|(is)?match(es)?|add(day|hour|minute|second)s|get(enumerator|type)|where)$/;
const STATIC =
  /^(new|parse|round|floor|ceiling|min|max|abs|match(es)?|ismatch|escape|join|format|isnullor(empty|whitespace)|now|utcnow|today|newline|utf8|outputencoding|ordinal(ignorecase)?|exists|read(all(text|lines|bytes)|lines)|combine|get(extension|filename(withoutextension)?|directoryname|fullpath|relativepath|files|directories))$/;
const TEXT_PROPERTY = /^((full|base|file|directory)?name|path|line|extension)$/;
const OTHER_PROPERTY = /^(value|count|length|matches|groups?|linenumber|lastwritetime|key)$/;
/** Setting one of these changes what other commands do. */
const STEERING =
  /^(_|home|pwd|ps\w+|ofs|outputencoding|env:(pathext|comspec|userprofile|(local)?appdata|home\w+|ps\w+|te?mp))$/;
/** PowerShell sets these by itself, or will not let a script set them. */
const AUTOMATIC =
  /^(args|input|matches|error(view)?|this|foreach|switch|pid|host|lastexitcode|is(linux|macos|windows|coreclr)|shellid|stacktrace|executioncontext|myinvocation|\w+preference|(nestedprompt|formatenumeration|maximum|enabledexperimental|consolefile)\w+)$/;
/** Bash's analyser would take these for its own, and follow what they set. */
const BASH_BUILTIN =
  /^(export|unset|read(array|only)?|mapfile|declare|typeset|local|let|eval|exec|source|command|builtin|printf|getopts|shift|shopt|set|trap|wait|cd|pushd|popd|[.:[])$/;

interface Findings {
  /** How often each variable is set. */
  assigned: Map<string, number>;
  /** The variables that were given a table, with its keys. */
  tables: Map<string, (string | undefined)[]>;
  /** The variables that were given anything else, had an entry set, and were splatted. */
  others: Set<string>;
  changed: Set<string>;
  splatted: Set<string>;
  hasTable: boolean;
  hasFiles: boolean;
  /** For each `.Replace()`, whether its object is text. */
  replaces: boolean[];
}

function refuse(what: string, instead = ""): never {
  throw new Refusal(`${show(what)} cannot be shown to only read in PowerShell${instead && `; ${instead}`}`);
}

function literalOf(node: Node | undefined): string | undefined {
  if (node?.kind === "parameter") return node.text;
  const isText =
    (node?.kind === "bare" || node?.kind === "quoted") && node.parts.every(({ kind }) => kind === "text");
  return isText ? node.parts.map(({ text }) => text).join("") : undefined;
}

const memberOf = ({ parts }: Node) => literalOf(parts[1])?.toLowerCase() ?? "";

/** `-OutVariable` and its like, by any prefix or alias. */
const setsVariable = (name = "-ov") =>
  /^-[eiopw]v$/i.test(name) ||
  ["-outv", "-errorv", "-warningv", "-informationv", "-pi"].some((start) =>
    name.toLowerCase().startsWith(start),
  );

function checkMember(node: Node, found: Findings): void {
  const [object, , first] = node.parts as [Node, Node, Node?];
  const name = memberOf(node);
  if (node.text === "::") {
    if (object.kind !== "type" || !STATIC.test(name)) refuse(`::${name}`);
  } else if (name === "replace") {
    // A file has this method too, and a table could hand one over under any name.
    const before = memberOf(object);
    const isText =
      object.kind === "call"
        ? TEXT_METHOD.test(before) || before === name
        : object.kind === "member" && TEXT_PROPERTY.test(before);
    found.replaces.push(isText || object.kind === "quoted");
  } else if (node.kind === "call" && !TEXT_METHOD.test(name) && !METHOD.test(name)) {
    if (name !== "foreach" || first?.kind !== "block") refuse(`.${name}()`);
  }
}

function checkTarget(target: Node, found: Findings, value?: Node): void {
  const { kind, text, parts } = target;
  const [object, key] = parts;
  const name = text.toLowerCase();
  if (kind === "variable") {
    const isPlain = /^(\w+|env:[A-Z\d_]+)$/.test(text.replace(/^env:/i, "env:"));
    if (!isPlain || STEERING.test(name)) refuse(`setting $${text}`);
    found.assigned.set(name, (found.assigned.get(name) ?? 0) + 1);
    if (value?.kind === "table")
      found.tables.set(name, value.parts.filter((_, at) => at % 2 === 0).map(literalOf));
    else if (value?.text === "cast" && value.parts[1]?.kind === "table") found.tables.set(name, [undefined]);
    else found.others.add(name);
  } else if (kind === "list") for (const part of parts) checkTarget(part, found);
  else if (text === "cast" && key) checkTarget(key, found);
  else if (text === "index" && object?.kind === "variable") found.changed.add(object.text.toLowerCase());
  else if (!(object?.text === "console" && object.kind === "type")) refuse(`setting .${memberOf(target)}`);
}

function checkCommand({ text: operator, parts: [first, ...words] }: Node, found: Findings): void {
  const typed = literalOf(first);
  if (typed === undefined || operator === ".") refuse(`${operator} ...`, "write the command's name out");
  const name = cmdletName(typed, words.map(literalOf));
  const cmdlet = cmdletNamed(name);
  if (!cmdlet?.onlyReads) {
    // Even under a policy that allows all, these would run what no denial sees.
    const runsOthers = /^(execute|start|object|variable|alias)$/.test(cmdlet?.actsAs ?? "");
    if (runsOthers || BASH_BUILTIN.test(name.replace(/\.\w+$/, ""))) refuse(typed);
    for (const [at, word] of words.entries()) {
      const isFields =
        takesList(words[at - 1]) && word.parts.every((part) => /^\w+$/.test(literalOf(part) ?? ""));
      if (
        (word.kind === "list" && !isFields) ||
        word.kind === "splat" ||
        (word.kind === "parameter" && word.parts[0])
      )
        refuse(
          `${typed} ...`,
          "it may split or rewrite the arguments, so quote each one that has a comma or colon",
        );
    }
    return;
  }
  found.hasFiles ||= cmdlet.actsAs === "find" || cmdlet.actsAs === "item" || name === "get-itemproperty";
  for (const word of words) {
    if (word.kind === "parameter" && setsVariable(word.text)) refuse(word.text, "assign with =");
    if (word.kind === "splat") found.splatted.add(word.text.toLowerCase());
    const text = literalOf(word)?.toLowerCase();
    // A bare name is a method to call, and a script's code could be handed to a cmdlet that runs it.
    const isMember =
      text !== undefined && [TEXT_METHOD, TEXT_PROPERTY, OTHER_PROPERTY].some((form) => form.test(text));
    const isClause = word.kind === "parameter" && !word.parts[0] && /^-(begin|process|end)$/.test(text ?? "");
    if (cmdlet.actsAs === "foreach" && word.kind !== "block" && !isMember && !isClause)
      refuse(`${typed} ${text ?? "..."}`, "give it a block, as in { $_.Name }");
    const names =
      word.kind === "list" ? word.parts : [word, ...(word.kind === "parameter" ? word.parts : [])];
    if (
      cmdlet.names[0] === "get-command" &&
      !names.every((each) => /^[\w-]+(\.exe)?$/.test(literalOf(each) ?? ""))
    )
      refuse(`${typed} ${text ?? "..."}`);
  }
}

function check(node: Node, found: Findings): void {
  const { kind, text, parts } = node;
  const [first, second] = parts;
  if (kind === "command") checkCommand(node, found);
  else if (kind === "member" || kind === "call") checkMember(node, found);
  else if (kind === "assignment" && first) checkTarget(first, found, text === "=" ? second : undefined);
  else if (kind === "table") found.hasTable = true;
  else if (kind === "type" && !TYPES.includes(text.replace(/\[\]$/, ""))) refuse(`[${text}]`);
  else if (kind === "variable" && /^(?!env:).*:/i.test(text)) refuse(`$${text}`);
  else if (kind === "operation" && text === "-as" && second?.kind !== "type") refuse(text);
  else if (kind === "control" && text === "foreach" && first) checkTarget(first, found);
  else if (kind === "control" && /^(function|filter|param|trap|begin|process|end)$/.test(text))
    refuse(text, "run the commands directly");
  else if (kind === "redirect" && second && !(second.kind === "variable" && /^null$/i.test(second.text)))
    throw new Refusal(
      `the redirect ${show(text)} writes a file; let the output print, pipe it on, or send it to $null`,
    );
  for (const part of parts) check(part, found);
}

/** Throws a Refusal, or gives how often a variable is set. */
export function prove(tree: Node): (name: string) => number {
  const found: Findings = {
    assigned: new Map(),
    tables: new Map(),
    others: new Set(),
    changed: new Set(),
    splatted: new Set(),
    hasTable: false,
    hasFiles: false,
    replaces: [],
  };
  check(tree, found);
  const { assigned, tables, changed } = found;
  if (found.hasFiles && found.replaces.some((isText) => !isText || found.hasTable))
    refuse(".Replace()", "use -replace");
  const keysOf = (name: string) =>
    found.others.has(name) || AUTOMATIC.test(name) ? undefined : tables.get(name);
  for (const name of changed) if (!keysOf(name)) refuse(`setting $${name}[...]`);
  for (const name of found.splatted) {
    const isFixed = assigned.get(name) === 1 && !changed.has(name);
    if (!isFixed || !keysOf(name)?.every((key) => !setsVariable(key && `-${key}`))) refuse(`@${name}`);
  }
  // Text that is set at the top of the script, time after time, is as sure as if it were set once.
  const resets = tree.parts.flatMap(({ text, parts: [target, value] }) =>
    text === "=" && target?.kind === "variable" && literalOf(value) !== undefined
      ? target.text.toLowerCase()
      : [],
  );
  const others = new Map(assigned);
  for (const name of resets) {
    others.set(name, (others.get(name) ?? 0) - 1);
    if (others.get(name) === 0) assigned.set(name, 1);
  }
  return (name) => (AUTOMATIC.test(name) ? Infinity : (assigned.get(name) ?? 0));
}
