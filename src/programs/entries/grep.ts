import { basename } from "node:path";
import { pathFrom } from "../../core/paths.ts";
import { hasOnly, hasOption, type ParsedOptions, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import type { CommandLine } from "../command-line.ts";
import { asks, fits, many, OPERAND, oneOf, REST, textsOf } from "../forms.ts";
import { configAmong, configUnder, NAMES_HIDDEN, pipedConfig } from "../paths/listings.ts";
import { none } from "../paths/opens.ts";
import { pathsUnder, patternsOfAll, pipedPaths } from "../paths/patterns.ts";
import { findsLineIn, isAmong, textOf } from "../paths/search.ts";
import { readSearch, searchedFiles } from "../paths/search-command.ts";
import { SOME_FILE } from "../paths/wildcards.ts";
import type { Content, Field } from "../printing/content.ts";
import { safeNamesWith } from "../printing/safe-names.ts";
import type { Program } from "../program.ts";
import { ANY } from "../reading/common-rules.ts";
import { optionsOf } from "../registry.ts";

// biome-ignore format: a table
const SHARED = [
  "-e", "-f", "-m", "-A", "-B", "-C", "--regexp", "--file", "--max-count", "--context", "--after-context",
  "--before-context",
];
const GREP = [...SHARED, "-d", "--include", "--exclude", "--exclude-dir"];
// biome-ignore format: a table
const RIPGREP = [
  ...SHARED, "-g", "-t", "-T", "-r", "-j", "-M", "--glob", "--iglob", "--type", "--type-not", "--replace",
  "--max-depth", "--sort",
];

const FILTERS = ["-e", "-v", "-E", "-F", "-P", "-i", "-w", "-x", "-m", "-z"];
// biome-ignore format: a table
const LISTING = [
  ...FILTERS, "-l", "-L", "-r", "-R", "-I", "-Z", "-0", "-n", "-s", "-g", "-t", "-T", "-u", "-U", "-S",
  "--files", "--null", "--hidden", "--glob", "--type", "--include", "--exclude", "--exclude-dir",
  "--files-with-matches", "--files-without-match",
];

export function searchPrograms(): Program[] {
  const search = { opens: (command: SimpleCommand) => searchedFiles(command), prints: { config } };
  const grep = { ...search, options: { valued: GREP }, searches: "extended" } as const;
  const ripgrep = { ...search, options: { valued: RIPGREP }, searches: "ripgrep" } as const;
  const prints = {
    content,
    column,
    keepsLines,
    safeNames: safeNamesWith([oneOf(/^-r?lr?$/, "--files"), many(OPERAND)]),
    config,
  };
  // biome-ignore format: a table
  return [
    {
      ...grep,
      names: ["grep"],
      aliases: ["ggrep"],
      searches: "basic",
      reads: ANY,
      changes: none,
      prints: {
        ...prints,
        paths: (command, line) => matchingPaths(command, line) ?? pickedPaths(command, line),
      },
    },
    { ...grep, names: ["egrep", "zgrep"], reads: ANY },
    { ...grep, names: ["fgrep"], searches: "fixed", reads: ANY },
    { ...grep, names: ["ugrep"] },
    {
      ...ripgrep,
      names: ["rg"],
      reads: {
        valued: [
          "-e", "-f", "-g", "-t", "-T", "-m", "-A", "-B", "-C", "-E", "-M", "-j", "-r", "-d", "--regexp",
          "--file", "--glob", "--iglob", "--type", "--type-not", "--type-add", "--max-count", "--max-depth",
          "--replace", "--context", "--after-context", "--before-context", "--sort", "--color", "--colors",
          "--encoding", "--max-columns", "--ignore-file", "--pre-glob", "--context-separator",
          "--path-separator", "--field-match-separator", "--field-context-separator",
        ],
        flags: ["--"],
        refused: ["--pre", "--hostname-bin"],
      },
      about: asks(),
      changes: none,
      prints: { ...prints, paths: matchingPaths },
    },
    { ...ripgrep, names: ["ag"], reads: { refused: ["--pager"] } },
    { ...ripgrep, names: ["ack"], reads: { refused: ["--pager", "--output", "--ackrc"] } },
  ];
}

function content(command: SimpleCommand): Content | false {
  const counting = parseOptions(command.args, { valued: ["-e", "-d", "-f", "-m", "-A", "-B", "-C"] });
  if (hasOption(counting, ["-c", "--count"]))
    return (
      counting.operands.length <= 2 &&
      !hasOption(counting, ["-r", "-R", "-H", "-l", "-L", "--label"]) &&
      "numbers"
    );
  const parsed = optionsOf(command);
  // To ripgrep, these replace what was found and choose an encoding.
  if (command.name === "rg" && hasOption(parsed, ["-r", "-E"])) return false;
  if (hasOption(parsed, ["-l", "--files", "--files-with-matches", "--files-without-match"]))
    return hasOnly(parsed, LISTING) && "names";
  // `grep -o '^[A-Z_]*'` can print only letters, digits and underscores.
  const isWordOnly = /^(?:[\w^$*+]|\\[wb+]|\[(?:A-Z|a-z|0-9|_)+\])+$/;
  const printsWords =
    command.name !== "rg" &&
    hasOption(parsed, ["-o"]) &&
    hasOnly(parsed, ["-o", "-h", "-E", "-r", "-w", "-i"]);
  return printsWords && fits(textsOf(parsed.operands), [isWordOnly, REST]) && "names";
}

/** `grep -n text file` prints a number before the colon. */
function column(command: SimpleCommand, { number, separator }: Field): Content | false {
  const parsed = optionsOf(command);
  const isNumbered =
    hasOption(parsed, ["-n"]) && hasOnly(parsed, ["-n", "-m", "-e", "-E", "-F", "-P", "-i", "-w"]);
  return number === "1" && separator === "colon" && isNumbered && fileCount(parsed) <= 1 && "numbers";
}

function keepsLines(command: SimpleCommand): boolean {
  const parsed = optionsOf(command);
  return hasOnly(parsed, FILTERS) && fileCount(parsed) === 0;
}

const fileCount = (parsed: ParsedOptions) => parsed.operands.length - (hasOption(parsed, ["-e"]) ? 0 : 1);

function matchingPaths(command: SimpleCommand, line: CommandLine): string[] | undefined {
  const parsed = parseOptions(command.args);
  if (!hasOption(parsed, ["-l", "-L", "--files-with-matches", "--files"])) return undefined;
  const folders = parsed.operands.slice(1).filter(({ text }) => /^[/.~]/.test(text));
  return pathsUnder(patternsOfAll(folders, line, command), [SOME_FILE]);
}

function pickedPaths(command: SimpleCommand, line: CommandLine): string[] | undefined {
  const paths = pipedPaths(command, line);
  return hasOption(parseOptions(command.args), ["-v"])
    ? paths
    : paths?.map((path) => path.replace(/(?<=^|\/)\*$/, SOME_FILE));
}

function config(command: SimpleCommand, line: CommandLine, depth: number): string[] {
  const parsed = parseOptions(command.args);
  if (hasOption(parsed, ["-l", "--files-with-matches"])) return configFound(command, line, depth);
  const piped = pipedConfig(command, line, depth);
  if (hasOption(parsed, ["-v"])) return command.args.some(({ text }) => NAMES_HIDDEN.test(text)) ? [] : piped;
  const { search } = readSearch(command);
  return piped.filter((file) => findsLineIn(pathFrom(line.checkout.root, file), search));
}

function configFound(command: SimpleCommand, line: CommandLine, depth: number): string[] {
  const { files, search } = readSearch(command);
  const walked = search.recurses && !search.skipsHidden && !isAmong(search.exclude, ".claude");
  const leavesOut = search.exclude.some((glob) => glob.includes(".claude"));
  return [
    ...(walked && !leavesOut ? configUnder(files, command, line) : []),
    ...configAmong(files, command, line, depth),
  ].filter(
    (file) =>
      !isAmong(search.exclude, basename(file)) &&
      (search.include.length === 0 || isAmong(search.include, basename(file))) &&
      findsLineIn(textOf(file) ?? "", search),
  );
}
