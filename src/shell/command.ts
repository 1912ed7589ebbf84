import type { Command, Function as FunctionNode } from "unbash";
import { IS_WINDOWS } from "../core/platform.ts";
import { evaluate, runScript } from "./child-shell.ts";
import { expandWord } from "./expand.ts";
import { noteExport, report } from "./findings.ts";
import { mergeEscapes } from "./loops.ts";
import { parseOptions } from "./options.ts";
import { applyRedirects, mayFail } from "./redirects.ts";
import { folderAt, isFolder, withoutExtension, withWords } from "./simple-command.ts";
import { lookUp, merge, nested, setArguments, setVariables, spend, type Walk } from "./state.ts";
import { stepAfter } from "./trail.ts";
import type { SimpleCommand, Wrapped } from "./types.ts";
import { applyAssignment, assignedValue, declaredWord, trackVariables } from "./variables.ts";
import { anyTimes, walkList, walkNode } from "./walk.ts";
import { isSingle, joined, show, solePart } from "./word.ts";

export function walkCommand(walk: Walk, node: Command): SimpleCommand[] {
  const before = walk.state;
  const writers = expandAndRun(walk, node);
  const mayNotRun = mayFail(node.redirects) || walk.state.functions.has(node.name?.text ?? "");
  if (mayNotRun) walk.state = merge(walk, before, walk.state);
  return writers;
}

function expandAndRun(walk: Walk, node: Command): SimpleCommand[] {
  const words = node.name ? expandWord(walk, node.name) : [];
  for (const arg of node.args)
    if (arg.type === "Word") for (const word of expandWord(walk, arg)) words.push(word);
  const prefixes = node.prefix.filter((prefix) => prefix.type === "Assignment");
  if (words.length === 0) for (const prefix of prefixes) applyAssignment(walk, prefix);
  const { stdin, redirects, mixesOutput } = applyRedirects(walk, node.redirects);
  const outer = walk.state.variables;
  const opensOnly = words.length === 0 && redirects.length > 0;
  if (words.length === 0) return opensOnly ? [bare(walk, redirects)] : [];
  for (const prefix of prefixes) {
    const value = assignedValue(walk, prefix);
    noteExport(walk, prefix.name, value);
    setVariables(walk, (variables) => variables.set(prefix.name, value));
  }
  const env = walk.state.variables;
  if (env !== outer) walk.state = { ...walk.state, variables: outer };
  for (const arg of node.args)
    if (arg.type === "Assignment") words.push(declaredWord(walk, arg, words[0]?.text));
  const { cwd } = walk.state;
  const command = withWords(
    { env, stdin: stdin ?? walk.stdin, redirects, mixesOutput, cwd, wrappers: walk.wrappers },
    // A copy holds no spare room, which counts in a long script.
    words.slice(),
  );
  // A POSIX shell keeps the prefixes of its special builtins.
  if (
    env !== outer &&
    [":", ".", "export", "readonly", "set", "shift", "unset", "eval", "exec", "trap"].includes(
      command.name ?? "",
    )
  )
    walk.state = merge(walk, walk.state, { ...walk.state, variables: env });
  const body = words[0]?.known ? walk.state.functions.get(words[0].text) : undefined;
  if (body === null) report(walk, "hidden", `${show(words)} may or may not call a function`);
  return body ? callFunction(walk, body, command) : run(walk, command, true);
}

/** Stands as the writer for `< file` with no command, which prints the file in a substitution. */
function bare(walk: Walk, redirects: SimpleCommand["redirects"]): SimpleCommand {
  const { variables: env, cwd } = walk.state;
  return withWords({ env, stdin: walk.stdin, redirects, mixesOutput: true, cwd, wrappers: [] }, []);
}

/** Lists the command, or what it wraps. `inShell` is false once another program has been started. */
export function run(walk: Walk, command: SimpleCommand, inShell: boolean): SimpleCommand[] {
  const { isElsewhere } = walk;
  if (isElsewhere) command.cwd = undefined;
  const plain = IS_WINDOWS && !isElsewhere ? withoutExtension(command.words) : command.words;
  if (plain !== command.words) return run(walk, withWords(command, plain), false);
  const wrapped = walk.programs.wrapped(command);
  const words = wrapped ? undefined : walk.options.unwrap?.(command);
  const wrapper = wrapped?.by ?? words;
  walk.asked.commands.push(command);
  if (wrapper) walk.asked.wrappers.set(command, wrapper);
  if (wrapped) return runWrapped(walk, command, wrapped, inShell);
  if (!words?.length) return runItself(walk, command, inShell);
  walk.isElsewhere = true;
  const writers = runWrapped(walk, command, { commands: [{ words }] }, inShell);
  walk.isElsewhere = isElsewhere;
  return writers;
}

