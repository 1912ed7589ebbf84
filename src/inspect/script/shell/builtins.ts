import { resolve } from "node:path";
import { type Assignment, parse, type Word } from "unbash";
import { countedStatus } from "../code/operators.ts";
import { fromHoles, withHoles } from "../holes.ts";
import {
  absolute,
  concat,
  EMPTY,
  isOperation,
  listOf,
  literal,
  newObject,
  operation,
  partsOf,
  STDIN,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { isFilled, testArguments } from "./conditions.ts";
import type { Context, Shell } from "./context.ts";
import { OK, statusOf } from "./status.ts";
import { emit } from "./streams.ts";
import { tableOf } from "./tables.ts";
import { printf } from "./utilities.ts";
import { historyOf, setVariable, spaced, variable, wordValue, wordValues } from "./words.ts";

export interface Invocation {
  shell: Shell;
  args: Value[];
  context: Context;
  at: number;
  source: string;
  /** As written, from the command's name on. */
  words: Word[];
}

export function assign(shell: Shell, node: Assignment, context: Context, isLocal = false): void {
  const { name, pos } = node;
  const { trace } = shell;
  let value =
    node.value.type === "Word"
      ? wordValue(shell, node.value, context)
      : listOf(node.value.elements.flatMap((word) => wordValues(shell, word, context)));
  if (value.kind === "list" && value.items.length > 0)
    value =
      tableOf(
        value.items.map((item) => item.value),
        pos,
      ) ?? value;
  const isChange = (node.append || node.index) && historyOf(shell, name, context).length > 0;
  const before = isChange ? variable(shell, name, pos, context) : EMPTY;
  if (before.kind === "object") {
    const key = node.index && !node.append ? stringOf(wordValue(shell, node.index, context)) : undefined;
    if (key === undefined || trace.path.depth > 0) before.open = true;
    else setEntry(before, key, value, pos);
    return;
  }
  if (node.append) {
    if (before.kind === "list" && value.kind === "list") {
      before.items.push(
        ...value.items
          .slice(0, 100)
          .map((item) => ({ ...item, path: trace.path.depth > 0 ? trace.path : undefined })),
      );
      return;
    }
    value = concat([before, value]);
  }
  if (isLocal) context.locals?.set(name, []);
  setVariable(shell, name, node.index ? unknown(value) : value, context, {
    at: pos,
    source: node.text.slice(0, 60),
  });
}

/** Runs the traps that an exit sets off, and ends the script or the subshell. */
export function leave(
  { shell, context, at, source }: Omit<Invocation, "args" | "words">,
  status: Value,
  isImplicit = false,
): void {
  const { trace, traps } = shell;
  if (context.targets.exit) {
    trace.holds(status, "subshell", at);
    trace.jump(context.targets.exit, { value: status, site: { at, source } });
    return;
  }
  const trap = traps.get("EXIT");
  if (trap) {
    traps.delete("EXIT");
    shell.status = status;
    shell.walk(trap, { ...context, isChecked: true });
    traps.set("EXIT", trap);
  }
  if (!trace.isClosed) trace.exit(status, at, source, isImplicit ? { isImplicit } : undefined);
}

function read({ shell, args, context, at }: Invocation, name: string): Value {
  const words = args.map((arg) => sketchOf(arg));
  const names = words.filter(
    (word, index) => /^[a-z_]\w*$/i.test(word) && !/^-\w*[dtnpu]$/.test(words[index - 1] ?? ""),
  );
  const { lines } = context;
  const takesPart = words.some((word) => /^-\w*[nNu]/.test(word));
  const whole =
    context.input ??
    (takesPart && name === "read" ? STDIN : shell.trace.readStdin(at, { isLine: name === "read" }));
  const text =
    name === "read" && lines?.of === whole
      ? operation("index", [operation("lines", [whole]), literal(lines.read++)])
      : whole;
  const isRaw = name !== "read" || words.some((word) => /^-\w*r/.test(word));
  const line = isRaw ? text : shell.trace.altered(text, "read", at);
  const isWhole = name === "read" && names.length === 1 && !words.some((word) => /^-\w*a/.test(word));
  const separators = shell.trace.read(historyOf(shell, "IFS", context), literal(" "));
  const by = stringOf(separators) ?? "";
  const pieces =
    by.length === 1 ? operation("split", by === " " ? [line] : [line, separators]) : unknown(line);
  for (const [index, target] of names.entries()) {
    // The last name takes all that is left, which after a tab or a bar is meant to be one more value.
    const isPiece = index < names.length - 1 || by !== " ";
    const written = by.length === 1 ? stringOf(line)?.split(by === " " ? / +/ : by) : undefined;
    const part = written
      ? literal(written.slice(index, index < names.length - 1 ? index + 1 : undefined).join(by), at)
      : isPiece
        ? operation("index", [pieces, literal(index)])
        : unknown(line);
    const array = name === "read" ? pieces : operation("lines", [line]);
    setVariable(shell, target, isWhole ? line : names.length === 1 ? array : part, context);
  }
  return name === "read" ? statusOf(operation("and", [isFilled(text), unknown()])) : OK;
}

function source({ shell, args: [file = EMPTY], context, at }: Invocation): Value {
  const { sources, trace } = shell;
  const path = sources.pathIn(file);
  const text = path ? sources.include(resolve(sources.folderAt(at) ?? "/", path), "#") : undefined;
  if (text === undefined) {
    trace.facts.isPartial = true;
    return unknown();
  }
  trace.landing((jumps) =>
    shell.walk(parse(text), { ...context, targets: { ...context.targets, return: jumps } }),
  );
  return OK;
}

/** Code that is written out is followed, and so are assignments of what is not, as `jq @sh` prints them. */
function evaluate({ shell, args, context, at }: Invocation): Value {
  const { trace } = shell;
  return trace.branching(spaced(args), (code) => {
    const { source, parts } = withHoles(code);
    const assignments = /(\w+)=([\ue000-\ue0ff])[\s;]*/g;
    if (source.replace(assignments, "").trim() === "") {
      for (const [, name = "", hole = ""] of source.matchAll(assignments))
        setVariable(shell, name, fromHoles(hole, parts, at), context);
      return OK;
    }
    trace.spend(at / 50);
    if (code.kind === "literal")
      return trace.call(args, "", () => shell.walk(parse(" ".repeat(at) + source), context));
    trace.facts.isPartial = true;
    return unknown();
  });
}

/** The project's folder, or one that the script finds from its own place. */
const isSurelyThere = (folder = unknown() as Value) =>
  partsOf(folder).some((part) => isOperation(part, "ownPath")) ||
  (isOperation(folder, "env") && stringOf(folder.args[0]) === "CLAUDE_PROJECT_DIR");

/** The commands that change the shell itself. Each gives its status, or nothing if it is not the builtin after all. */
const BUILTINS: [names: string[], (invocation: Invocation, name: string) => Value | undefined][] = [
  [
    ["[", "test"],
    ({ shell, args, at }, name) =>
      statusOf(testArguments(shell, name === "[" ? args.slice(0, -1) : args, at)),
  ],
  [
    ["exit"],
    (invocation) => {
      leave(invocation, countedStatus(invocation.shell.trace, invocation.args[0] ?? invocation.shell.status));
      return OK;
    },
  ],
  [
    ["return", "break", "continue"],
    ({ shell, args, context, at, source }, name) => {
      const given = args[0] ?? shell.status;
      const value = /^\d+$/.test(stringOf(given) ?? "") ? literal(Number(stringOf(given))) : given;
      if (name === "return") shell.trace.holds(value, "return", at);
      shell.trace.jump(context.targets[name as "return"], { value, site: { at, source } });
      return OK;
    },
  ],
  [
    ["set"],
    ({ shell, args, words, context }) => {
      const options = args.map((arg) => sketchOf(arg));
      if (options[0] === "--") {
        const given = args.slice(1);
        const isSplit = given.length === 1 && /^\$\{?\w+\}?$/.test(words[2]?.text ?? "");
        const isKnown = given.every(
          ({ kind }, index) => kind === "literal" || /^"[^@]*"$/.test(words[index + 2]?.text ?? ""),
        );
        setVariable(
          shell,
          "@",
          isKnown ? listOf(given) : operation(isSplit ? "split" : "unknown", given),
          context,
        );
        return OK;
      }
      for (const option of options)
        if (/^[-+][a-zA-Z]*e|^errexit$/.test(option)) shell.stopsOnError = !option.startsWith("+");
      shell.hasPipefail ||= options.includes("pipefail");
      return OK;
    },
  ],
  [
    ["trap"],
    ({ shell, args: [code = EMPTY, ...signals], at }) => {
      shell.trace.spend(at / 50);
      const script = parse(" ".repeat(at) + sketchOf(code));
      for (const signal of signals) shell.traps.set(sketchOf(signal).replace(/^0$/, "EXIT"), script);
      return OK;
    },
  ],
  [
    ["local", "declare", "typeset", "export", "readonly", "getopts"],
    ({ shell, args, context, at }, name) => {
      for (const word of args.map((arg) => sketchOf(arg)).filter((arg) => /^\w+$/.test(arg))) {
        if (name === "local") context.locals?.set(word, []);
        if (args.some((arg) => /^-\w*A/.test(sketchOf(arg))))
          setVariable(shell, word, newObject(at), context);
        else if (name === "local" || name === "getopts")
          setVariable(shell, word, name === "local" ? EMPTY : unknown(), context);
      }
      return OK;
    },
  ],
  [
    ["shift"],
    ({ shell, context, args: [count = literal(1)] }) => {
      const given = historyOf(shell, "@", context);
      if (given.length > 0) shell.trace.assign(given, operation("slice", [shell.trace.read(given), count]));
      else context.args?.splice(0, Number(stringOf(count) ?? 1));
      shell.hasShifted ||= !context.args;
      return OK;
    },
  ],
  [["read", "mapfile", "readarray"], read],
  [
    ["printf"],
    ({ shell, args: [flag, target, ...args], context, at }) => {
      if (stringOf(flag) !== "-v") return undefined;
      setVariable(
        shell,
        stringOf(target) ?? "",
        printf({ trace: shell.trace, args, at, input: unknown }).output ?? EMPTY,
        context,
      );
      return OK;
    },
  ],
  [["source", "."], source],
  [["eval"], evaluate],
  [
    ["shopt"],
    ({ shell, args }) => {
      const options = args.map((arg) => sketchOf(arg));
      if (options.includes("nocasematch")) shell.ignoresCase = options.includes("-s");
      return OK;
    },
  ],
  [
    ["wait"],
    ({ shell: { jobs, substituted }, args }) =>
      args.length === 0 ? OK : (jobs.length < 2 && (jobs[0] ?? substituted)) || unknown(),
  ],
  [
    ["let"],
    ({ shell, args, context }) => {
      for (const arg of args) setVariable(shell, /\w*/.exec(sketchOf(arg))?.[0] ?? "", unknown(), context);
      return unknown();
    },
  ],
  [
    ["cd", "pushd"],
    ({ shell, args, context, at }, name) => {
      if (name === "pushd") emit(shell, concat([literal("pushd: "), unknown()]), at, context);
      // Inside `$(cd dir && pwd)`, only that `pwd` sees it.
      if (context.targets.exit) context.locals?.set("PWD", []);
      setVariable(shell, "PWD", absolute(args.at(-1) ?? unknown()), context);
      return isSurelyThere(args.at(-1)) ? OK : statusOf(unknown());
    },
  ],
  [
    ["pwd"],
    ({ shell, context, at }) => {
      emit(shell, variable(shell, "PWD", at, context), at, context);
      return OK;
    },
  ],
];

const BY_NAME = new Map(
  BUILTINS.flatMap(([names, builtin]) => names.map((name) => [name, builtin] as const)),
);

export const runBuiltin = (name: string, invocation: Invocation) => BY_NAME.get(name)?.(invocation, name);
