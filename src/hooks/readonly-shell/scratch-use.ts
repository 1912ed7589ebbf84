import { dirname, isAbsolute, resolve } from "node:path";
import { findCheckout } from "../../core/checkout.ts";
import { joinTyped } from "../../core/path-spelling.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { realPath } from "../../core/real-paths.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { patternsOf } from "../../programs/paths/patterns.ts";
import { escapePattern, expand, hasWildcard, pathOfPattern } from "../../programs/paths/wildcards.ts";
import { contentOf } from "../../programs/printing/content.ts";
import { readerFor } from "../../programs/reading/read-only.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { Analysis, SimpleCommand, Stdin, UnknownPart, Word } from "../../shell/types.ts";
import { dropPrefix, literal, show } from "../../shell/word.ts";
import { isInScratchSpace, isScratchFile, TEMPORARY_VARIABLES } from "./scratch.ts";

const TAKES_SCRIPT = /^(-[a-zA-Z]*[fL]|--((from-|env-)?file(name)?|values))(=|$)/;
const NEVER_RUN = "is in the temporary folder, whose files this agent may read but never run or load";

/** The colon of a drive is part of its path. */
const BEFORE_PATH = IS_WINDOWS ? /[=,@\s]|(?<!\b[a-z]):|:(?!\/)/i : /[=:,@\s]/;

const isRoot = (path: string) => path === dirname(path);

/** The command with /dev/null in place of each scratch file. If that only reads, it writes nothing else. */
export function withScratchDiscarded(command: SimpleCommand, project: string): SimpleCommand {
  const words = command.args.map((word) => {
    const option = /^(--output=|of=)?/.exec(word.text)?.[0] ?? "";
    const cwd = word.text[0] === "-" ? undefined : command.cwd;
    const isFile = word.text.includes(".") || word.source.includes("/");
    return isFile && isScratchFile(dropPrefix(word, option.length), project, cwd)
      ? literal(`${option}/dev/null`, word.source)
      : word;
  });
  return withWords(command, [...command.words.slice(0, 1), ...words]);
}

/** Tells which words and commands of one line lead to the temporary folder. An earlier call may have written there. */
export function scratchUse(analysis: Analysis, project: string) {
  let line: CommandLine | undefined;
  let moves: SimpleCommand[] | undefined;
  const exports = analysis.assignments.filter(({ exported }) => exported);
  const patternsFor = (word: Word, user: SimpleCommand) => {
    line ??= { ...analysis, checkout: findCheckout({ cwd: project }, project), pathsSeen: 0 };
    return patternsOf(word, line, user);
  };
  const seen = new Map<Word | SimpleCommand, boolean>();
  const once = (key: Word | SimpleCommand, find: () => boolean) =>
    seen.get(key) ?? (seen.set(key, false).set(key, find()).get(key) as boolean);

  function isPathThere(pattern: string, cwd = project): boolean {
    if (/[^/]{256}|^.{4000}|\0/s.test(pattern)) return false;
    const whole = isAbsolute(pattern) ? pattern : joinTyped(escapePattern(cwd), pattern);
    const paths = [pathOfPattern(whole), ...(hasWildcard(whole) ? expand(whole) : [])];
    return paths.some((path) => isRoot(resolve(path)) || isInScratchSpace(realPath(path), project));
  }

  function partLeads(part: UnknownPart, user: SimpleCommand): boolean {
    if (part.kind === "inherited") return TEMPORARY_VARIABLES.test(part.name);
    if (part.kind === "derived") return part.values.some((value) => wordLeads(value, user));
    if (part.kind === "found") return part.roots.some((root) => wordLeads(root, user));
    if ("writers" in part) return part.writers.some((writer) => !contentOf(writer) || commandLeads(writer));
    return part.kind === "opaque";
  }

  /** A path may follow an option's letter, or any of `=`, `:`, `,` and `@`. */
  function wordLeads(word: Word, user: SimpleCommand): boolean {
    const paths = (text: string) =>
      [text, ...text.split(BEFORE_PATH), text.replace(/^-\w+/, "")].filter(
        (path) => /[/]|^\.\./.test(path) && (path !== "/" || text === "/"),
      );
    return once(
      word,
      () =>
        word.pieces.some((piece) => typeof piece !== "string" && partLeads(piece, user)) ||
        patternsFor(word, user).some((text) => paths(text).some((path) => isPathThere(path, user.cwd))),
    );
  }

  function inputLeads(stdin: Stdin, user: SimpleCommand): boolean {
    if (stdin.kind === "shared") return inputLeads(stdin.whole, user);
    return stdin.kind === "pipe"
      ? stdin.writers.some(commandLeads)
      : stdin.kind === "file" && wordLeads(stdin.path, user);
  }

  function runsThere({ cwd }: SimpleCommand): boolean {
    if (cwd) return isInScratchSpace(realPath(cwd), project);
    moves ??= [...analysis.commands, ...analysis.unwrapped].filter(({ name }) =>
      /^(cd|pushd|env)$/.test(name ?? ""),
    );
    return moves.some((move) => move.args.some((word) => wordLeads(word, move)));
  }

  const commandLeads = (command: SimpleCommand): boolean =>
    once(
      command,
      () =>
        runsThere(command) ||
        inputLeads(command.stdin, command) ||
        command.args.some((word) => wordLeads(word, command)),
    );

  return {
    /** A reader may take a scratch file as data, but not as its script or settings. */
    whyReaderLoads(command: SimpleCommand): string | undefined {
      const { name = "", args } = command;
      if (!readerFor(name)?.verbs && !["jq", "yq", "helm"].includes(name)) return undefined;
      const isLoaded = (at: number) =>
        TAKES_SCRIPT.test(args[at]?.text ?? "") || TAKES_SCRIPT.test(args[at - 1]?.text ?? "");
      const loaded =
        name !== "git" && name !== "gh" && args.find((word, at) => isLoaded(at) && wordLeads(word, command));
      return loaded ? `${show([loaded])} ${NEVER_RUN}` : undefined;
    },

    /** An allowed command runs code, so it may name the folder only where `isAllowed` insists on it: for its output. */
    whyAllowedLoads(
      command: SimpleCommand,
      isAllowed: (changed: SimpleCommand) => boolean,
    ): string | undefined {
      if (runsThere(command)) return `the folder that it runs in ${NEVER_RUN}`;
      if (inputLeads(command.stdin, command)) return `its input ${NEVER_RUN}`;
      const variable = exports.find(
        ({ name, value }) =>
          !TEMPORARY_VARIABLES.test(name) && value.text !== "" && wordLeads(value, command),
      );
      if (variable) return `what ${show(variable.name)} names ${NEVER_RUN}`;
      const loaded = command.words.find((word, at) => {
        if (at === 0 || !wordLeads(word, command)) return false;
        const moved = literal(`${/^-[^/.]*|^\w+:/.exec(word.text)?.[0] ?? ""}./file`);
        return isAllowed(withWords(command, command.words.with(at, moved)));
      });
      return loaded && `${show([loaded])} ${NEVER_RUN}`;
    },
  };
}
