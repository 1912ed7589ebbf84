// For the guards that refuse by list: each cmdlet as the Unix program that touches the same files.

import { powerShellQuote } from "../../core/shell-quote.ts";
import { parsePowerShell } from "./as-bash.ts";
import { type Cmdlet, cmdletNamed, type Role } from "./cmdlets.ts";
import { runProgram } from "./commands.ts";
import { runMethod } from "./methods.ts";
import { type Argument, type Bound, bind } from "./parameters.ts";
import { runBody } from "./statements.ts";
import { captured, define, display, HERE, redirected, type Translation, unseenCode } from "./translation.ts";
import {
  asPath,
  asWord,
  bracketsAsWildcards,
  fedWith,
  joinedBy,
  known,
  type Output,
  textOf,
  untold,
  type Value,
} from "./values.ts";
import { readVariable, setVariable, variablesLike } from "./variables.ts";

interface Use {
  script: Translation;
  name: string;
  bound: Bound;
  get(parameter: string): Value[];
  input: Output | undefined;
}

const WILDCARD = /^(.*[\\/])?([^\\/*?]*[*?][^\\/]*)$/;

const paths = (values: Value[]) => values.map((value) => asPath(value)).join(" ");
const piped = ({ script, input }: Use) => captured(script, input ?? []);
const hasNames = ({ get }: Use) => get("filter").length + get("include").length > 0;
const environmentPath = ({ get }: Use) => /^env:.*/i.exec(textOf(get("path")[0]) ?? "")?.[0];

export function listed(script: Translation, find: string): Value[] {
  return captured(script, find).map((value) => ({ ...value, files: find }));
}

function listing({ script, bound, get }: Use, given: Value[]): Value[] {
  const tests = (names: Value[]) => names.map((name) => `-name ${asWord({ ...name, isQuoted: true })}`);
  return (given.length > 0 ? given : [known(".")]).flatMap((root) => {
    const [, folder = ".", name] = WILDCARD.exec(textOf(root) ?? "") ?? [];
    const names = [...get("filter"), ...get("include")];
    const wanted = tests(names.length === 0 && name && name !== "*" ? [known(name)] : names);
    const words = [
      asPath(name ? known(folder) : root),
      bound.has("recurse") || bound.has("depth") ? "" : "-maxdepth 1",
      bound.has("file") ? "-type f" : "",
      wanted.length > 1 ? `\\( ${wanted.join(" -o ")} \\)` : wanted.join(""),
      ...tests(get("exclude")).map((test) => `-not ${test}`),
    ];
    return listed(script, `find ${words.filter(Boolean).join(" ")}`);
  });
}

/** The files that it is given, by name or through the pipe. */
function itemsOf(use: Use): Value[] {
  const items = [...use.get("path"), ...piped(use)];
  return hasNames(use) ? listing(use, items) : items;
}

/** Unlike Bash's, its wildcards take in names that start with a dot. */
const filesRead = (use: Use) =>
  paths(itemsOf(use).flatMap((item) => (WILDCARD.test(textOf(item) ?? "") ? listing(use, [item]) : item)));

function variablesAt(use: Use): Output | undefined {
  const [, own] = /^variable:[\\/]?(.*)/i.exec(textOf(use.get("path")[0]) ?? "") ?? [];
  if (own !== undefined) return variablesLike(use.script, own || "*");
  const path = environmentPath(use);
  return path && (/\w$/.test(path) ? readVariable(use.script, path) : "env");
}

function write(use: Use, targets = use.get("path")): Output {
  const { script, name, bound, get } = use;
  const text = bound.has("value") ? [...get("value"), ...(use.input ? piped(use) : [])] : use.input;
  const variable = /^(env|function|alias):.*/i.exec(textOf(targets[0]) ?? "")?.[0];
  if (variable) setVariable(script, variable, captured(script, text ?? []));
  else if (targets.length === 0 && /^(clear|clc|set-content|sc$)/.test(name))
    return `tee ${paths(piped(use))}`;
  if (variable) return [];
  const fields = get("form").flatMap(({ entries }) => [...(entries?.values() ?? [])].flat());
  const sent = [...get("infile"), ...fields.filter(({ files }) => files !== undefined)];
  const upload = sent.map((file) => ` -T ${asPath(file)}`).join("");
  const output = bound.has("uri") ? fedWith(use.input, `curl ${paths(get("uri"))}${upload}`) : (text ?? []);
  const appends = bound.has("append") || /^(add|ac$)/.test(name);
  const [only, second] = targets;
  if (!only) return output;
  // Only a program can take a list of files.
  const isOneFile = !second && !name.startsWith("tee") && !/[*?]|(?<!")\$\{/.test(asPath(only));
  if (isOneFile) return redirected(script, output, appends ? ">>" : ">", asPath(only));
  return fedWith(output, `tee ${appends ? "-a " : ""}${paths(targets)}`);
}

function copy(program: string, use: Use): Output {
  const destination = use.get("destination");
  return `${program} ${paths(itemsOf(use))} ${destination.length > 0 ? paths(destination) : "."}`;
}

/** The arguments that a Windows program finds in its command line. */
function splitArguments(value: Value): Value[] {
  const words = textOf(value)?.match(/(?:"[^"]*"|[^\s"])+/g);
  if (words) return words.map((word) => known(word.replaceAll('"', "")));
  const parts = value.pieces.flatMap((piece): Value["pieces"] =>
    typeof piece === "string" ? piece.split(/(\s+)/) : [piece],
  );
  const split: Value[] = [{ pieces: [] }];
  for (const part of parts) {
    if (typeof part === "string" && /\s/.test(part)) split.push({ pieces: [] });
    else split.at(-1)?.pieces.push(part);
  }
  return split;
}

const PROGRAMS: Record<Exclude<Role, "foreach" | "where">, (use: Use) => Output> = {
  rm: (use) =>
    environmentPath(use)
      ? []
      : `rm ${use.bound.has("recurse") ? "-r " : ""}${use.bound.has("force") ? "-f " : ""}${paths(itemsOf(use))}`,
  cat: (use) => variablesAt(use) ?? `cat ${filesRead(use)}`,
  tee: write,
  create(use) {
    const [kind, names] = [textOf(use.get("itemtype")[0]) ?? "", use.get("name")];
    const folders = use.bound.has("path") ? use.get("path") : [known(".")];
    const targets = folders.map((folder) => joinedBy("/", [folder, ...names]));
    if (/^d/i.test(kind)) return `mkdir -p ${paths(targets)}`;
    return /^[shj]/i.test(kind) ? `ln -s ${paths([...use.get("value"), ...targets])}` : write(use, targets);
  },
  cp(use) {
    if (use.bound.has("mirror")) use.script.lines.push(`rm -r ${paths(use.get("destination"))}`);
    return copy(use.bound.has("recurse") || /archive|.copy/.test(use.name) ? "cp -r" : "cp", use);
  },
  mv: (use) => copy("mv", use),
  rename(use) {
    const items = itemsOf(use);
    const folder = /^.*[\\/]/.exec(textOf(items[0]) ?? "")?.[0] ?? "";
    const [name = untold()] = use.get("newname").filter(({ block }) => !block);
    return `mv ${paths([...items, joinedBy("", [known(/[\\/]/.test(textOf(name) ?? "") ? "" : folder), name])])}`;
  },
  cd(use) {
    const { script, name } = use;
    const [last = HERE, ...earlier] = script.locations;
    const pops = name.startsWith("pop");
    if (pops) script.locations = earlier;
    if (name.startsWith("push")) {
      const saved = `folder${script.lines.length}`;
      script.lines.push(`${saved}=$PWD`);
      script.locations = [{ pieces: [{ name: saved }] }, ...script.locations];
    }
    script.lines.push(`cd ${paths(pops ? [last] : itemsOf(use))}`);
    return [];
  },
  find: (use) => variablesAt(use) ?? listing(use, [...use.get("path"), ...piped(use)]),
  item(use) {
    const items = /^(get-location|gl|pwd)$/.test(use.name) ? readVariable(use.script, "pwd") : itemsOf(use);
    return variablesAt(use) ?? items.map((item) => ({ files: "", ...item }));
  },
  join: (use) => [joinedBy("/", [...use.get("path"), ...piped(use), ...use.get("childpath")])],
  grep(use) {
    const isText = typeof use.input === "string" || use.input?.every(({ files }) => files === undefined);
    const patterns = use.get("pattern").map((pattern) => `-e ${asWord({ ...pattern, isQuoted: true })}`);
    const command = `grep -i${use.bound.has("notmatch") ? "v" : ""}${use.bound.has("simplematch") ? "F" : "P"} ${patterns.join(" ")}`;
    return isText && !use.bound.has("path") ? fedWith(use.input, command) : `${command} ${filesRead(use)}`;
  },
  echo: (use) => [...use.get("path"), ...use.get("value"), ...use.get("name"), ...piped(use)],
  host(use) {
    // No pipe takes these, though a redirect may.
    const values = captured(use.script, PROGRAMS.echo(use));
    display(use.script, values);
    return values;
  },
  filter: (use) =>
    use.bound.has("value") ? [...use.get("value"), ...piped(use)] : (use.input ?? use.get("path")),
  discard({ input, name }) {
    if (typeof input !== "string") return [untold()];
    // Split-Path gives a part of each line back.
    return name === "split-path" ? `${input} | sed 's,/[^/]*$,,'` : `${input} >/dev/null`;
  },
  execute(use) {
    const code = textOf(joinedBy("\n", [...use.get("command"), ...piped(use)]));
    if (code === undefined) throw unseenCode();
    return runBody(use.script, parsePowerShell(code));
  },
  start({ script, get }) {
    const command = runProgram(
      script,
      get("path")[0] ?? untold(),
      get("argumentlist").flatMap(splitArguments),
    );
    const files = [...get("redirectstandardoutput"), ...get("redirectstandarderror")].map(
      (file) => ` >${asPath(file)}`,
    );
    const inputs = get("redirectstandardinput").map((file) => ` <${asPath(file)}`);
    return `(cd ${paths(get("workingdirectory")) || "."}; ${command})${files.concat(inputs).join("")}`;
  },
  object: ({ script, get }) =>
    runMethod(
      script,
      "::",
      "new",
      get("typename"),
      get("argumentlist").map((value) => [value]),
    ) ?? [untold()],
  variable(use) {
    setVariable(use.script, textOf(use.get("name")[0]) ?? "", [...use.get("value"), ...piped(use)]);
    return [];
  },
  variables: ({ script, bound, get }) =>
    (bound.has("name") ? get("name") : [untold()]).flatMap((name) =>
      variablesLike(script, textOf(name) ?? "*"),
    ),
  alias({ script, get }) {
    const [name, program] = [textOf(get("name")[0]), textOf(get("value")[0])];
    if (name === undefined || program === undefined) throw unseenCode();
    define(script, name, `& ${powerShellQuote(program)} @args`);
    return [];
  },
};

export function runAsProgram(script: Translation, name: string, args: Argument[], input?: Output): Output {
  const cmdlet = cmdletNamed(name) as Cmdlet;
  const bound = bind(cmdlet, args);
  const actsAs = name === "more" && !input ? "cat" : (cmdlet.actsAs as keyof typeof PROGRAMS);
  // Any other role may drop its input, and must not lose the commands that give it.
  const staysPiped = /^(tee|grep|filter|discard)$/.test(actsAs) && !bound.has("whatif");
  const given = input && !staysPiped ? captured(script, input) : input;
  const get = (parameter: string) => bound.get(parameter) ?? [];
  if (bound.has("whatif")) return [];
  if (bound.has("path") && /^(rm|cat|tee|cp|mv|find|item|grep)$/.test(actsAs))
    bound.set("path", [...get("path"), ...bracketsAsWildcards(get("path"))]);
  const output = PROGRAMS[actsAs]({ script, name, bound, get, input: given });
  const kept = textOf([...get("outvariable"), ...get("variable")][0]);
  if (!kept) return output;
  const values = captured(script, output);
  setVariable(script, kept.replace("+", ""), values);
  return values;
}
