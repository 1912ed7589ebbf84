import { basename, dirname, extname, isAbsolute, resolve } from "node:path";
import { lineAt, type Place } from "../../core/fault.ts";
import { type RepoFile, readRepoFile } from "../read-file.ts";
import { isChecker } from "./checkers.ts";
import type { Language, Step } from "./facts.ts";
import { type CodePiece, readCode } from "./hook-code.ts";
import { languageOf, launchOf } from "./launch.ts";
import { isGenerated, shebangOf } from "./script-text.ts";
import type { ShellCommand } from "./shell/context.ts";
import { Simulation } from "./simulate.ts";
import type { Handed } from "./sources.ts";
import { literal, possible, sketchOf, unknown, type Value } from "./values.ts";

/** The variables that are known before a hook runs. `ROOT` stands for `git rev-parse --show-toplevel`. */
export type Places = Partial<Record<"CLAUDE_PROJECT_DIR" | "CLAUDE_PLUGIN_ROOT" | "HOME" | "ROOT", string>>;

/** How a program is started, and where its streams and exit status lead. */
export interface Start extends Pick<ShellCommand, "stdout" | "stdin" | "status"> {
  hasArguments: boolean;
  /** The program that runs it. Undefined for a file that is run directly. */
  interpreter?: string;
  /** Its code comes on stdin, as a here-document. */
  isFed?: boolean;
  /** Its caller captures its output or tests its status, so neither is the hook's answer. */
  isHelper?: boolean;
}

export interface RunningProgram extends CodePiece, Start {}

/** A script file that a hook runs. */
export interface Script extends RepoFile, Start {
  /** Absolute. */
  path: string;
  /** A shell runs it. */
  isShell: boolean;
  /** The word that names it. */
  written: string;
  /** Where that word is. */
  usedAt: Place;
  /** It is named in the hook's command, not by another script. */
  isEntry: boolean;
  /** It is looked for in the session's working directory. */
  isRelative: boolean;
  /** The caller tests that it exists. */
  isOptional: boolean;
}

/** All the code that a handler runs. */
export interface HookCode {
  programs: RunningProgram[];
  scripts: Script[];
  /** In the exec form: which word is code for an interpreter, and whether the command runs tests or a linter. */
  exec?: { code?: number; isCheck: boolean };
  /** The scripts whose path is only known at run time, as they are written. */
  unfollowed: (Place & { written: string })[];
}

export interface FollowContext {
  places: Places;
  /** Where relative paths start. */
  projectDir: string;
  /** No file outside this folder is opened. */
  root?: string;
  /** Scripts that were read before, since many hooks may share one. */
  cache: Map<string, { file: RepoFile; program?: CodePiece }>;
}

/** A command line, with each word as it is written and, if that can be known, as it is passed on. */
interface Invocation extends Start {
  words: { written: string; text: string; code?: string; value?: string; term: Value; at: number }[];
  env?: Handed["env"];
  fed?: ShellCommand["fed"];
  /** Where an earlier `cd` led. Null if that cannot be known. */
  cwd?: string | null;
}

const MAX_PROGRAMS = 20;
const BY_EXTENSION: [RegExp, Language][] = [
  [/^\.(sh|bash)$/, "shell"],
  [/^\.py$/, "python"],
  [/^\.[cm]?js$/, "javascript"],
  [/^\.[cm]?ts$/, "typescript"],
];
/** Most of a script's commands, passed over for speed. */
const STARTS_NOTHING = new Set([
  "echo",
  "printf",
  "[",
  "test",
  "exit",
  "return",
  "local",
  "grep",
  "jq",
  "cat",
]);
const BY_CLIENT: Start = {
  stdout: "stdout",
  stdin: "hook",
  status: "kept",
  hasArguments: false,
  interpreter: "sh",
};

const envOf = ({ places }: FollowContext) => ({ ...places, PWD: "." });

