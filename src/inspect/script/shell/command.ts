import { basename } from "node:path";
import type { Command, SyntaxNode, Word } from "unbash";
import { commandOf, wordsBehind } from "../../../programs/wrapping/follow.ts";
import { isChecker } from "../checkers.ts";
import { isStdinDevice } from "../facts.ts";
import {
  defaultOf,
  EMPTY,
  ERROR_TEXT,
  either,
  isOperation,
  literal,
  operation,
  possible,
  sketchOf,
  stringOf,
  type Value,
} from "../values.ts";
import { assign, type Invocation, leave, runBuiltin } from "./builtins.ts";
import type { Context, Shell, ShellCommand } from "./context.ts";
import { inputVariables, MAY_START_CODE, runInline } from "./inline-code.ts";
import { OK } from "./status.ts";
import { emit, mergesOnStdout, plumbingOf, readInput, redirected } from "./streams.ts";
import { runUtility } from "./utilities.ts";
import { historyOf, mayBeArray, wordValue, wordValues } from "./words.ts";

export function callFunction(
  shell: Shell,
  name: string,
  body: SyntaxNode,
  args: Value[],
  context: Context,
): Value {
  const { trace } = shell;
  return trace.call(body, name, () => {
    let last: Value | undefined;
    const returns = trace.landing((jumps) => {
      const targets = { return: jumps, exit: context.targets.exit };
      const status = shell.walk(body, {
        ...context,
        args,
        locals: new Map(context.locals).set("@", []),
        targets,
      });
      if (!trace.isClosed) last = status;
    });
    return either([...returns, ...(last || returns.length === 0 ? [{ value: last ?? OK }] : [])]);
  });
}

function fedTo({ redirects }: Command): ShellCommand["fed"] {
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") return { text: redirect.body.text, at: redirect.body.pos };
    if (redirect.type === "HereString" && redirect.target)
      return { text: redirect.target.value, at: redirect.target.pos };
  }
  return undefined;
}

function runProgram(name: string, argv: Value[], invocation: Invocation): Value {
  const { shell, args, context, at } = invocation;
  const { trace } = shell;
  const devices = trace.facts.devices.length;
  const result = runUtility(name, { trace, args, at, input: () => readInput(shell, context, at) });
  // Behind a pipe, /dev/stdin is that pipe, which can be opened.
  if (context.input) trace.facts.devices.length = devices;
  if (result) {
    if (result.output) emit(shell, result.output, at, context);
    if (name === "tee" && args.some((arg) => stringOf(arg) === "/dev/stderr"))
      trace.print("stderr", result.output ?? EMPTY, at);
    return result.status;
  }
  const run = operation("run", argv, at);
  if (!context.input && !/^(ls|stat|file)$/.test(name))
    for (const word of args.map(stringOf))
      if (isStdinDevice(word?.replace("if=", ""))) trace.opensDevice(literal("/dev/stdin"), at);
  const inline = runInline(invocation, name);
  const errors =
    Array.isArray(context.output) && context.descriptors?.[2] === context.output ? [ERROR_TEXT] : [];
  const output = inline?.output ?? operation("output", [run, context.input ?? EMPTY, ...errors]);
  // What another program says, as in `eslint >&2`, may be a reason. On stdout it is as likely to be nothing.
  const isReport = trace.facts.checks.has(argv) && mergesOnStdout(shell, context);
  if (isReport || plumbingOf(shell, context).stdout !== "stdout") emit(shell, output, at, context);
  return (context.status !== "lost" && !Array.isArray(context.output) && inline?.status) || run;
}

/** `$(command -v jq)` stands for jq. */
function programIn(word: Value): Value {
  const found = possible(word).flatMap((one) => (isOperation(one, "and") ? one.args.slice(0, 1) : []));
  const [only, other] = found.filter((one) => isOperation(one, "installed"));
  return (!other && only?.args[0]) || defaultOf(word);
}

