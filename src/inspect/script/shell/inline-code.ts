import { basename } from "node:path";
import { pythonFlag } from "../code/operators.ts";
import type { Facts } from "../facts.ts";
import { languageOf } from "../launch.ts";
import { readerFor } from "../parsers.ts";
import { Sources } from "../sources.ts";
import {
  comesFromInput,
  EMPTY,
  either,
  holdsInput,
  isFlag,
  isOperation,
  literal,
  not,
  operation,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import type { Invocation } from "./builtins.ts";
import type { Context, Result, Shell } from "./context.ts";
import { OK, statusOf } from "./status.ts";
import { readInput } from "./streams.ts";
import { historyOf } from "./words.ts";

export const MAY_START_CODE = /(^|\/)(python[\d.]*|node|bun|deno|tsx|(ba)?sh)$|\.(py|sh|[cm]?[jt]s)"?$/;

/** The variables that hold a part of the hook's input. Whether they are exported is not followed. */
export function inputVariables(shell: Shell, context: Context): Map<string, Value> {
  const names = [...shell.globals.keys()].filter((name) => /^[A-Z_]+$/.test(name)).slice(0, 50);
  const variables = names.map((name) => [name, shell.trace.read(historyOf(shell, name, context))] as const);
  return new Map(variables.filter(([, value]) => comesFromInput(value)));
}

function outputOf({ prints }: Facts): Value | undefined {
  const said = prints.filter(({ stream, block }) => stream === "stdout" && block.kind !== "error-handler");
  const [first] = said;
  if (!first || first.path.depth === 0) return first?.value;
  if (said.length === 1 && first.value.kind !== "literal") return first.value;
  return either([...said.map(({ value, path }) => ({ value, path })), { value: EMPTY }]);
}

/** The status of code that only says yes or no. */
function answerOf({ exits, isPartial }: Facts): Value | undefined {
  if (isPartial || exits.length === 0 || exits.some(({ code }) => code !== 0 && code !== 1)) return undefined;
  const codes = exits.map(({ code = 0, path }) => ({ value: literal(code), path }));
  return statusOf(not(either([...codes, { value: OK }])));
}

/** What `python3 -c`, `node -e` or a here-document for one of them gives, since shell hooks use those in place of jq. */
export function runInline(
  { shell, args, context, at }: Invocation,
  name: string,
): Partial<Result> | undefined {
  const { trace } = shell;
  const index = args.findIndex((arg) => /^-(c|e|p|pe|-eval|-print)?$/.test(stringOf(arg) ?? ""));
  const flag = stringOf(args[index]) ?? (args.length === 0 ? "-" : "");
  const code = flag === "-" ? context.input : flag && args[index + 1];
  const language = code && languageOf(basename(name));
  if (!code || !language || language === "shell" || (flag === "-" && index > 1)) return undefined;
  if (flag !== "-" && holdsInput(code) && /loads|parse/.test(sketchOf(code))) trace.mishandles("in-code", at);
  if (!Array.isArray(context.output) && !context.isChecked) return undefined;
  const handed = {
    args: args.slice(index + (flag === "-" ? 1 : 2)),
    env: inputVariables(shell, context),
    isInline: flag !== "-",
  };
  const written = sketchOf(code, "_");
  const text = /^--?p/.test(flag) ? written.replace(/([^;]+);?\s*$/, "console.log($1)") : written;
  try {
    const facts = readerFor(language)(new Sources(text, { ...shell.sources.around, handed }));
    const said = Array.isArray(context.output) ? outputOf(facts) : undefined;
    const output = said && language === "python" && isFlag(said) ? pythonFlag(trace, said) : said;
    const isHanded =
      !/stdin|readFileSync/.test(facts.words) && /\b(argv|env|environ|getenv)\b/.test(facts.words);
    const isFollowed = isHanded
      ? facts.inputReads.length + facts.tests.length > 0
      : facts.inputReads.length > 0 && flag !== "-" && trace.parsesInput(readInput(shell, context, at));
    if (!isFollowed)
      return {
        output: Array.isArray(context.output)
          ? operation(isOperation(output, "json") ? "json" : "unknown", [unknown()])
          : undefined,
      };
    // Its offsets are in another text.
    for (const test of facts.tests) trace.facts.tests.push(Object.assign(test, { at }));
    return { output, status: context.isChecked ? answerOf(facts) : undefined };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
