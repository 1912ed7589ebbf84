import { joinTyped } from "../../../core/path-spelling.ts";
import { hasOption, optionValues, parseOptions } from "../../../shell/options.ts";
import type { SimpleCommand, Word, Wrapped } from "../../../shell/types.ts";
import { joined } from "../../../shell/word.ts";
import type { CommandLine } from "../../command-line.ts";
import { oneOf } from "../../forms.ts";
import type { Change } from "../../paths/changes.ts";
import { patternsOfAll } from "../../paths/patterns.ts";
import type { Program } from "../../program.ts";
import { optionsOf } from "../../registry.ts";
import { alsoRuns, loosely, scriptOption } from "../../wrapping/common-wrappers.ts";
import { whyGitDestroys } from "./destroys.ts";
import { gitPrints } from "./prints.ts";
import { gitReads } from "./reads.ts";

/** Only built-in subcommands: an alias or an extension is handed the option, and runs. */
// biome-ignore format: a table
const HELPED = [
  "add", "am", "apply", "bisect", "checkout", "cherry-pick", "clean", "clone", "commit", "config", "fetch",
  "gc", "merge", "mv", "notes", "pull", "push", "rebase", "remote", "reset", "restore", "revert", "rm",
  "stash", "switch", "worktree",
];
// biome-ignore format: a table
const SHOWS_FILES = [
  "show", "diff", "log", "blame", "annotate", "cat-file", "grep", "add", "archive", "hash-object",
];

export function git(): Program {
  return {
    names: ["git"],
    options: {
      valued: ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"],
      stopAtOperand: true,
    },
    wraps: [loosely(runs)],
    reads: gitReads(),
    about: oneOf("--exec-path", [oneOf(...HELPED), "-h"]),
    changes,
    destroys: whyGitDestroys,
    opens,
    prints: gitPrints(),
  };
}

export function parseGit(command: SimpleCommand) {
  const global = optionsOf(command);
  return { global, action: global.operands[0], args: global.operands.slice(1) };
}

function runs(command: SimpleCommand): Wrapped | undefined {
  const { action, args } = parseGit(command);
  if (action?.text === "bisect" && args[0]?.text === "run" && args[1])
    return { commands: [{ words: args.slice(1) }] };
  if (action?.text === "rebase") return scriptOption(["-x", "--exec"]).runs({ ...command, args });
  const at = action?.text === "submodule" ? args.findIndex(({ text }) => text === "foreach") : -1;
  return at < 0
    ? undefined
    : alsoRuns(command, [joined(parseOptions(args.slice(at + 1), { stopAtOperand: true }).operands)]);
}

function opens(command: SimpleCommand): Word[] {
  const { action, args } = parseGit(command);
  const parsed = parseOptions(args, { valued: ["-S", "-G", "-e", "--grep"] });
  const onlyNames = hasOption(parsed, ["--stat", "--name-only", "--name-status"]) || action?.text === "log";
  if (!SHOWS_FILES.includes(action?.text ?? "") || (onlyNames && !hasOption(parsed, ["-p", "-u", "--patch"])))
    return [];
  const skipped = action?.text === "grep" && !hasOption(parsed, ["-e"]) ? 1 : 0;
  return parsed.operands.slice(skipped).filter(({ text }) => !/^:[!^(]/.test(text));
}

function changes(command: SimpleCommand, line: CommandLine): Change[] {
  const patterns = (words: Word[]) => patternsOfAll(words, line, command);
  const { global, action, args } = parseGit(command);
  const verb = action?.text ?? "";
  if (
    !["rm", "mv", "clone", "init", "config", "diff", "log", "show", "archive", "format-patch"].includes(verb)
  )
    return [];
  const outputs = verb === "config" ? ["-f", "--file"] : ["-o", "--output", "--output-directory"];
  const parsed = parseOptions(args, { valued: outputs });
  if (verb === "config" && (parsed.operands.length < 2 || hasOption(parsed, ["--get"]))) return [];
  const takesFiles =
    ["rm", "mv", "clone", "init"].includes(verb) && !hasOption(parsed, ["--cached", "-n", "--dry-run"]);
  const folder = patterns(optionValues(global, ["-C"])).reduce(joinTyped, ".");
  const files = patterns(
    takesFiles ? parsed.operands.slice(verb === "clone" ? 1 : 0) : optionValues(parsed, outputs),
  );
  return [
    { effect: verb === "rm" ? "delete" : "write", patterns: files.map((file) => joinTyped(folder, file)) },
  ];
}
