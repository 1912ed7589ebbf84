import { forEachChild, type Statement, type SyntaxNode } from "unbash";
import type { Exit, Facts, Step } from "../facts.ts";
import { outcomeOf, simulating } from "../simulate.ts";
import type { Sources } from "../sources.ts";
import { Trace } from "../trace.ts";
import {
  isOperation,
  not,
  type Option,
  optionsOf,
  partsOf,
  possible,
  STDIN,
  unknown,
  type Value,
} from "../values.ts";
import { arithmetic } from "./arithmetic.ts";
import { leave } from "./builtins.ts";
import { callFunction, walkCommand } from "./command.ts";
import { andOr, capture, cases, conditional, loop, pipeline, subshell, textOf } from "./compound.ts";
import { testExpression } from "./conditions.ts";
import type { Context, Shell, ShellProgram } from "./context.ts";
import { OK, statusOf, succeeds } from "./status.ts";
import { redirected } from "./streams.ts";

/** Under `set -e` or an ERR trap, follows the failures that rules ask about: those of jq, of a project's checks and of a `return 1`. */
function statement(shell: Shell, node: Statement, context: Context): Value {
  const { trace, traps } = shell;
  const status = shell.walk(node.command, node.background ? { ...context, status: "lost" } : context);
  if (node.background) {
    shell.jobs.push(status);
    return OK;
  }
  const trap = traps.get("ERR");
  const { command } = node;
  const isWatched = (shell.stopsOnError || trap) && !context.isChecked && !trace.isClosed;
  const isPlain =
    command.type === "Command" ||
    (command.type === "Pipeline" && command.prefixes.length === 0) ||
    command.type === "AndOr";
  const matters = (part: Value) =>
    (isOperation(part, "installed") && command.type !== "AndOr") ||
    (isOperation(part, "run") && trace.facts.checks.has(part.args));
  const own =
    command.type === "AndOr" && status.kind === "either" ? (status.options[0]?.value ?? OK) : status;
  if (!isWatched || !isPlain) return status;
  const isReturned = ({ value, site }: Option) => site && value.kind === "literal" && Number(value.value) > 0;
  const returnsFailure = command.type !== "AndOr" && optionsOf(own).some(isReturned);
  if (!returnsFailure && !partsOf(own, ["run", "search", "contains", "equals", "glob"]).some(matters))
    return status;
  const source = textOf(shell, node.pos, command.end).slice(0, 60);
  trace.when(
    not(succeeds(status)),
    source,
    () => {
      shell.status = status;
      if (trap) shell.walk(trap, { ...context, isChecked: true });
      if (shell.stopsOnError && !trace.isClosed)
        leave({ shell, context, at: node.pos, source }, status, true);
      return OK;
    },
    "rest",
  );
  return shell.stopsOnError ? OK : status;
}

function statusAfter(shell: Shell, node: SyntaxNode, context: Context): Value {
  switch (node.type) {
    case "Script":
    case "CompoundList": {
      let status: Value = OK;
      shell.trace.sequence(node.commands, (inner) => {
        status = shell.walk(inner, context);
      });
      return status;
    }
    case "Statement":
      return statement(shell, node, context);
    case "Command":
      return walkCommand(shell, node, context);
    case "Pipeline":
      return pipeline(shell, node, context);
    case "AndOr":
      return andOr(shell, node, context);
    case "If":
      return conditional(shell, node, context);
    case "Case":
      return cases(shell, node, context);
    case "For":
    case "Select":
    case "While":
    case "ArithmeticFor":
      return loop(shell, node, context);
    case "Redirected":
      return shell.walk(node.command, redirected(shell, node.redirects, context));
    case "BraceGroup": {
      const hasLines =
        context.input !== STDIN && /^\{\s*(IFS=\S* )?read /.test(textOf(shell, node.pos, node.end));
      return shell.walk(
        node.body,
        hasLines && context.input ? { ...context, lines: { of: context.input, read: 0 } } : context,
      );
    }
    case "Subshell":
      return subshell(shell, node.body, context);
    case "TestCommand":
      return statusOf(testExpression(shell, node.expression, context));
    case "Function":
      shell.functions.set(node.name.value, node.body);
      shell.program.functions.push(node.name.value);
      return OK;
    case "ArithmeticCommand":
      return statusOf(arithmetic(shell, node.expression, context));
    default:
      return statusOf(unknown());
  }
}

function nodesOf(script: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode) => {
    nodes.push(node);
    forEachChild(node, visit);
  };
  visit(script);
  return nodes;
}

