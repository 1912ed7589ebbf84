import { hasOption, optionValues, type ParsedOptions } from "../../shell/options.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import { optionsOf, programOf } from "../registry.ts";
import type { Search } from "./search.ts";

/** In a basic expression these characters are special only after a backslash. */
const fromBasic = (pattern: string) =>
  pattern.replace(
    /\\([(){}|+?])|\\[<>]|\\.|[(){}|+?]/g,
    (token, special) => special ?? (/^\\[<>]/.test(token) ? "\\b" : token.length > 1 ? token : `\\${token}`),
  );

const PATTERN_OPTIONS = ["-e", "--regexp", "-f", "--file"];

const pathsIn = (parsed: ParsedOptions) => parsed.operands.slice(hasOption(parsed, PATTERN_OPTIONS) ? 0 : 1);

function searchesFolders(command: SimpleCommand, parsed: ParsedOptions): boolean {
  return programOf(command)?.searches === "ripgrep"
    ? pathsIn(parsed).length > 0 || command.stdin.kind === "none"
    : hasOption(parsed, ["-r", "-R", "--recursive", "--dereference-recursive", "-d"]);
}

/** The files and folders that a grep or ripgrep reads. */
export function searchedFiles(command: SimpleCommand, parsed = optionsOf(command)): Word[] {
  if (hasOption(parsed, ["--files"])) return [];
  const paths = pathsIn(parsed);
  const searched = paths.length > 0 || !searchesFolders(command, parsed) ? paths : [literal(".")];
  return searched.concat(optionValues(parsed, ["-f", "--file"]));
}

/** The files that a grep or ripgrep is given, the search it makes, and whether it prints the lines it finds. */
export function readSearch(command: SimpleCommand): {
  files: Word[];
  search: Omit<Search, "starts">;
  printsLines: boolean;
} {
  const { searches } = programOf(command) ?? {};
  const isGrep = searches !== "ripgrep";
  const parsed = optionsOf(command);
  const has = (names: string[]) => hasOption(parsed, names);
  const texts = (names: string[]) => optionValues(parsed, names).map(({ text, glob }) => glob ?? text);

  const given = has(PATTERN_OPTIONS);
  // biome-ignore format: a table
  const printsLines =
    !has([
      "-l", "-c", "-q", "--files", "--files-with-matches", "--files-without-match", "--count", "--quiet",
    ]) && !(isGrep && has(["-L"]));

  const isBasic = searches === "basic" && !has(["-E", "-P", "--extended-regexp", "--perl-regexp"]);
  const isFixed = searches === "fixed" || has(["-F", "--fixed-strings"]);
  const asRegExp = ({ text, known }: Word) => {
    if (!known) return undefined;
    return isFixed ? text.replace(/\W/g, "\\$&") : isBasic ? fromBasic(text) : text;
  };
  const patterns = (given ? optionValues(parsed, ["-e", "--regexp"]) : parsed.operands.slice(0, 1)).map(
    asRegExp,
  );
  const globs = texts(["-g", "--glob", "--iglob"]);
  const include = [
    ...texts(["--include"]),
    ...globs.filter((glob) => glob[0] !== "!"),
    ...texts(["-t", "--type"]).map((type) => `*.${type}`),
  ];
  const unrestricted = command.args.flatMap(
    ({ text }) => (/^-\w+$/.test(text) && text.match(/u/g)) || [],
  ).length;
  // A glob that names a file brings it back even if it is hidden or ignored.
  const filters = !isGrep && globs.every((glob) => glob[0] === "!");
  return {
    files: searchedFiles(command, parsed),
    printsLines,
    search: {
      recurses: searchesFolders(command, parsed),
      patterns: has(["-v", "--invert-match", "-f", "--file", "--passthru"]) ? [undefined] : patterns,
      ignoresCase: has(["-i", "-S", "--ignore-case", "--smart-case"]),
      include,
      exclude: [
        ...texts(["--exclude", "--exclude-dir"]),
        ...globs.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1)),
      ],
      skipsHidden: filters && unrestricted < 2 && !has(["--hidden", "-."]),
      skipsIgnored: filters && unrestricted < 1 && !has(["--no-ignore", "--no-ignore-vcs"]),
    },
  };
}
