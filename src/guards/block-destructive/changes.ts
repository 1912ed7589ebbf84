import { basename } from "node:path";
import { readFind } from "../commands/find.ts";
import { patternsOf, printedBy } from "../commands/patterns.ts";
import { inlineCode, parseGit, programOf } from "../commands/programs.ts";
import type { Scene } from "../commands/scene.ts";
import { escapePattern, hasWildcard } from "../commands/wildcards.ts";
import { from } from "../files/paths.ts";
import { hasOption, optionValues, parseOptions } from "../shell/options.ts";
import type { SimpleCommand, Word } from "../shell/types.ts";
import { dropPrefix, listed, literal } from "../shell/word.ts";

/**
 * `delete-tree` and `delete` remove a name, `overwrite` loses a file's content, `alter-tree` resets
 * the owner or mode of a whole folder, and `write` is any other change.
 */
export type Effect = "delete-tree" | "delete" | "overwrite" | "alter-tree" | "move" | "write";

export interface Change {
  effect: Effect;
  patterns: string[];
}

/** Programs that write to the value of an option. */
const OUTPUT_OPTIONS = new Map([
  ["curl", "-o --output --output-dir"],
  ["wget", "-O -P --output-document --directory-prefix"],
  ["sort", "-o --output"],
  ["unzip", "-d"],
]);
const WRITES_OPERANDS = "tee touch mkdir rmdir patch sponge ed ex vi vim nano chattr trash gzip dos2unix";
const CODE_THAT_WRITES = /write|append|unlink|remove|rename|\brm|open\([^)]*,\s*(mode=)?["'][wa>]/i;

/** What `command` does to files, as far as its arguments tell. */
export function changesOf(command: SimpleCommand, scene: Scene): Change[] {
  const program = programOf(command);
  const patterns = (words: Word[]) => words.flatMap((word) => patternsOf(word, scene, command));
  const change = (effect: Effect, words: Word[]): Change[] => [{ effect, patterns: patterns(words) }];
  const parse = (valued = "", flags = "") => parseOptions(command.args, { valued, flags });
  const plain = parse("", "--recursive");

  if (listed("rm grm unlink srm", program)) {
    const mayRecurse =
      hasOption(plain, "-r -R --recursive") || plain.unsure.some(({ text }) => text[0] === "-");
    return change(mayRecurse ? "delete-tree" : "delete", plain.operands);
  }
  if (listed("rimraf del-cli", program)) return change("delete-tree", plain.operands);
  if (program === "find") {
    return readFind(command).deletes ? [{ effect: "delete-tree", patterns: printedBy(command, scene) }] : [];
  }
  if (listed("shred truncate", program))
    return change("overwrite", parse("-n -s --size --iterations").operands);
  if (program === "dd") {
    return change(
      "overwrite",
      command.args.filter(({ text }) => text.startsWith("of=")).map((word) => dropPrefix(word, 3)),
    );
  }
  if (listed("chmod chown chgrp", program)) {
    return change(hasOption(plain, "-R --recursive") ? "alter-tree" : "write", plain.operands);
  }
  if (listed("cp mv ln install rsync", program)) return copyChanges(command, patterns);
  if (listed("sed gsed perl ruby awk gawk yq", program)) {
    const parsed = parseOptions(command.args, {
      valued: "-e -f --expression --file",
      attached: "-i --in-place -I -M",
    });
    if (!hasOption(parsed, "-i --in-place --inplace")) return inlineChanges(command);
    return change("write", parsed.operands.slice(hasOption(parsed, "-e -f --expression --file") ? 0 : 1));
  }
  if (program === "tar") {
    const parsed = parse("-C --directory -f --file");
    const extracts = hasOption(parsed, "-x --extract") || /^[a-z]*x/.test(command.args[0]?.text ?? "");
    if (extracts) return change("write", [optionValues(parsed, "-C --directory").at(-1) ?? literal(".")]);
    return hasOption(parsed, "-c") ? change("write", optionValues(parsed, "-f --file")) : [];
  }
  if (program === "git") return gitChanges(command, patterns);
  const outputs = OUTPUT_OPTIONS.get(program);
  if (outputs) return change("write", optionValues(parse(outputs), outputs));
  if (listed(WRITES_OPERANDS, program) || hasOption(plain, "--write --fix"))
    return change("write", plain.operands);
  return inlineChanges(command);
}

type Patterns = (words: Word[]) => string[];

function copyChanges(command: SimpleCommand, patterns: Patterns): Change[] {
  const program = programOf(command);
  const valued = program === "rsync" ? "-e -f --exclude --include --filter" : "-t --target-directory -m -S";
  const parsed = parseOptions(command.args, { valued });
  if (program === "rsync" && hasOption(parsed, "-n --dry-run")) return [];
  const [folder] = program === "rsync" ? [] : optionValues(parsed, "-t --target-directory");
  const sources = patterns(folder ? parsed.operands : parsed.operands.slice(0, -1));
  const targets = patterns(folder ? [folder] : parsed.operands.slice(-1));
  const landed = targets.flatMap((target) => sources.map((source) => `${target}/${basename(source)}`));
  const mirrors = parsed.options.some(({ name }) => name.startsWith("--del"));
  const takesSources = program === "mv" || hasOption(parsed, "--remove-source-files");
  return [
    {
      effect: mirrors ? "delete-tree" : targets.some(hasWildcard) ? "write" : "overwrite",
      patterns: targets,
    },
    // A link to a file is a way to write it.
    { effect: "write", patterns: program === "ln" ? [...landed, ...sources] : landed },
    { effect: "move", patterns: takesSources ? sources : [] },
  ];
}

function gitChanges(command: SimpleCommand, patterns: Patterns): Change[] {
  const { global, action, args } = parseGit(command);
  if (!listed("rm mv diff log show archive", action?.text ?? "")) return [];
  const parsed = parseOptions(args, { valued: "--output" });
  const takesFiles = listed("rm mv", action?.text ?? "") && !hasOption(parsed, "--cached -n --dry-run");
  const folder = patterns(optionValues(global, "-C")).reduce(from, ".");
  const files = patterns(takesFiles ? parsed.operands : optionValues(parsed, "--output"));
  return [
    { effect: action?.text === "rm" ? "delete" : "write", patterns: files.map((file) => from(folder, file)) },
  ];
}

/** Only the plainest forms in another language: a literal path that is handed to a call. */
function inlineChanges(command: SimpleCommand): Change[] {
  const code = inlineCode(command);
  if (!code) return [];
  const literals = (pattern: RegExp) =>
    [...code.matchAll(pattern)].map(([, path = ""]) => escapePattern(path));
  return [
    {
      effect: "delete-tree",
      patterns: literals(/\b(?:rmtree|rm_rf|rmSync|remove_tree)\(\s*["']([^"'\n]+)["']\s*[,)]/g),
    },
    {
      effect: "write",
      patterns: CODE_THAT_WRITES.test(code) ? literals(/\(\s*["']((?:[^"'\s]*\/)?\.claude\/[^"'\s]*)/g) : [],
    },
  ];
}