export function readScript(
  path: string,
  interpreter: string | undefined,
  context: FollowContext,
  handed?: Handed,
) {
  const { cache, root } = context;
  const isShared = !handed?.env?.size && (handed?.args ?? []).every(({ kind }) => kind === "literal");
  const key = JSON.stringify([path, handed?.args?.map((arg) => sketchOf(arg))]);
  let known = isShared ? cache.get(key) : undefined;
  if (!known) {
    const file = readRepoFile(path, root);
    const runner = interpreter ?? shebangOf(file.text);
    const byName = BY_EXTENSION.find(([ending]) => ending.test(extname(path)))?.[1];
    const byRunner = runner ? languageOf(runner) : byName;
    const language =
      byRunner === "javascript" && (byName === "typescript" || (!byName && !runner?.startsWith("node")))
        ? "typescript"
        : byRunner;
    const isReadable = language && file.state === "text" && !isGenerated(file.text);
    const around = {
      path,
      env: envOf(context),
      handed,
      place: (at: number) => ({ path, line: lineAt(file.text, at) }),
      read(other: string) {
        const { state, text } = readRepoFile(other, root);
        return state === "text" ? text.replaceAll("\r\n", "\n") : undefined;
      },
    };
    known = { file, program: isReadable ? readCode(file.text, language, around) : undefined };
    if (isShared) cache.set(key, known);
  }
  return known;
}

/** The text of a word. Of the values that a variable may have, the first that was given is taken: later ones are fallbacks. */
function textOf(value: Value, run: Simulation): string | undefined {
  const known = run.value(value);
  if (known !== undefined) return typeof known === "string" ? known : undefined;
  if (value.kind === "either")
    return possible(value)
      .map((option) => textOf(option, run))
      .findLast(Boolean);
  if (value.kind !== "operation" || !/^(concat|or|dirname)$/.test(value.operator)) return undefined;
  const parts = value.args.map((part) => textOf(part, run));
  if (value.operator === "or") return parts[0];
  if (parts.includes(undefined)) return undefined;
  return value.operator === "concat" ? parts.join("") : dirname(parts.join(""));
}

function invocations(program: RunningProgram, context: FollowContext): (Invocation & { step: Step })[] {
  const { shell } = program;
  if (!shell) return [];
  const run = new Simulation({ env: envOf(context) });
  const mayStart = ({ argv, words }: ShellCommand) => argv[0] && !STARTS_NOTHING.has(words[0]?.value ?? "");
  let cwd: string | null | undefined;
  return shell.commands.filter(mayStart).map((command) => {
    const words = command.argv.map((value, index) => ({
      written: command.words[index]?.text ?? "",
      text: command.words[index]?.value ?? "",
      code: sketchOf(value, "_"),
      value: textOf(value, run),
      term: value,
      at: command.words[index]?.pos ?? 0,
    }));
    if (/^(cd|pushd)$/.test(words[0]?.text ?? "")) {
      const folder = words[1]?.value;
      const isKnown = folder !== undefined && (isAbsolute(folder) || cwd === undefined);
      cwd = isKnown ? folder : null;
    }
    const { stdin, stdout, status, fed, env } = command;
    const inherited = { stdout: program.stdout, status: program.status };
    return {
      step: command,
      words,
      fed,
      cwd,
      env,
      stdin: program.stdin === "other" ? "other" : stdin,
      stdout: stdout === "stdout" ? inherited.stdout : stdout,
      status: status === "kept" ? inherited.status : status,
      hasArguments: false,
      isHelper: program.isHelper || command.isTested,
    };
  });
}

