import type {
  AndOr,
  Case,
  If,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Statement,
  TestExpression,
} from "unbash";
import { parse } from "unbash";
import { concatMap } from "../core/concat-map.ts";
import { checkArithmetic, checkEvaluated } from "./arithmetic.ts";
import { walkCommand } from "./command.ts";
import { expandValue } from "./expand.ts";
import { report } from "./findings.ts";
import { walkFor, walkRepeatedly } from "./loops.ts";
import { soleWriter } from "./output.ts";
import { applyRedirects, mayFail } from "./redirects.ts";
import { isolated, merge, nested, type State, shareStdin, spend, Unreadable, type Walk } from "./state.ts";
import { stepAfter } from "./trail.ts";
import type { SimpleCommand } from "./types.ts";
import { show } from "./word.ts";

/** Each function here returns the commands that write to the node's standard output. */
type Writers = SimpleCommand[];

/** Notes that what the writers print may come several times, or not at all. */
export function anyTimes(writers: Writers): Writers {
  // One of several is never taken for the sole writer.
  if (writers[0]) writers[0].mayRepeat = true;
  return writers;
}

export function walkText(walk: Walk, text: string, script?: ParsedScript): Writers {
  spend(walk, text.length / 16);
  return walkScript(walk, script ?? parse(text), text);
}

export function walkScript(walk: Walk, script: ParsedScript, text?: string): Writers {
  const [error] = script.errors ?? [];
  if (error) throw new Unreadable(`the command cannot be parsed: ${show(error.message).slice(1, -1)}`);
  return walkList(walk, script, text);
}

/** `text` is given for a whole script, whose lines are run one by one. */
export function walkList(
  walk: Walk,
  { commands }: { commands: readonly Statement[] },
  text?: string,
): Writers {
  if (commands.length > 1) shareStdin(walk);
  const writers = nested(walk, () =>
    concatMap(commands, ({ command, background, pos }, index) => {
      if (walk.aborted && index > 0 && text?.slice(commands[index - 1]?.command.end, pos).includes("\n")) {
        walk.state = merge(walk, walk.state, walk.aborted);
        walk.aborted = undefined;
      }
      const printed = background ? isolated(walk, () => walkNode(walk, command)) : walkNode(walk, command);
      if (walk.state.cwdInDoubt) walk.state = { ...walk.state, cwd: undefined, cwdInDoubt: false };
      return printed;
    }),
  );
  return commands.length > 1 ? anyTimes(writers) : writers;
}

export function walkNode(walk: Walk, node: PipelineNode | AndOr): Writers {
  spend(walk, 1);
  if (node.type === "Command") return walkCommand(walk, node);
  if (node.type === "Pipeline") return walkPipeline(walk, node);
  if (node.type === "Subshell") return isolated(walk, () => walkList(walk, node.body));
  if (node.type === "BraceGroup") return walkList(walk, node.body);
  if (node.type === "Redirected") {
    const { stdin, mixesOutput } = applyRedirects(walk, node.redirects);
    const before = walk.state;
    const outer = walk.stdin;
    walk.stdin = stdin ?? outer;
    const writers = walkNode(walk, node.command);
    walk.stdin = outer;
    if (mayFail(node.redirects)) walk.state = merge(walk, before, walk.state);
    for (const writer of writers) writer.mixesOutput ||= mixesOutput;
    return anyTimes(writers);
  }
  shareStdin(walk);
  switch (node.type) {
    case "AndOr":
      return anyTimes(walkAndOr(walk, node));
    case "If":
      return anyTimes(walkIf(walk, node));
    case "Case":
      return anyTimes(walkCase(walk, node));
    case "For":
      return anyTimes(walkFor(walk, node));
    case "While":
      return walkRepeatedly(walk, () => {
        const writers = walkList(walk, node.clause);
        walk.escapes.push(walk.state);
        return writers.concat(walkList(walk, node.body));
      });
    case "ArithmeticFor":
      checkArithmetic(walk, node.initialize, "for ((...))");
      return walkRepeatedly(walk, () => {
        for (const step of [node.test, node.update]) checkArithmetic(walk, step, "for ((...))");
        return walkList(walk, node.body);
      });
    case "ArithmeticCommand":
      checkArithmetic(walk, node.expression, `((${node.body}))`);
      return [];
    case "TestCommand":
      checkTest(walk, node.expression);
      return [];
    case "Function":
      spend(walk, walk.state.functions.size);
      walk.uncalled.add(node);
      walk.state = { ...walk.state, functions: new Map(walk.state.functions).set(node.name.value, node) };
      return [];
    default:
      throw new Unreadable(`\`${node.type.toLowerCase()}\` cannot be checked; use simple commands`);
  }
}

