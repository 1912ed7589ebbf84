import { basename, sep } from "node:path";
import { hasOnly, hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { dropPrefix, literal, solePart } from "../../shell/word.ts";
import type { CommandLine } from "../command-line.ts";
import { DELETES_UNTRACKED, destroysWith } from "../destroying.ts";
import { argumentsFit, asks, DASHLESS, many, maybe, OPERAND, oneOf, REST } from "../forms.ts";
import { affectsOperands, type Change, wordsAfter, writesOperands } from "../paths/changes.ts";
import { fileArguments, none } from "../paths/opens.ts";
import { operandPaths, pathsUnder, patternsOfAll } from "../paths/patterns.ts";
import { hasWildcard, NEW_TEMPORARY } from "../paths/wildcards.ts";
import { namesFromOperands, numbersWith } from "../printing/common-output.ts";
import { safeNamesWith } from "../printing/safe-names.ts";
import type { Program } from "../program.ts";
import { ANY, spelled } from "../reading/common-rules.ts";
import { bareName, optionsOf } from "../registry.ts";

/** Programs that list, copy, change and delete files. */
export function filePrograms(): Program[] {
  const copying = { valued: ["-t", "--target-directory", "-m", "-S"] };
  const resolves = { reads: ANY, opens: none, prints: { content: namesFromOperands, paths: operandPaths } };
  return [
    {
      names: ["ls"],
      aliases: ["gls"],
      reads: ANY,
      opens: none,
      prints: {
        content: (command) =>
          hasOnly(parseOptions(command.args), ["-1", "-a", "-A", "-d", "-t", "-r", "-S", "-v"]) &&
          namesFromOperands(command),
        safeNames: safeNamesWith([maybe("-1"), many(OPERAND)]),
        paths: listedPaths,
      },
    },
    {
      names: ["stat"],
      aliases: ["gstat"],
      reads: ANY,
      opens: none,
      prints: { content: numbersWith([oneOf(/^-[cf]%[szYm]$/, [/^-[cf]$/, /^%[szYm]$/]), DASHLESS]) },
    },
    {
      names: ["du"],
      aliases: ["gdu"],
      reads: ANY,
      opens: none,
      prints: { column: (_, { number, separator }) => number === "1" && separator !== "colon" && "numbers" },
    },
    { names: ["basename"], reads: ANY, opens: none, prints: { content: namesFromOperands } },
    {
      names: ["dirname"],
      reads: ANY,
      opens: none,
      prints: {
        content: namesFromOperands,
        paths: (command, line) => operandPaths(command, line).map((path) => `${path}/..`),
      },
    },
    { ...resolves, names: ["realpath"], aliases: ["grealpath"] },
    { ...resolves, names: ["readlink"], aliases: ["greadlink"] },
    {
      names: ["dd"],
      reads: spelled(
        many(/^if=.|^of=\/dev\/(null|stdout)$/, /^([io]?bs|count|skip|conv|iflag|status)=[\w,]+$/),
        "`dd` with no `of=`",
      ),
      changes: ddOutput,
      opens: fileArguments,
    },
    {
      names: ["cp"],
      options: copying,
      reads: spelled([OPERAND, oneOf("/dev/null", "/dev/stdout")], "a copy to /dev/stdout"),
      about: asks(),
      changes: copyChanges,
      opens: fileArguments,
    },
    {
      names: ["rsync"],
      options: { valued: ["-e", "-f", "--exclude", "--include", "--filter"] },
      reads: {
        flags: ["-a", "-v", "-r", "-c", "-i", "--delete", "--checksum", "--itemize-changes"],
        valued: ["--exclude"],
        needs: ["-n", "--dry-run", "--list-only"],
        closed: true,
        check: ({ operands }) =>
          operands.every(({ known, text }) => known && !text.includes(":"))
            ? undefined
            : "only local paths, spelled out, pass",
      },
      about: asks(),
      changes: copyChanges,
      opens: fileArguments,
    },
    {
      names: ["mktemp"],
      reads: { flags: ["-d"], needs: ["-u", "--dry-run"], closed: true, stopAtOperand: true, maxOperands: 0 },
      prints: { paths: () => [NEW_TEMPORARY] },
    },
    {
      names: ["rm"],
      aliases: ["grm"],
      about: asks(),
      changes: removals,
      destroys: whyCleans,
      opens: fileArguments,
    },
    { names: ["unlink", "srm"], changes: removals },
    { names: ["rimraf", "del-cli"], changes: affectsOperands("delete-tree") },
    {
      names: ["shred", "truncate"],
      options: { valued: ["-n", "-s", "--size", "--iterations"] },
      changes: affectsOperands("overwrite"),
    },
    { names: ["chmod"], about: asks(), changes: modeChanges, opens: none },
    { names: ["chown"], changes: modeChanges, opens: none },
    { names: ["chgrp"], changes: modeChanges },
    {
      names: ["mv"],
      options: copying,
      about: asks(),
      changes: copyChanges,
      destroys: destroysWith("replaces /dev/null. Use rm", [REST, "/dev/null"]),
      opens: fileArguments,
    },
    { names: ["ln"], options: copying, about: asks(), changes: copyChanges, opens: fileArguments },
    { names: ["install"], options: copying, about: asks(), changes: copyChanges },
    { names: ["touch", "mkdir"], about: asks(), changes: writesOperands, opens: none },
    { names: ["rmdir", "chattr", "rename"], changes: writesOperands },
    { names: ["trash", "trash-put"], changes: affectsOperands("move") },
    { names: ["robocopy"], changes: robocopyChanges },
    { names: ["split"], about: asks() },
    {
      names: ["scp"],
      opens: (command) =>
        fileArguments(command).filter((word) => !wordsAfter(command, /^-i$/).includes(word)),
    },
  ];
}

const ALL_UNTRACKED = [
  "ls-files",
  many(/^-(z|-exclude-standard)$/),
  /^(-z?oz?|--others)$/,
  many(/^(-z|--exclude-standard|\.)$/),
];

/** As in `git ls-files --others | xargs rm`. */
function whyCleans({ args }: SimpleCommand): string | undefined {
  const listed = solePart(args.at(-1));
  const isAll = listed?.kind === "output" && listed.writers.some((each) => argumentsFit(each, ALL_UNTRACKED));
  return isAll ? DELETES_UNTRACKED : undefined;
}

function removals({ args }: SimpleCommand): Change[] {
  const parsed = parseOptions(args, { flags: ["--recursive"] });
  const mayRecurse =
    hasOption(parsed, ["-r", "-R", "--recursive"]) || parsed.unsure.some(({ text }) => text[0] === "-");
  return [{ effect: mayRecurse ? "delete-tree" : "delete", words: parsed.operands }];
}

/** `/MIR` and `/PURGE` delete what the source lacks; `/MOVE` deletes the source. */
function robocopyChanges({ args }: SimpleCommand): Change[] {
  const has = (option: RegExp) => args.slice(2).some(({ text }) => option.test(text));
  const [source = [], target = []] = args
    .slice(0, 2)
    .map((word) => [
      word.known
        ? literal(word.text.replaceAll("\\", "/").replace(/^(?=[a-z]:)/i, sep === "/" ? "/" : ""))
        : word,
    ]);
  if (has(/^\/+l$/i)) return [];
  return [
    { effect: has(/^\/+(mir|purge)$/i) ? "delete-tree" : "write", words: target },
    { effect: "delete-tree", words: has(/^\/+move?$/i) ? source : [] },
  ];
}

function modeChanges({ args }: SimpleCommand): Change[] {
  const parsed = parseOptions(args, { flags: ["--recursive"] });
  return [
    { effect: hasOption(parsed, ["-R", "--recursive"]) ? "alter-tree" : "write", words: parsed.operands },
  ];
}

function ddOutput({ args }: SimpleCommand): Change[] {
  const words = args.filter(({ text }) => text.startsWith("of=")).map((word) => dropPrefix(word, 3));
  return [{ effect: "overwrite", words }];
}

function listedPaths(command: SimpleCommand, line: CommandLine): string[] {
  const parsed = parseOptions(command.args);
  const asGiven = hasOption(parsed, ["-d"]) || parsed.operands.some(({ glob }) => glob);
  return asGiven ? operandPaths(command, line) : pathsUnder(operandPaths(command, line), ["*"]);
}

function copyChanges(command: SimpleCommand, line: CommandLine): Change[] {
  const patterns = (words: Word[]) => patternsOfAll(words, line, command);
  const program = bareName(command);
  const parsed = optionsOf(command);
  if (program === "rsync" && hasOption(parsed, ["-n", "--dry-run"])) return [];
  const [folder] = program === "rsync" ? [] : optionValues(parsed, ["-t", "--target-directory"]);
  const sources = patterns(folder ? parsed.operands : parsed.operands.slice(0, -1));
  const targets = patterns(folder ? [folder] : parsed.operands.slice(-1));
  const landed = targets.flatMap((target) => sources.map((source) => `${target}/${basename(source)}`));
  const mirrors = parsed.options.some(({ name }) => name.startsWith("--del"));
  const takesSources = program === "mv" || hasOption(parsed, ["--remove-source-files"]);
  return [
    {
      effect: mirrors ? "delete-tree" : targets.some(hasWildcard) ? "write" : "overwrite",
      patterns: targets,
      sources,
    },
    // A link to a file is a way to write it.
    { effect: "write", patterns: program === "ln" ? [...landed, ...sources] : landed, isImplied: true },
    { effect: "move", patterns: takesSources ? sources : [] },
  ];
}