/** Walks one simple command, and gives its status. */
export function walkCommand(shell: Shell, node: Command, outer: Context): Value {
  const { trace } = shell;
  const at = node.pos;
  const written = node.name ? [node.name, ...node.args.filter((arg) => arg.type === "Word")] : [];
  const expanded = written.flatMap((word) =>
    wordValues(shell, word, outer).map((value) => ({ word, value })),
  );
  trace.spend(expanded.length / 2);
  const isLocal = /^(local|declare|typeset)$/.test(node.name?.value ?? "");

  for (const part of [...node.prefix, ...node.args]) {
    if (part.type !== "Assignment") continue;
    const named =
      isLocal &&
      node.args[0]?.text === "-n" &&
      part.value.type === "Word" &&
      stringOf(wordValue(shell, part.value, outer));
    if (named) outer.locals?.set(part.name, historyOf(shell, named, outer));
    else assign(shell, part, outer, isLocal);
  }
  const context = redirected(shell, node.redirects, outer);
  if (!node.name) {
    // `$(<file)`
    if (
      node.prefix.every(({ type }) => type === "Redirect") &&
      node.redirects.some(({ operator }) => operator === "<")
    )
      emit(shell, readInput(shell, context, at), at, context);
    return node.prefix.some((part) => part.type === "Assignment" && /\$\(|`/.test(part.text))
      ? shell.status
      : OK;
  }
  const source = written
    .map(({ text }) => text)
    .join(" ")
    .slice(0, 60);
  const start = stringOf(expanded[0]?.value) === "exec" && mayBeArray(expanded[1]?.value ?? EMPTY) ? 1 : 0;
  const [head, ...tail] = expanded.slice(start);
  const run = (parts: typeof expanded) => runWords(shell, node, parts, context, source);
  if (!head || head.value.kind === "literal") return run(expanded);
  // A variable names the program and, without quotes, may hold its first arguments too.
  return trace.branching(programIn(head.value), (option) => {
    const pieces = head.word.text.startsWith("$") ? stringOf(option)?.match(/\S+/g) : undefined;
    const values =
      pieces?.map((piece) => literal(piece, at)) ??
      (option.kind === "list" ? option.items.map(({ value }) => value) : [option]);
    return run([
      ...expanded.slice(0, start),
      ...values.map((value) => ({ word: head.word, value })),
      ...tail,
    ]);
  });
}

/** The command behind `env`, `timeout` and their kin, whose status and streams are its own. */
export function withoutPrefixes(argv: Value[]): Value[] {
  if (!/^(env|exec|nice|nohup|stdbuf|time|timeout|builtin)$/.test(basename(sketchOf(argv[0] ?? EMPTY))))
    return argv;
  const inner = wordsBehind(commandOf(argv.map((word) => sketchOf(word, "1"))), ["transparent"]);
  return inner && inner.length > 0 && inner.length < argv.length
    ? withoutPrefixes(argv.slice(-inner.length))
    : argv;
}

function runWords(
  shell: Shell,
  node: Command,
  expanded: { word: Word; value: Value }[],
  context: Context,
  source: string,
): Value {
  const { trace } = shell;
  const at = node.pos;
  const [words, all] = [expanded.map(({ word }) => word), expanded.map(({ value }) => value)];
  const command = Object.assign(trace.step(at), plumbingOf(shell, context), {
    argv: all,
    words,
    fed: fedTo(node),
    env: words.some(({ text }) => MAY_START_CODE.test(text)) ? inputVariables(shell, context) : undefined,
  });
  shell.program.commands.push(command);
  trace.facts.commands.push(command);

  const first = stringOf(all[0]);
  const isHandedOver =
    (first === "exec" || first === "command") && !sketchOf(all[1] ?? EMPTY).startsWith("-");
  const argv = isHandedOver ? all.slice(1) : withoutPrefixes(all);
  const [program, ...args] = argv;
  if (!program) {
    if (first === "exec") {
      shell.stdout = command.stdout;
      Object.assign(shell.descriptors, context.descriptors);
    }
    return OK;
  }
  if (isChecker(argv)) trace.facts.checks.add(argv).add(all);
  const name = sketchOf(program);
  const invocation = { shell, args, context, at, source, words };
  const body = isHandedOver ? undefined : shell.functions.get(name);
  const status = body
    ? callFunction(shell, name, body, args, context)
    : (runBuiltin(name, invocation) ?? runProgram(name, argv, invocation));
  if (first === "exec") leave(invocation, status, true);
  return status;
}