function walkPipeline(walk: Walk, { commands, operators }: Pipeline): Writers {
  const [only] = commands;
  if (only && commands.length === 1) {
    const writers = walkNode(walk, only);
    // After `! cd x`, `&&` means that it failed.
    if (walk.state.cwdInDoubt) walk.state = { ...walk.state, cwd: undefined };
    return writers;
  }
  let writers: Writers = [];
  let last = walk.state;
  for (const [index, command] of commands.entries()) {
    writers = isolated(walk, () => {
      if (index > 0) walk.stdin = { kind: "pipe", from: soleWriter(writers), writers };
      const printed = walkNode(walk, command);
      last = walk.state;
      return printed;
    });
    if (operators[index] === "|&") for (const writer of writers) writer.mixesOutput = true;
  }
  // zsh runs the last command of a pipe in the shell itself.
  walk.state = merge(walk, walk.state, last);
  return writers;
}

function walkAndOr(walk: Walk, { commands, operators }: AndOr): Writers {
  let sofar: State | undefined;
  const writers = concatMap(commands, (command, index) => {
    // Only in an unbroken run of `&&` has every earlier command run.
    if (sofar && (operators[index - 1] === "||" || operators[index - 2] === "||"))
      walk.state = sofar.cwdInDoubt ? { ...sofar, cwd: undefined } : sofar;
    const printed = walkNode(walk, command);
    sofar = sofar ? merge(walk, sofar, walk.state) : walk.state;
    const { trail } = walk.state;
    const isOwnStep = trail && command.type === "Command" && printed.at(-1)?.trail === trail;
    if (isOwnStep && operators[index] === "&&" && operators[index - 1] !== "||")
      walk.state = { ...walk.state, trail: { ...stepAfter(trail, trail.id), succeeded: true } };
    return printed;
  });
  walk.state = sofar ?? walk.state;
  return writers;
}

function walkIf(walk: Walk, node: If): Writers {
  const ends: State[] = [];
  const writers = [node, ...node.elif].flatMap((branch) => {
    const printed = walkList(walk, branch.clause);
    const otherwise = walk.state;
    const body = walkList(walk, branch.then);
    ends.push(walk.state);
    walk.state = otherwise;
    return printed.concat(body);
  });
  const rest = node.else ? walkList(walk, node.else) : [];
  for (const end of ends) walk.state = merge(walk, walk.state, end);
  return writers.concat(rest);
}

function walkCase(walk: Walk, node: Case): Writers {
  expandValue(walk, node.word);
  return node.items.flatMap((item) => {
    const before = walk.state;
    for (const pattern of item.pattern) expandValue(walk, pattern);
    const writers = walkList(walk, item.body);
    walk.state = merge(walk, before, walk.state);
    return writers;
  });
}

function checkTest(walk: Walk, node: TestExpression): void {
  const check = (inner: TestExpression) => nested(walk, () => checkTest(walk, inner));
  if (node.type === "TestLogical") node.operands.forEach(check);
  else if (node.type === "TestNot") check(node.operand);
  else if (node.type === "TestGroup") check(node.expression);
  else if (node.type === "TestUnary") {
    const operand = expandValue(walk, node.operand);
    if (["-v", "-R"].includes(node.operator) && !(operand.known && /^\w+$/.test(operand.text)))
      report(walk, "evaluated", `\`-v\` evaluates ${show([operand])} as a variable's name`);
  } else {
    for (const side of [node.left, node.right]) {
      const value = expandValue(walk, side);
      if (["-eq", "-ne", "-lt", "-le", "-gt", "-ge"].includes(node.operator)) checkEvaluated(walk, value);
    }
  }
}
