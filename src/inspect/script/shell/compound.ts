import type { AndOr, Case, If, Pipeline, SyntaxNode } from "unbash";
import type { Jumps } from "../flow.ts";
import {
  anyOf,
  concat,
  EMPTY,
  either,
  isOperation,
  listOf,
  literal,
  not,
  type Option,
  operation,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { fitsGlob, isFilled } from "./conditions.ts";
import type { Context, Shell } from "./context.ts";
import { OK, statusOf, succeeds } from "./status.ts";
import { patternOf, setVariable, variable, wordValue, wordValues } from "./words.ts";

export const textOf = ({ sources }: Shell, from: number, to: number) =>
  sources.text.slice(from, Math.min(to, from + 300));

export function capture(shell: Shell, node: SyntaxNode, context: Context): Value {
  const output: Option[] = [];
  const start = shell.trace.path;
  shell.status = subshell(shell, node, { ...context, output });
  if (output.every(({ path }) => path === start))
    return concat(output.flatMap(({ value }, index) => (index > 0 ? [literal("\n"), value] : value)));
  // Of several that may be printed, the last is mostly the fallback for one that printed nothing.
  return either([...output.toReversed(), { value: EMPTY }]);
}

export function subshell(shell: Shell, node: SyntaxNode, context: Context): Value {
  return shell.trace.aside(() => {
    const exits: Jumps = [];
    const status = shell.walk(node, {
      ...context,
      isChecked: true,
      locals: new Map(context.locals),
      targets: { exit: exits, return: exits },
    });
    return either([...exits, { value: status }]);
  });
}

export function pipeline(shell: Shell, { commands, prefixes }: Pipeline, context: Context): Value {
  let { input } = context;
  const statuses: Value[] = [];
  for (const command of commands.slice(0, -1)) {
    const from = shell.program.commands.length;
    input = capture(shell, command, { ...context, input, status: "lost" });
    statuses.push(shell.status);
    // What goes through `tee` still reaches the same stream.
    const last = commands.at(-1);
    const isTeed =
      last?.type === "Command" &&
      last.name?.value === "tee" &&
      last.redirects.length === 0 &&
      context.output === "inherited";
    if (isTeed) for (const piped of shell.program.commands.slice(from)) piped.stdout = "stdout";
  }
  const [last] = commands.slice(-1);
  // An exit in a loop at the end of a pipe leaves only that loop's subshell.
  const isApart = last?.type !== "Command" && commands.length > 1;
  let status: Value = OK;
  if (last)
    status = isApart ? subshell(shell, last, { ...context, input }) : shell.walk(last, { ...context, input });
  shell.pipeStatus = listOf([...statuses, status]);
  const telling = shell.hasPipefail ? statuses.filter((earlier) => earlier.kind !== "literal") : [];
  // The last command's own exit codes come first.
  const exits = status.kind === "either" ? status.options.filter(({ site }) => site) : [];
  if (telling.length > 0)
    status =
      status.kind === "literal" && telling[0]
        ? telling[0]
        : statusOf(operation("and", [...telling, status].map(succeeds)));
  if (telling.length > 0 && exits.length > 0) status = either([...exits, { value: status }]);
  return prefixes.filter(({ type }) => type === "Negation").length % 2
    ? statusOf(not(succeeds(status)))
    : status;
}

/** What stands before `&&` and one of these is its condition. */
const ANSWERS = /^(echo|printf|jq|cat)\b.*decision|^(allow|approve|deny|block)/is;

export function andOr(shell: Shell, node: AndOr, context: Context): Value {
  const { trace } = shell;
  const { commands, operators } = node;
  const fallback = operators.at(-1) === "||" ? commands.at(-1) : undefined;
  const rescue = fallback ? textOf(shell, fallback.pos, fallback.end) : "";
  const plumbed = /\bexit 2\b/.test(rescue)
    ? "blocks"
    : /^(true|:|exit 0)$/.test(rescue)
      ? "lost"
      : context.status;
  const walkAt = (index: number): Value => {
    const command = commands[index];
    const isChecked = context.isChecked || index < operators.length;
    const next = operators[index] === "&&" ? commands[index + 1] : undefined;
    const isTested = context.isTested || (next && ANSWERS.test(textOf(shell, next.pos, next.end)));
    return command
      ? shell.walk(command, {
          ...context,
          isChecked,
          isTested,
          status: command === fallback ? context.status : plumbed,
        })
      : OK;
  };
  /** The commands that one operator joins, each inside the branch of the one before: whenever `c` of `a && b && c` runs, `b` has. */
  const run = (index: number, status: Value): Value => {
    const operator = operators[index];
    const test = operator === "&&" ? succeeds(status) : not(succeeds(status));
    const next = () => {
      shell.status = status;
      const own = walkAt(index + 1);
      return operators[index + 1] === operator && !trace.isClosed ? run(index + 1, own) : own;
    };
    if (test.kind === "literal") return test.value ? next() : status;
    const arm = trace.when(test, textOf(shell, node.pos, commands[index + 1]?.pos ?? node.end), next);
    return either([
      { value: arm.value, path: arm.path },
      { value: operator === "||" ? OK : isOperation(status, "run") ? status : statusOf(test) },
    ]);
  };
  return operators.reduce(
    (status, operator, index) =>
      operator === operators[index - 1] || trace.isClosed ? status : run(index, status),
    walkAt(0),
  );
}

export function conditional(shell: Shell, node: If, context: Context, index = 0): Value {
  const arm = index === 0 ? node : node.elif[index - 1];
  if (!arm) return node.else ? shell.walk(node.else, context) : OK;
  const status = shell.walk(arm.clause, { ...context, isTested: true, isChecked: true });
  return shell.trace.choose(
    succeeds(status),
    textOf(shell, arm.clause.pos, arm.clause.end),
    () => shell.walk(arm.then, context),
    () => {
      shell.status = status;
      return conditional(shell, node, context, index + 1);
    },
  );
}

export function cases(shell: Shell, { word, items }: Case, context: Context): Value {
  const { trace } = shell;
  const subject = wordValue(shell, word, context);
  const earlier: Value[] = [];
  const arms = items.map((item) => {
    const fits = anyOf(
      item.pattern.map((pattern) =>
        fitsGlob(shell, subject, patternOf(shell, pattern, context), pattern.pos),
      ),
    );
    const isDefault = item.pattern.some(({ text }) => text === "*");
    const test = operation("and", [...(isDefault ? [] : [fits]), not(anyOf([...earlier]))]);
    earlier.push(fits);
    const { value, path } = trace.when(test, textOf(shell, item.pos, item.body.pos), () =>
      shell.walk(item.body, context),
    );
    return { value, path };
  });
  return either([...arms, { value: OK }]);
}

export function loop(shell: Shell, node: SyntaxNode & { body: SyntaxNode }, context: Context): Value {
  const { trace } = shell;
  let over: Value = unknown();
  if (node.type === "For" && !node.wordlist) over = variable(shell, "@", node.pos, context);
  if (node.type === "For" && node.wordlist) {
    const values = node.wordlist.flatMap((word) => wordValues(shell, word, context));
    const isKnown =
      values.every(({ kind }) => kind === "literal") &&
      !node.wordlist.some(({ parts }) => parts?.some(({ type }) => type === "Glob"));
    const isSplit = node.wordlist.length === 1 && /^\$\{?\w+\}?$/.test(node.wordlist[0]?.text ?? "");
    over = isKnown ? listOf(values) : operation(isSplit ? "split" : "unknown", values);
  }
  const test = (input?: Value) =>
    node.type === "While" && shell.walk(node.clause, { ...context, input, isTested: true, isChecked: true });
  // `while read` over a text that is written out is a loop over its lines.
  const isRead =
    node.type === "While" && /^(IFS=\S* +)?read /.test(textOf(shell, node.clause.pos, node.clause.end));
  const lines = isRead ? stringOf(context.input)?.match(/.+/g) : undefined;
  if (lines) over = listOf(lines.map((line) => literal(line, node.pos)));
  else {
    // One pass stands for all, so what the loop changes is not known in it.
    const body = node.type === "For" ? "" : shell.sources.text.slice(node.pos, node.end);
    trace.spend(body.length / 200);
    for (const [, name = "@"] of body.matchAll(/\bshift\b|\b(\w+)(?=\+\+|--[ );]|=\$\(\(| [-+]= )/g))
      setVariable(shell, name, unknown(variable(shell, name, node.pos, context, true)), context);
    test(context.input);
    if (isRead && context.input) over = operation("and", [isFilled(context.input), unknown(context.input)]);
  }
  trace.landing((stops) =>
    trace.each(over, textOf(shell, node.pos, node.body.pos), (item) => {
      if (node.type === "For" || node.type === "Select") setVariable(shell, node.name.value, item, context);
      if (lines) test(item);
      trace.landing((skips) =>
        shell.walk(node.body, { ...context, targets: { ...context.targets, break: stops, continue: skips } }),
      );
      return OK;
    }),
  );
  return OK;
}
