import { objectInText } from "../printed.ts";
import type { Trace } from "../trace.ts";
import {
  anyOf,
  EMPTY,
  isOperation,
  literal,
  newObject,
  type ObjectValue,
  operation,
  possible,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";

const PATH = /^(\.\w+\??)+$/;
const NO_INPUT = /^(-[a-zA-Z]*n|--null-input|--version)/;
const namesIn = (path: string) => path.match(/\w+/g) ?? [];

/** The paths that a filter takes from its input. After a `|` they are known only if a lone path came before it. */
function pathsRead(filter: string): { offset: number; path: string[] }[] {
  const blanked = filter.replace(/"(?:\\\([^()]*\)|\\.|[^"\\])*"?/g, (text) =>
    text.replace(/\\(\([^()]*\))|./gs, (_, interpolation = "") => ` ${interpolation}`),
  );
  const [lead = "", parent = ""] = /^\s*(\.\w+)\s*\|/.exec(blanked) ?? [];
  const [known = ""] = blanked.slice(lead.length).split(/\||\bmap|\bwith_entries/);
  const paths = [...known.matchAll(/(?<![\w\])?.$])(?:\.[A-Za-z_]\w*\??)+/g)];
  if (parent && paths.length === 0) return [{ offset: 0, path: namesIn(parent) }];
  return paths.map((match) => ({ offset: lead.length + match.index, path: namesIn(parent + match[0]) }));
}

/** What a filter gives, for those that only pick fields or test one: `.a.b // .c // ""`, `.a | test("x")`. */
function picked(trace: Trace, filter: string, base: string[], at: number): Value | undefined {
  const [, subject, test = "", text = ""] =
    /^(.*?)\s*\|\s*(test|contains|startswith|endswith)\(("(?:\\.|[^"\\])*")\)$/s.exec(filter) ?? [];
  const [, parent = "", rest = subject ?? filter] = /^(\.\w+)\s*\|(.*)/s.exec(subject ?? filter) ?? [];
  const choices: Value[] = [];
  for (const choice of rest
    .trim()
    .replace(/^\((.*)\)$/s, "$1")
    .split("//")
    .map((part) => part.trim())) {
    if (PATH.test(choice)) choices.push({ kind: "field", path: [...base, ...namesIn(parent + choice)] });
    else if (/^("[^"\\]+"|true|false)$/.test(choice)) choices.push(literal(choice.replaceAll('"', ""), at));
    else if (!/^(""|empty|null|\{\})$/.test(choice)) return undefined;
  }
  const value = choices.length > 0 ? anyOf(choices) : EMPTY;
  trace.facts.fallbacks.push(value);
  if (!subject) return value;
  const comparison =
    ({ test: "search", startswith: "startsWith", endswith: "endsWith" } as const)[test] ?? "contains";
  return trace.compare(comparison, value, literal(text.slice(1, -1).replace(/\\(.)/g, "$1"), at), at);
}

const parsed = (text: Value): Value =>
  (isOperation(text, "json") ? text.args[0] : objectInText(text)?.object) ?? unknown();

/** The object that `jq -n '.a.b = "x" | .c = $y'` builds. */
function assigned(filter: string, variables: Map<string, Value>, at: number): ObjectValue | undefined {
  const steps = /\s*((?:\.\w+)+)\s*=\s*("(?:\\.|[^"\\])*"|\$?\w+)\s*(?:\||$)/gy;
  if (filter === "" || filter.replace(steps, "") !== "") return undefined;
  const root = newObject(at);
  for (const [, path = "", word = ""] of filter.matchAll(steps)) {
    const names = namesIn(path);
    const key = names.pop() ?? "";
    const owner = names.reduce((outer, name) => {
      const inner = outer.entries.get(name)?.object ?? newObject(at);
      setEntry(outer, name, inner, at);
      return inner;
    }, root);
    const value = /^"[^\\]*"$/.test(word) ? literal(word.slice(1, -1), at) : variables.get(word);
    setEntry(owner, key, value ?? unknown(), at);
  }
  return root;
}

/** What jq prints, and whether it succeeds, where it is installed. `input` reads its stdin. */
export function jq(
  trace: Trace,
  args: Value[],
  at: number,
  input: () => Value,
): { output: Value; isOk?: Value } {
  const flags: string[] = [];
  const operands: Value[] = [];
  const variables = new Map<string, Value>();
  for (let index = 0, arg = args[0]; arg; arg = args[++index]) {
    const text = stringOf(arg) ?? "";
    if (/^--(arg|argjson|slurpfile|rawfile)$/.test(text)) {
      const [name, value = unknown()] = args.slice(index + 1, index + 3);
      variables.set(
        `$${stringOf(name)}`,
        text === "--arg" ? value : text === "--argjson" ? parsed(value) : unknown(),
      );
      index += 2;
    } else if (text.startsWith("-")) flags.push(text);
    else if (!trace.opensDevice(arg, at)) operands.push(arg);
  }
  const has = (pattern: RegExp) => flags.some((flag) => pattern.test(flag));
  const [filter = literal(".", at), file] = operands;
  const start = filter.kind === "literal" ? filter.at : at;
  // `.a["b"]`, and `.a[$key]` with a key that is written out, are `.a.b`.
  const source = sketchOf(filter)
    .trim()
    .replace(/(?:\.|(?<=[\w\]]))\[(?:"(\w+)"|(\$\w+))\]/g, (all, written, variable) => {
      const key = written ?? stringOf(variables.get(variable)) ?? "";
      return /^[a-z_]\w*$/i.test(key) ? `.${key}` : all;
    });
  if (file) trace.facts.files.reads = true;
  const text = file || has(NO_INPUT) ? unknown() : input();
  const isText = has(/^(-[a-zA-Z]*R|--raw-input)/);
  const part = possible(text)
    .flatMap((value) => (value.kind === "operation" && value.operator === "json" ? value.args : value))
    .find(({ kind }) => kind === "field");
  const base = isText
    ? undefined
    : part?.kind === "field"
      ? part.path
      : trace.parsesInput(text)
        ? []
        : undefined;
  const fields = base
    ? pathsRead(source).map(({ offset, path }) => trace.field([...base, ...path], start + offset))
    : [];

  const piped = isText
    ? undefined
    : possible(text)
        .map(parsed)
        .find(({ kind }) => kind === "object");
  const object =
    objectInText(filter, (word) => (word === "." ? piped : variables.get(word)))?.object ??
    (has(NO_INPUT) && filter.kind === "literal" ? assigned(source, variables, start) : undefined);
  if (object) return { output: operation("json", [object]) };
  if (source === "." && !isText) return { output: text };
  const value = (base && picked(trace, source, base, start)) ?? unknown(...fields, ...variables.values());
  const isRaw = has(/^(-[a-zA-Z]*[rj]|--raw-output)/) && !/@json|tojson/.test(source);
  return {
    output: isRaw ? value : operation("json", [value]),
    isOk: has(/^(-[a-zA-Z]*e|--exit-status)/) ? value : undefined,
  };
}
