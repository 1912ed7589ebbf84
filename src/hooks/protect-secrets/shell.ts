import { concatMap } from "../../core/concat-map.ts";
import { joinTyped } from "../../core/path-spelling.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { entryAt, kindAt, realPath } from "../../core/real-paths.ts";
import { remembered } from "../../core/remembered.ts";
import { analyzeElsewhere } from "../../programs/analyze.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { openedInCode } from "../../programs/inline-code.ts";
import { fileArguments } from "../../programs/paths/opens.ts";
import { patternsOfAll } from "../../programs/paths/patterns.ts";
import { textOf } from "../../programs/paths/search.ts";
import { readSearch } from "../../programs/paths/search-command.ts";
import { targetsOf, targetsOfPatterns } from "../../programs/paths/targets.ts";
import { standIn } from "../../programs/paths/wildcards.ts";
import { bareName, optionsOf, programOf } from "../../programs/registry.ts";
import { hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import { namesIn, onlySeeksNames } from "./name-search.ts";
import { listsOnlyNames, takersIn } from "./output.ts";
import { secretShownBy } from "./search.ts";
import { leadsToSecret, type SecretTest, TEMPLATE } from "./secret-files.ts";
import { ENV_FILE, onlyLoads } from "./variables.ts";

const EVERY_LINE = {
  patterns: [undefined],
  recurses: false,
  ignoresCase: false,
  include: [],
  exclude: [],
  skipsHidden: false,
  skipsIgnored: false,
};

/** The colon of a drive starts no name. */
const PREFIXED = IS_WINDOWS ? /^[^\s]*(?:[=@<]|(?<!\b[a-z]):|:(?!\/))(.+)$/i : /^[^\s]*[=@:<](.+)$/;

/** A file's name may follow a prefix, as in `if=.env`, `HEAD:.env` and `field=@.env`. */
function withoutPrefixes(pattern: string): string[] {
  if (/^https?:/.test(pattern)) return [];
  const tail = PREFIXED.exec(pattern)?.[1];
  return tail ? [pattern, tail] : [pattern];
}

/** Starting a `.env` from its template shows nothing and loses nothing. */
function copiesTemplate(command: SimpleCommand, paths: string[]): boolean {
  const [source = "", copy = "", more] = paths;
  if (bareName(command) !== "cp" || more || !TEMPLATE.test(source) || copy.includes("*")) return false;
  // Of `-n` and `-f`, the last counts.
  const options = command.args.filter(({ text }) => text[0] === "-").map(({ text }) => text);
  return !entryAt(copy) || /^(-v?nv?|--no-clobber|--update=none)$/.test(`${options}`);
}

const exists = (path: string) => kindAt(path) !== "missing";

/** Whether all that the command tells of this file is which variables it sets. */
function showsOnlyNames(command: SimpleCommand | undefined, path: string, line: CommandLine): boolean {
  if (!command || !ENV_FILE.test(realPath(path))) return false;
  const text = textOf(realPath(path));
  return onlySeeksNames(command, namesIn(text)) || listsOnlyNames(command, takersIn(line), text);
}

function secretOpenedBy(command: SimpleCommand, line: CommandLine, isSecret: SecretTest): string | undefined {
  const { opens, searches, prints } = programOf(command) ?? {};
  const place = { cwd: command.cwd, command };
  const words = (opens ?? fileArguments)(command);
  const inCode = targetsOfPatterns(openedInCode(command), line, place);
  if (words.length + inCode.length === 0) return undefined;
  const targetsIn = (some: Word[]) => {
    const patterns = new Set(concatMap(patternsOfAll(some, line, command), withoutPrefixes));
    return targetsOfPatterns([...patterns].filter(Boolean), line, place);
  };
  const targets = targetsIn(words.filter(({ text, known }) => !known || !/^-[\w-]*$/.test(text)));
  const paths = targets.map(({ path }) => path);
  if (copiesTemplate(command, paths)) return undefined;
  // What a search only passes over is judged by whether it would print any of it.
  const opened = targets.filter(({ isMatch, path }) => !(isMatch && searches) && (opens || exists(path)));
  const named = opened
    .concat(inCode)
    .find(({ path }) => leadsToSecret(path, isSecret) && !showsOnlyNames(command, path, line));
  if (named) return named.path;

  if (!searches && !prints?.files) return undefined;
  const real = (some: string[]) => some.filter(exists).map(realPath);
  // All that `find` lists, unlike a shell's `*`, takes in hidden files and subfolders.
  const listings = words.filter(({ known, glob }) => !known && !glob);
  const listedWhole = listings[0]
    ? targetsIn(listings).flatMap(({ path }) => /^(.*)\/\*$/s.exec(path)?.[1] ?? [])
    : [];
  // A file that is named has been judged by now.
  const starts = real(
    targets.filter(({ isMatch, path }) => isMatch || kindAt(path) !== "file").map(({ path }) => path),
  );
  if (starts.length + listedWhole.length === 0) return undefined;
  const { search, printsLines } = searches ? readSearch(command) : { search: EVERY_LINE, printsLines: true };
  return (
    secretShownBy({ ...search, starts }, isSecret, printsLines) ??
    secretShownBy({ ...search, starts: real(listedWhole), recurses: true }, isSecret, printsLines)
  );
}

const ownersIn = remembered(
  ({ commands }: CommandLine) =>
    // Behind a wrapper, several commands have one redirect, and the first counts.
    new Map(
      commands.toReversed().flatMap((command) => command.redirects.map((redirect) => [redirect, command])),
    ),
);

/** `git grep --no-index` and `diff -r` go through folders as the search that is given here does. */
function asSearch(command: SimpleCommand): SimpleCommand | undefined {
  const name = bareName(command);
  const search = (texts: string[], args: Word[]) =>
    withWords(command, [...texts.map((text) => literal(text)), ...args]);
  if (name === "diff") {
    const parsed = parseOptions(command.args, { valued: ["-x", "--exclude", "-U"] });
    const skipped = optionValues(parsed, ["-x", "--exclude"]).map(
      ({ text, glob }) => `--exclude=${glob ?? text}`,
    );
    const showsTree = hasOption(parsed, ["-r", "--recursive"]) && !hasOption(parsed, ["-q", "--brief"]);
    return showsTree ? search(["grep", "-r", ...skipped, "^"], parsed.operands) : undefined;
  }
  const [verb, ...args] = name === "git" ? optionsOf(command).operands : [];
  const leavesIndex = args.some(({ text }) => /^--no-(index|exclude-standard)$/.test(text));
  return verb?.text === "grep" && leavesIndex ? search(["grep", "-r"], args) : undefined;
}

/** The first secret that the line opens, and the env files that it only loads. */
export function secretInLine(
  line: CommandLine,
  isSecret: SecretTest,
): { secret?: string; sourced: string[] } {
  const sourced: string[] = [];
  const isLoadedBy = (command: SimpleCommand | undefined, path: string) =>
    command && onlyLoads(command, path, takersIn(line)) && sourced.push(path);
  for (const redirect of line.redirects) {
    const { path, cwd, mode } = redirect;
    const opened = targetsOf(path, line, { cwd }).find((target) => leadsToSecret(target.path, isSecret));
    const reader = opened && mode === "read" ? ownersIn(line).get(redirect) : undefined;
    if (opened && !showsOnlyNames(reader, opened.path, line) && !isLoadedBy(reader, opened.path))
      return { secret: opened.path, sourced };
  }
  for (const command of line.commands) {
    const secret =
      secretOpenedBy(asSearch(command) ?? command, line, isSecret) ??
      secretOpenedElsewhere(command, line, isSecret);
    if (secret && !isLoadedBy(command, secret)) return { secret, sourced };
  }
  return { sourced };
}

/** Over `ssh` or in a container, a file is known only by its name. */
function secretOpenedElsewhere(command: SimpleCommand, line: CommandLine, isSecret: SecretTest) {
  return analyzeElsewhere(command)
    ?.commands.filter((each) => programOf(each)?.prints?.files || programOf(each)?.searches)
    .flatMap((each) => patternsOfAll(programOf(each)?.opens?.(each) ?? [], line, each))
    .map((pattern) => joinTyped(line.checkout.cwd, standIn(pattern)))
    .find((path) => leadsToSecret(path, isSecret));
}
