import type { Cmdlet } from "./cmdlets.ts";
import { textOf, type Value } from "./values.ts";

/** A parameter, with any value that follows its colon; or the values of one argument. */
export type Argument = { name: string; values?: Value[] } | Value[];

/** The values of each parameter that was given, by its usual name. `?` has those that are not listed here. */
export type Bound = Map<string, Value[]>;

/** A prefix stands for the first that it fits, after the cmdlet's own positions. */
const SWITCHES = [
  "recurse",
  "force",
  "whatif",
  "append",
  "file",
  "directory",
  "raw",
  "simplematch",
  "wait",
  "mirror",
  "notmatch",
];
// biome-ignore format: a table
const VALUED = [
  "path", "value", "destination", "filter", "include", "exclude", "itemtype", "name", "encoding", "erroraction", "ea",
  "warningaction", "errorvariable", "outvariable", "totalcount", "head", "tail", "first", "last", "depth", "context",
  "delimiter", "width", "foregroundcolor", "workingdirectory", "redirectstandardoutput", "redirectstandarderror",
  "windowstyle", "verb", "method", "body", "headers", "contenttype", "scope", "variable", "infile",
];
/** An unlisted one's value would be taken for the path. It takes three letters to stand for one of these. */
// biome-ignore format: a table
const RARELY_VALUED = [
  "stream", "credential", "form", "timeoutsec", "quotefields", "qf", "usequotes", "uq", "fromsession", "tosession",
  "compressionlevel", "description", "option", "visibility", "stackname", "culture", "runas", "environment",
  "redirectstandardinput", "psproperty", "outputdirectory", "additionalchildpath", "property", "informationaction",
  "infa", "progressaction", "proga", "warningvariable", "informationvariable", "outbuffer", "pipelinevariable", "wa",
  "ev", "wv", "iv", "ob", "pv",
];
// biome-ignore format: a table
const OTHER_NAMES = new Map([
  ["literalpath", "path"], ["lp", "path"], ["pspath", "path"], ["filepath", "path"], ["outfile", "path"],
  ["inputobject", "value"], ["target", "value"], ["destinationpath", "destination"], ["type", "itemtype"],
  ["args", "argumentlist"], ["ov", "outvariable"], ["rsi", "redirectstandardinput"],
  ["rso", "redirectstandardoutput"], ["rse", "redirectstandarderror"],
]);

function usualName(typed: string, { positions = ["path"], actsAs }: Cmdlet): string | undefined {
  const prefix = typed.slice(1).toLowerCase();
  if (prefix.startsWith("fi") && "filepath".startsWith(prefix) && (actsAs === "tee" || actsAs === "start"))
    return "path";
  if (actsAs === "find" && "name".startsWith(prefix)) return "raw";
  if (RARELY_VALUED.includes(prefix)) return prefix;
  const switches = /^(fil?|n)$/.test(prefix) ? [] : SWITCHES;
  const name = [
    ...positions.filter(() => prefix !== "f"),
    ...switches,
    ...VALUED,
    ...OTHER_NAMES.keys(),
    ...(prefix[2] ? RARELY_VALUED : []),
  ].find((each) => each.startsWith(prefix));
  return OTHER_NAMES.get(name ?? "") ?? name;
}

export function bind(cmdlet: Cmdlet, args: Argument[]): Bound {
  const bound: Bound = new Map();
  const add = (name: string, values: Value[]) => bound.set(name, (bound.get(name) ?? []).concat(values));
  const unnamed: Value[][] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as Argument;
    if (Array.isArray(arg)) {
      unnamed.push(arg);
      continue;
    }
    const name = usualName(arg.name, cmdlet) ?? "?";
    const next = args[at + 1];
    if (name === "?" || SWITCHES.includes(name)) {
      const setting = arg.values ? textOf(arg.values[0]) : "True";
      if (name === "whatif" ? setting === "True" : setting !== "False") add(name, []);
    } else if (arg.values) add(name, arg.values);
    else if (Array.isArray(next)) add(name, args[++at] as Value[]);
  }
  const open = (cmdlet.positions ?? ["path"]).filter((name) => !bound.has(name));
  // Where there are too many, as after a parameter that is not listed, each may be a path.
  for (const [at, values] of unnamed.entries()) add(open[at] ?? open.at(-1) ?? "path", values);
  return bound;
}