/** Follows a shell program, with each function's body in place of its calls. */
export function shellFacts(script: SyntaxNode, sources: Sources): Facts & { shell: ShellProgram } {
  const trace = new Trace(sources.around.handed);
  const shell: Shell = {
    trace,
    sources,
    program: { commands: [], nodes: nodesOf(script), functions: [] },
    globals: new Map(),
    functions: new Map(),
    traps: new Map(),
    stopsOnError: /^#!.* -\w*e/.test(sources.main),
    hasPipefail: false,
    jobs: [],
    status: OK,
    stdout: "stdout",
    descriptors: { 2: "stderr" },
    walk(node, context) {
      trace.spend();
      shell.status = statusAfter(shell, node, context);
      return shell.status;
    },
    calculate: (expression, context) => arithmetic(shell, expression, context),
    capture: (node, context) => capture(shell, node, { ...context, isTested: true }),
  };
  const context: Context = { output: "inherited", status: "kept", targets: {} };
  const status = shell.walk(script, context);
  const last = script.type === "Script" ? script.commands.at(-1) : undefined;
  if (last && !trace.isClosed)
    leave(
      { shell, context, at: last.pos, source: textOf(shell, last.pos, last.end).slice(0, 60) },
      status,
      true,
    );
  const words = sources.text.replace(/(^|\s)#.*/g, "");
  const buildsNames = shell.program.commands.some(({ argv: [name] }) => name && name.kind !== "literal");
  for (const [name, body] of shell.functions) {
    if (trace.wasCalled(body) || body.pos >= sources.main.length) continue;
    if (!buildsNames && trace.isDeadCode(name, words)) continue;
    trace.when(
      unknown(),
      name,
      () => callFunction(shell, name, body, [unknown(), unknown()], { ...context, input: unknown() }),
      "function",
    );
  }
  // A status that is looked at afterwards, or by a trap, is not simply the script's.
  const tested = new Set(
    trace.facts.tests
      .flatMap(({ args }) => args.flatMap(possible))
      .map((side) => isOperation(side, "run") && side.at),
  );
  const passesOn = ({ failed, order }: Exit, { at }: Step) => {
    const outcome =
      failed?.at === at
        ? simulating({ source: sources.main }, () => outcomeOf(trace.facts, { failing: failed }))
        : undefined;
    return (
      outcome?.course.split(" ").includes(`${order}`) &&
      outcome.refusals.every((step) => step.order <= order && "failed" in step && step.failed === failed)
    );
  };
  const relayed = new Set(
    trace.facts.prints.flatMap(({ stream, value }) =>
      stream === "stdout" && isOperation(value, "output") && isOperation(value.args[0], "run")
        ? value.args[0].at
        : [],
    ),
  );
  for (const command of shell.program.commands) {
    if (tested.has(command.at) && !trace.facts.exits.some((exit) => passesOn(exit, command)))
      command.isTested = true;
    // What is captured, and printed as it is, is the answer after all.
    if (command.isTested && relayed.has(command.at) && !trace.facts.checks.has(command.argv))
      Object.assign(command, { isTested: false, stdout: "stdout", status: "read" });
  }
  const literals = shell.program.nodes.flatMap((node) =>
    node.type === "Word" ? { at: node.pos, text: node.value } : [],
  );
  return { ...trace.facts, literals, shell: shell.program, words };
}