/** Reads a handler's command, the code in it and the scripts that it runs. Nothing is executed. */
export function followCommand(
  command: string,
  args: string[] | undefined,
  place: Place,
  context: FollowContext,
) {
  const found: HookCode = { programs: [], scripts: [], unfollowed: [] };

  function run(program: CodePiece, start: Start, isEntry: boolean): void {
    if (found.programs.length >= MAX_PROGRAMS) return;
    const running = { ...program, ...start };
    found.programs.push(running);
    // A script that is handed the hook's own stdin, and reads it, leaves nothing for what follows.
    const drains: Step[] = [];
    for (const invocation of invocations(running, context)) {
      const { step, stdin } = invocation;
      const [before, scripts] = [found.programs.length, found.scripts.length];
      const isSpent = stdin === "hook" && drains.some(({ block }) => block === step.block);
      invoke(isSpent ? { ...invocation, stdin: "spent" } : invocation, program, isEntry);
      const child = found.scripts.length > scripts ? found.programs[before] : undefined;
      if (child?.stdin === "hook" && !child.hasArguments && child.stdinReads[0]?.path.kind === "top")
        drains.push(step);
    }
    if (drains.length > 0 && program.stdinReads.length > 0)
      running.stdinReads = [...drains, ...program.stdinReads].sort((a, b) => a.order - b.order);
  }

  function invoke(
    invocation: Invocation,
    caller: Pick<CodePiece, "place" | "words" | "included">,
    isEntry: boolean,
  ): void {
    const { words, fed, cwd, stdin, stdout, status } = invocation;
    // The value of `<(cat <<EOF)` is the text in that file.
    const isText = ({ written }: { written: string }) => written.startsWith("<(");
    const launch = launchOf(words.map((word) => (isText(word) ? "-" : (word.value ?? word.text))));
    if (words[launch.program + 1]?.value && words.slice(launch.program + 1, launch.program + 2).some(isText))
      launch.code = launch.program + 1;
    const interpreter =
      launch.script === launch.program
        ? undefined
        : basename(words[launch.program]?.value ?? words[launch.program]?.text ?? "");
    const dash = words.findIndex(({ text }) => text === "-");
    const given = words.slice(1 + (launch.script ?? launch.code ?? (dash > 0 ? dash : words.length)));
    const hasArguments = given.length > 0;
    const isAddedTo = words
      .slice(0, launch.program)
      .some(({ text }) => /\b(xargs|find|parallel)$/.test(text));
    const handed = {
      args: isAddedTo ? undefined : given.map(({ term }) => term),
      env: invocation.env,
      isInline: launch.code !== undefined,
    };
    const start = { stdin, stdout, status, interpreter, hasArguments, isHelper: invocation.isHelper };
    const word = words[launch.script ?? -1];
    if (!word) {
      const inline = words[launch.code ?? -1] ?? (dash > 0 || words.length === 1 ? fed : undefined);
      const language = languageOf(interpreter ?? "");
      if (!inline || !language) return;
      // The outer shell has put its own values into code for another language.
      const code =
        language !== "shell" && inline !== fed
          ? (words[launch.code ?? -1]?.code ?? inline.text)
          : inline.text;
      // After `sh -c`, the first argument is `$0`.
      if (language === "shell" && handed.isInline) handed.args = handed.args?.slice(1);
      const around = { env: envOf(context), handed, place: (at: number) => caller.place(inline.at + at) };
      run(readCode(code, language, around), { ...start, isFed: inline === fed }, isEntry);
      return;
    }
    // A Windows path means nothing on another system.
    if (/^["']?[a-z]:[\\/]/i.test(word.written) && !isAbsolute(word.value ?? "")) return;
    const isRelative = !isAbsolute(word.value ?? "");
    const isScript = interpreter || /\.(sh|py|[cm]?[jt]s)$/.test(word.text);
    if (word.value === undefined && isScript)
      found.unfollowed.push({ ...caller.place(word.at), written: word.written });
    if (word.value === undefined || (isRelative && cwd === null) || found.scripts.length >= MAX_PROGRAMS)
      return;
    const path = resolve(context.projectDir, cwd ?? "", word.value);
    if (found.scripts.some((script) => script.path === path)) return;
    const { file, program } = readScript(path, interpreter, context, handed);
    found.scripts.push({
      ...file,
      ...start,
      path,
      isShell: languageOf(interpreter ?? shebangOf(file.text) ?? "sh") === "shell",
      written: word.written,
      usedAt: caller.place(word.at),
      isEntry,
      isRelative: isRelative && !isAbsolute(cwd ?? ""),
      isOptional: /(\[|\btest) +(! +)?-[fxer] /.test(caller.words),
    });
    if (program && !caller.included.includes(path)) run(program, start, false);
  }

  if (!args) run(readCode(command, "shell", { env: envOf(context), place: () => place }), BY_CLIENT, true);
  else {
    const argv = [command, ...args];
    found.exec = { code: launchOf(argv).code, isCheck: isChecker(argv.map((word) => literal(word))) };
    const words = argv.map((text) => {
      const value = text.replace(
        /\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\}/g,
        (all, name: keyof Places) => context.places[name] ?? all,
      );
      return {
        written: text,
        text,
        value: /^["'~]|\$/.test(value) ? undefined : value,
        term: value.includes("$") ? unknown() : literal(value),
        at: 0,
      };
    });
    invoke({ ...BY_CLIENT, words }, { place: () => place, words: "", included: [] }, true);
  }
  return found;
}