function runWrapped(walk: Walk, outer: SimpleCommand, wrapped: Wrapped, inShell: boolean): SimpleCommand[] {
  const { name = outer.name ?? "", commands = [], scripts = [], itself, opens = [], sets = [] } = wrapped;
  if (wrapped.isUnclear)
    report(walk, "hidden", `what ${show(outer.words)} runs cannot be told from its options`);
  if (!itself) walk.found.unwrapped.push(outer);
  for (const assignment of sets) noteExport(walk, ...assignment, outer.wrappers.length + 1);
  for (const redirect of opens) walk.found.redirects.push(redirect);
  const own = itself ? runItself(walk, withWords(outer, itself), inShell) : [];
  const staysInShell = inShell && ["command", "builtin"].includes(outer.words[0]?.text ?? "");
  const writers = [
    ...commands.flatMap((inner) => {
      spend(walk, inner.words.length);
      const command = withWords({ ...outer, ...inner, wrappers: [...outer.wrappers, name] }, inner.words);
      return nested(walk, () => run(walk, command, staysInShell));
    }),
    ...scripts.flatMap((script) => runScript(walk, outer, script)),
  ];
  return own.concat(wrapped.repeats ? anyTimes(writers) : writers);
}

function runItself(walk: Walk, command: SimpleCommand, inShell: boolean): SimpleCommand[] {
  const { name, args } = command;
  if (name === "eval" && inShell) return evaluate(walk, command);
  if (name === "trap" && args.length > 1 && args[0]?.source !== "-")
    runScript(walk, command, { text: joined(args.slice(args[0]?.text === "--" ? 1 : 0).slice(0, 1)) });
  walk.found.commands.push(command);
  const isRemembered = walk.programs.isRemembered(command);
  if (isRemembered || walk.state.trail) command.trail = stepAfter(walk.state.trail);
  if (isRemembered) walk.state = { ...walk.state, trail: command.trail };
  if (inShell && command.words[0]?.text === name) trackBuiltin(walk, command);
  return [command];
}

export function callFunction(walk: Walk, node: FunctionNode, command: SimpleCommand): SimpleCommand[] {
  const { state: before, stdin } = walk;
  const escapes = walk.escapes.length;
  walk.uncalled.delete(node);
  walk.state = { ...before, variables: command.env };
  walk.stdin = command.stdin;
  setArguments(walk, command.args, command.args.every(isSingle));
  walk.calls++;
  const { body } = node;
  const writers = nested(walk, () =>
    body.type === "CompoundList" ? walkList(walk, body) : walkNode(walk, body),
  );
  walk.calls--;
  mergeEscapes(walk, escapes);
  // Which of its variables were local is not tracked, so each may have either value.
  walk.state = merge(walk, before, walk.state);
  walk.stdin = stdin;
  for (const writer of writers) writer.mixesOutput ||= command.mixesOutput;
  return anyTimes(writers);
}

function trackBuiltin(walk: Walk, command: SimpleCommand): void {
  const { name = "", args } = command;
  if (["cd", "pushd", "popd"].includes(name)) changeFolder(walk, command);
  else if (["break", "continue", "return"].includes(name)) walk.escapes.push(walk.state);
  else if (name === "shift") setArguments(walk, [lookUp(walk, "@")], false);
  else if (name === "set") setArguments(walk, [lookUp(walk, "@"), ...args], false);
  else if (name === "exec" && command.stdin !== walk.stdin)
    report(walk, "hidden", "`exec` changes the input of every later command");
  else trackVariables(walk, command);
}

function changeFolder(walk: Walk, command: SimpleCommand): void {
  const { options, operands } = parseOptions(command.args);
  const target = operands[0] ?? (command.name === "cd" ? lookUp(walk, "HOME") : undefined);
  const isUnderstood = options.length === 0 && operands.length < 2 && !command.env.has("CDPATH");
  const path = isUnderstood && target && !/^[-+]/.test(target.text) ? target : undefined;
  const cwd = path && (folderAt(command.cwd, path) ?? walk.programs.newFolder(path));
  if (walk.state.variables.has("PWD")) setVariables(walk, (variables) => variables.delete("PWD"));
  // A folder that the line has just made is there, though not yet on disk.
  walk.state = { ...walk.state, cwd, cwdInDoubt: cwd !== undefined && !solePart(path) && !isFolder(cwd) };
}
