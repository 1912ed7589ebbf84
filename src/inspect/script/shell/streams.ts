import type { Redirection } from "unbash";
import { encloses, isStdinDevice } from "../facts.ts";

import { defaultOf, FILE_TEXT, holdsInput, literal, stringOf, unknown, type Value } from "../values.ts";
import type { Context, Output, Plumbing, Shell } from "./context.ts";
import { joined, partValue, wordValue } from "./words.ts";

const DESCRIPTORS = new Map([
  ["/dev/stdout", "1"],
  ["/dev/stderr", "2"],
]);

const leadsTo = (shell: Shell, output: Output) => (output === "inherited" ? shell.stdout : output);

export function redirected(shell: Shell, redirects: readonly Redirection[], context: Context): Context {
  if (redirects.length === 0) return context;
  const { trace } = shell;
  let { input, output, descriptors } = context;
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      const { parts, text, pos } = redirect.body;
      input = parts ? joined(parts.map((part) => partValue(shell, part, context))) : literal(text, pos);
      continue;
    }
    const target = wordValue(shell, redirect.target, context);
    const name = stringOf(target) ?? "";
    const descriptor = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : undefined;
    const isProcess = redirect.target?.parts?.[0]?.type === "ProcessSubstitution";
    if (redirect.type === "HereString" || (isProcess && redirect.operator === "<")) input = target;
    else if (redirect.operator.startsWith("<")) {
      const isStdin = name === "0" || isStdinDevice(stringOf(defaultOf(target)));
      if (!isStdin) [input, trace.facts.files.reads] = [trace.contentOf(target) ?? unknown(FILE_TEXT), true];
      else if (!input) trace.opensDevice(target, redirect.pos);
    } else {
      const through = isProcess ? redirect.target?.text : undefined;
      const passedTo =
        through && (through.includes(">&2") ? "2" : /^>\( *(tee|cat)\b[^>]*$/.test(through) ? "1" : "");
      const from = passedTo ?? DESCRIPTORS.get(name) ?? /^(?:\/dev\/fd\/)?(\d)$/.exec(name)?.[1] ?? "";
      const to =
        from === "1"
          ? leadsTo(shell, output)
          : (descriptors?.[from] ?? shell.descriptors[from] ?? "elsewhere");
      if (descriptor !== undefined && descriptor !== 1) descriptors = { ...descriptors, [descriptor]: to };
      else {
        output =
          !from && !isProcess && redirect.operator === ">" && !name.startsWith("/dev/")
            ? trace.overwrite(target)
            : to;
        if (from === "2") trace.opensDevice(target, redirect.pos);
        if (!from && !name.startsWith("/dev/")) trace.writesTo(target);
      }
    }
  }
  return { ...context, input, output, descriptors };
}

export function readInput({ trace, sources }: Shell, { input }: Context, at: number): Value {
  return (
    input ??
    trace.readStdin(at, { isDiscarded: /^cat *> *\/dev\/null/.test(sources.text.slice(at, at + 20)) })
  );
}

export function plumbingOf(shell: Shell, { input, output, status, isTested }: Context): Plumbing {
  const stream = leadsTo(shell, output);
  const stdout = Array.isArray(stream) ? "elsewhere" : stream;
  const { facts, path } = shell.trace;
  const own = facts.stdinReads.some((read) => encloses(read.path, path)) ? "spent" : "hook";
  return { stdin: !input ? own : holdsInput(input) ? "copy" : "other", stdout, status, isTested };
}

/** Whether what a command says on both its streams comes out on the hook's stdout. */
export const mergesOnStdout = (shell: Shell, context: Context) =>
  (context.descriptors?.[2] ?? shell.descriptors[2]) === "stdout";

export function emit(shell: Shell, value: Value, at: number, context: Context): void {
  const stream = leadsTo(shell, context.output);
  if (Array.isArray(stream)) stream.push({ value, path: shell.trace.path });
  else if (stream !== "elsewhere") shell.trace.print(stream, value, at);
}
