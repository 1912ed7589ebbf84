import { basename } from "node:path";
import { formatted } from "../code/operators.ts";
import { fromHoles, withHoles } from "../holes.ts";
import { DROPS_QUOTES, hitsValues, MAX_USUAL_INPUT } from "../trace.ts";
import {
  absolute,
  anyOf,
  concat,
  defaultOf,
  EMPTY,
  either,
  holdsInput,
  listOf,
  literal,
  not,
  operation,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import type { Result, Use } from "./context.ts";
import { jq } from "./jq/command.ts";
import { OK, statusOf } from "./status.ts";
import { spaced } from "./words.ts";

function split({ args }: Use) {
  const isFlag = (arg: Value) => /^-./.test(stringOf(arg) ?? "");
  const flags = args.filter(isFlag).map((arg) => sketchOf(arg));
  const has = (letter: string, long = "") =>
    flags.some((flag) => flag === long || (/^-\w+$/.test(flag) && flag.includes(letter)));
  return { has, operands: args.filter((arg) => !isFlag(arg)) };
}

/** What a filter reads: stdin, or the files that it is given. */
function textOf(use: Use, files: Value[]): Value {
  const [file] = files;
  if (!file || stringOf(defaultOf(file)) === "-" || use.trace.opensDevice(file, use.at)) return use.input();
  // A text with line breaks is what `<(...)` gives.
  if (stringOf(file)?.includes("\n")) return file;
  use.trace.facts.files.reads = true;
  return use.trace.contentOf(file) ?? operation("output", [operation("run", [literal("cat"), ...files])]);
}

function echo({ trace, args, at }: Use): Result {
  const hasFlags = /^-[neE]+$/.test(stringOf(args[0]) ?? "");
  const how = hasFlags && stringOf(args[0])?.includes("e") ? "escapes" : "echo";
  return { output: trace.altered(spaced(args.slice(hasFlags ? 1 : 0)), how, at), status: OK };
}

export function printf({ trace, args, at }: Use): Result {
  const [format = EMPTY, ...values] = stringOf(args[0]) === "--" ? args.slice(1) : args;
  if (format.kind !== "literal") return { output: trace.altered(format, "format", at), status: OK };
  const plain = literal(
    String(format.value).replace(/\\([n\\])/g, (_, mark) => (mark === "n" ? "\n" : mark)),
    format.at,
  );
  const holes = String(format.value).match(/%[^%]/g)?.length ?? 0;
  const rounds = holes === 1 && values.length > 1 ? values.map((value) => [value]) : [values];
  const lines = rounds.map((round) =>
    formatted(plain, /(%[-\d.]*[a-z%])/, (hole, index) =>
      hole === "%b" ? trace.altered(round[index] ?? EMPTY, "escapes", at) : round[index],
    ),
  );
  // Every reader of this output drops its last line break.
  const output = concat(lines);
  const isBare = /^%s\n?$/.test(String(plain.value)) && values.length === 1;
  return { output: isBare ? values[0] : output, status: OK };
}

function grep(use: Use, name: string): Result {
  const { trace, args, at } = use;
  const { has, operands: all } = split(use);
  const operands = all.filter(
    (operand) => !/^-\w*[ABCm]$/.test(stringOf(args[args.indexOf(operand) - 1]) ?? ""),
  );
  const given = args.filter((_, index) => /^-\w*e$/.test(stringOf(args[index - 1]) ?? ""));
  const listed =
    has("f") && stringOf(operands[0])?.includes("\n")
      ? sketchOf(operands[0] ?? EMPTY).match(/.+/g)
      : undefined;
  const patterns =
    listed?.map((line) => literal(line, at)) ?? (given.length > 0 ? given : operands.slice(0, 1));
  const files = operands.slice(listed ? 1 : 0).filter((operand) => !patterns.includes(operand));
  const text = textOf(use, files.length === 0 && (has("r") || has("R")) ? [literal(".")] : files);
  if ((has("f") && !listed) || ["A", "B", "C"].some((flag) => has(flag)))
    return { output: unknown(text), status: unknown() };
  const cut = patterns.map((pattern) => trace.cutsField(text, pattern, at)).find(Boolean);
  if (cut) return { output: cut, status: statusOf(cut) };
  const isBasic = name === "grep" && !has("E", "--extended-regexp") && !has("P", "--perl-regexp");
  const [before, after] = has("x") ? ["^", "$"] : has("w") ? ["\\b", "\\b"] : ["", ""];
  const tests = patterns.map((pattern) => {
    if (has("F", "--fixed-strings") || name === "fgrep") {
      const [whole = text, part = pattern] = has("i")
        ? [text, pattern].map((side) => operation("lower", [side]))
        : [];
      const lines = has("x") && stringOf(whole)?.match(/.+/g);
      if (lines) return trace.compare("contains", listOf(lines.map((line) => literal(line, at))), part, at);
      return trace.compare(has("x") ? "equals" : "contains", whole, part, at);
    }
    const [open, close] = before ? (isBasic ? ["\\(", "\\)"] : ["(", ")"]) : ["", ""];
    const flags = `m${isBasic ? "b" : ""}${has("i", "--ignore-case") ? "i" : ""}`;
    return trace.compare(
      "search",
      text,
      operation("regex", [concat([literal(before + open), pattern, literal(close + after)]), literal(flags)]),
      at,
    );
  });
  const found = has("v") ? not(anyOf(tests)) : anyOf(tests);
  // A trial call has one line that fits, if any.
  const shown = has("c") ? literal("1") : has("o") ? unknown(trace.altered(text, "edited", at)) : text;
  const lines = either([trace.when(found, "", () => shown), { value: has("c") ? literal("0") : EMPTY }]);
  return { output: has("q", "--quiet") ? undefined : lines, status: statusOf(found) };
}

const SUBSTITUTION = /\bs([^\w\s\\])((?:\\.|(?!\1)[^\\])*)\1(?:\\.|(?!\1)[^\\])*\1g/g;

function edit(use: Use, name: string): Result {
  const { trace, at } = use;
  const { has, operands } = split(use);
  const script = use.args.map((arg) => sketchOf(arg)).join(" ");
  const isValue = (operand: Value) =>
    /^-[Fvdfce]$/.test(stringOf(use.args[use.args.indexOf(operand) - 1]) ?? "");
  const rest = operands.filter((operand) => !isValue(operand));
  const hasFile =
    name !== "tr" &&
    rest.length > (name === "cut" || has("e") ? 0 : 1) &&
    stringOf(rest.at(-1)) !== "/dev/stdin";
  const text =
    hasFile || rest.some((code) => /^\s*BEGIN\s*\{[^}]*\}\s*$/.test(sketchOf(code)))
      ? unknown()
      : use.input();
  const [, refused, said, code] =
    (name === "awk" &&
      /^\/((?:\\.|[^/])+)\/\s*\{\s*(?:print "([^"]*)" *> *"\/dev\/stderr";?)?\s*exit (\d)\s*\}$/.exec(
        script,
      )) ||
    [];
  if (refused) {
    const refusal = trace.when(trace.compare("search", text, literal(refused, at), at), script, () => {
      if (said) trace.print("stderr", literal(said, at), at);
      return literal(Number(code));
    });
    return { status: either([refusal, { value: OK }]) };
  }
  const splitsAtQuotes = /^(cut|awk)$/.test(name) && /-[dF] ?"/.test(script);
  if (
    /^(awk|perl)$/.test(name) &&
    /\b(exit|die)\b/.test(script) &&
    !/"command/.test(script) &&
    !splitsAtQuotes
  ) {
    const [, pattern] =
      /^\/((?:\\.|[^/])+)\/ *\{ *(\w+) *= *1;? *(?:exit)? *\} *END *\{ *exit *\(?!\2\)? *\}$/.exec(script) ??
      [];
    return {
      output: unknown(text),
      status: statusOf(pattern ? trace.compare("search", text, literal(pattern, at), at) : unknown(text)),
    };
  }
  const takesFirstWord =
    name === "awk" ? /^\{ *print \$1;? *\}$/.test(script) : name === "cut" && /^-d +-f ?1$/.test(script);
  if (takesFirstWord)
    return { output: operation("index", [operation("split", [text]), literal(0)]), status: OK };
  const pattern = literal(
    splitsAtQuotes ? `${script.replace(/\/(\w+)\/|-v ?\w+=(\w+)/, '"$1$2"')} [^"]` : script,
  );
  const cut = trace.cutsField(text, pattern, at);
  if (cut) return { output: cut, status: OK };
  if (name === "tr" && operands.length === 2 && /upper|A-Z/.test(script) && /lower|a-z/.test(script))
    return {
      output: operation(/upper|A-Z/.test(sketchOf(operands[0] ?? EMPTY)) ? "lower" : "upper", [text]),
      status: OK,
    };
  if (name === "tr" && /^-s ( |\[:(space|blank):\]( {2})?)$/.test(script))
    return {
      output: operation("replace", [text, operation("regex", [literal(" +"), literal("g")]), literal(" ")]),
      status: OK,
    };
  const [, by, column] = (name === "cut" && /^-d ?([^\s"]) -f ?(\d)$/.exec(script)) || [];
  if (by)
    return {
      output: operation("index", [
        operation("split", [trace.altered(text, "edited", at), literal(by)]),
        literal(Number(column) - 1),
      ]),
      status: OK,
    };
  const changesSyntax = /^(sed|tr)$/.test(name) && /\\\\|"/.test(script);
  if (changesSyntax && holdsInput(text))
    return {
      output: operation(script.includes('"') ? "escaped" : "unknown", [
        trace.altered(unknown(text), "rewritten", at),
      ]),
      status: OK,
    };
  if (DROPS_QUOTES.test(script) || (name === "tr" && has("c") && !script.includes("print"))) {
    const patterns = [...script.matchAll(SUBSTITUTION)].map(([, , from]) => from);
    const isPlain = name === "sed" && script.replace(SUBSTITUTION, "").replace(/-[eE] |[; ]/g, "") === "";
    return { output: operation("escaped", [text, literal(isPlain ? patterns.join("") : null)]), status: OK };
  }
  const [only] = name === "sed" && !has("n") && operands.length === 1 ? operands : [];
  const output = (only && substituted(text, only, has("E") || has("r"), at)) ?? unknown(text);
  const removed =
    name === "sed" ? /\bs(\W)(.*?)\1/.exec(script)?.[2] : name === "tr" && has("d") && stringOf(operands[0]);
  if (name === "cut")
    return { output: trace.altered(output, has("c") || has("b") ? "truncated" : "edited", at), status: OK };
  return {
    output: removed && hitsValues(removed) ? trace.altered(output, "edited", at) : output,
    status: OK,
  };
}

/** What a sed script of one plain `s` command makes of a text. */
function substituted(text: Value, script: Value, isExtended: boolean, at: number): Value | undefined {
  const { source, parts } = withHoles(script);
  const [command, from = "", to = "", flags, more] = source.split(source[1] ?? "/");
  if (command !== "s" || !/^g?$/.test(flags ?? "?") || more !== undefined || /[\\&$]/.test(to))
    return undefined;
  const regex = operation("regex", [
    fromHoles(from, parts, at),
    literal(`m${flags}${isExtended ? "" : "b"}`),
  ]);
  return operation("replace", [text, regex, fromHoles(to, parts, at)]);
}

/** The operands of `head` and its kin, without the counts. */
const filesOf = ({ args }: Use) =>
  args.filter(
    (arg, index) => !/^-./.test(sketchOf(arg)) && !/^-\w*[ncw]$/.test(stringOf(args[index - 1]) ?? ""),
  );

function head(use: Use): Result {
  const { has } = split(use);
  const text = textOf(use, filesOf(use));
  const size = Number(/\d+/.exec(use.args.map((arg) => sketchOf(arg)).join(" "))?.[0]);
  return {
    output: has("c") && size < MAX_USUAL_INPUT ? use.trace.altered(text, "truncated", use.at) : text,
    status: OK,
  };
}

const lookUp = (use: Use, name: string): Result => {
  const isThere = operation("installed", split(use).operands.slice(-1));
  const isSilent = name === "hash" || split(use).has("s");
  return { output: isSilent ? undefined : operation("and", [isThere, unknown()]), status: statusOf(isThere) };
};
const ofPath = (operator: "basename" | "dirname") => (use: Use) => ({
  output: operation(operator, split(use).operands.slice(0, 1)),
  status: OK,
});

/** The programs whose output or status can be told from their arguments and input. */
const UTILITIES: [names: string[], (use: Use, name: string) => Result | undefined][] = [
  [["echo"], echo],
  [["printf"], printf],
  [["cat"], (use) => ({ output: textOf(use, split(use).operands), status: OK })],
  [["tee"], (use) => ({ output: use.input(), status: OK })],
  [["head"], head],
  [["fold", "fmt"], (use) => ({ output: textOf(use, filesOf(use)), status: OK })],
  [
    ["tail"],
    (use) => ({
      output: unknown(textOf(use, filesOf(use))),
      status: OK,
    }),
  ],
  [
    ["wc", "md5", "md5sum", "shasum", "sha1sum", "sha256sum", "cksum", "base64"],
    (use) =>
      split(use).operands.length > 0
        ? undefined
        : { output: operation("escaped", [unknown(use.input())]), status: OK },
  ],
  [
    ["xargs"],
    // With no command it trims the text, and also takes its quotes off.
    (use) =>
      use.args.length > 0
        ? undefined
        : { output: use.trace.altered(operation("trim", [use.input()]), "rewritten", use.at), status: OK },
  ],
  [["grep", "egrep", "fgrep", "rg"], grep],
  [["sed", "tr", "awk", "cut", "perl"], edit],
  [["jq"], jq],
  [
    ["expr"],
    ({ trace, args: [text, mark, pattern], at }) =>
      text && pattern && stringOf(mark) === ":"
        ? {
            output: unknown(text),
            status: statusOf(
              trace.compare(
                "search",
                text,
                operation("regex", [concat([literal("^"), pattern]), literal("b")]),
                at,
              ),
            ),
          }
        : undefined,
  ],
  [["which", "type", "hash", "command"], lookUp],
  [
    ["printenv"],
    ({ trace, args: [name], at }) => {
      const value = stringOf(name) ? trace.env(sketchOf(name ?? EMPTY), at) : undefined;
      return value && { output: value, status: statusOf(value) };
    },
  ],
  [["basename"], ofPath("basename")],
  [["dirname"], ofPath("dirname")],
  [
    ["realpath", "readlink"],
    (use) =>
      use.args.some((arg) => sketchOf(arg).startsWith("--rel"))
        ? undefined
        : { output: absolute(split(use).operands[0] ?? EMPTY), status: OK },
  ],
  [
    ["mkdir"],
    // Without `-p` it fails the second time, so it is a marker.
    (use) => {
      if (!split(use).has("p")) use.trace.facts.files = { reads: true, writes: true, keeps: true };
      return undefined;
    },
  ],
  [["true", ":"], () => ({ status: OK })],
  [["false"], () => ({ status: literal(1) })],
  [
    ["touch"],
    ({ trace, args }) => {
      trace.writesTo(args.at(-1) ?? EMPTY);
      trace.overwrite(args.at(-1) ?? EMPTY);
      return { status: OK };
    },
  ],
  [
    ["git"],
    ({ args }) =>
      args.some((arg) => stringOf(arg) === "--show-toplevel")
        ? { output: operation("env", [literal("ROOT")]), status: OK }
        : undefined,
  ],
];

const BY_NAME = new Map(
  UTILITIES.flatMap(([names, utility]) => names.map((name) => [name, utility] as const)),
);

export function runUtility(path: string, use: Use): Result | undefined {
  const name = /^\/(usr|bin|opt)\//.test(path) ? basename(path) : path;
  return BY_NAME.get(name)?.(use, name);
}
