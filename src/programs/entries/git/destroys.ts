import { resolveTyped } from "../../../core/path-spelling.ts";
import { entryAt } from "../../../core/real-paths.ts";
import { rowOf } from "../../../core/record.ts";
import { hasOption, optionValues, type ParsedOptions, parseOptions } from "../../../shell/options.ts";
import type { SimpleCommand, Word } from "../../../shell/types.ts";
import type { CommandLine } from "../../command-line.ts";
import { DELETES_UNTRACKED } from "../../destroying.ts";
import { argumentsFit, many, maybe, REST } from "../../forms.ts";
import { UNTOLD } from "../../paths/wildcards.ts";
import { parseGit } from "./entry.ts";

export const DISCARDS = "discards uncommitted work. `git stash` sets it aside instead";
const SKIPS_HOOKS = "skips the git hooks. Run it with them, and fix what they report";
const LOSES_HISTORY = "destroys history that could otherwise be recovered. Leave this to the user";
const CHANGES_MEANING = /^(alias\.|remote\..*\.(push|mirror)\b)/i;
const HARMLESS_ALIAS = /^alias\.[\w-]+=(status|log|diff|show)( [\w =-]*)?$/;
const RUNS_HOOKS = ["commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert"];
/** Listed so that an abbreviation, which git accepts, is read as the option it stands for. */
// biome-ignore format: a table
const FLAGS = [
  "--hard", "--merge", "--force", "--delete", "--mirror", "--prune", "--no-verify", "--dry-run", "--staged",
  "--worktree", "--discard-changes", "--patch",
];
// biome-ignore format: a table
const VALUED: Record<string, string[]> = {
  commit: [
    "-m", "-F", "-C", "-c", "-t", "--message", "--file", "--author", "--date", "--trailer", "--fixup",
    "--squash",
  ],
  merge: ["-m", "-F", "-s", "-X", "--message"],
  push: ["-o", "--push-option", "--repo"],
  checkout: ["-b", "-B", "--orphan", "--pathspec-from-file", "--conflict"],
  switch: ["-c", "-C", "--create", "--orphan"],
  restore: ["-s", "--source"],
  clean: ["-e", "--exclude"],
  stash: ["-m", "--message"],
};

const UNCOMMITTED_DIFF = ["diff", many(/^-/, "HEAD", "."), maybe(["--", REST])];

type Rule = (parsed: ParsedOptions, folder: string, command: SimpleCommand) => string | false;

const first = ({ operands }: ParsedOptions) => operands[0]?.text ?? "";
const forced = (parsed: ParsedOptions) => hasOption(parsed, ["-f", "--force"]);

function looksLikePath({ text, known, glob }: Word, folder: string): boolean {
  if (!known) return glob !== undefined;
  return (
    /^(\.|:\/)|\*|\/$|\.(?!x$)[a-z]{1,4}$/.test(text) || entryAt(resolveTyped(folder, text)) !== undefined
  );
}

const RULES: Record<string, Rule> = {
  push(parsed) {
    if (hasOption(parsed, ["-n", "--dry-run"])) return false;
    const refs = parsed.operands.map(({ text }) => text);
    const forces = parsed.options.some(({ name }) => /^(-f$|--force($|-w)|--mirror)/.test(name));
    if (forces || refs.some((ref) => ref[0] === "+")) {
      return "is a force push, which can erase other people's commits. A plain push passes, as does one to a new branch";
    }
    const deletes = hasOption(parsed, ["-d", "--delete", "--prune"]) || refs.some((ref) => /^:./.test(ref));
    return deletes && "deletes a branch or tag on the remote. Leave this to the user";
  },
  reset: (parsed) =>
    hasOption(parsed, ["--hard", "--merge"]) &&
    `${DISCARDS}, and \`git reset --keep\` moves the branch safely`,
  clean: (parsed) => !hasOption(parsed, ["-n", "--dry-run"]) && DELETES_UNTRACKED,
  checkout(parsed, folder) {
    if (forced(parsed) || hasOption(parsed, ["-p", "--patch", "--pathspec-from-file"])) return DISCARDS;
    if (hasOption(parsed, ["-b", "-B", "--orphan", "--ours", "--theirs"])) return false;
    const takesFiles =
      parsed.operands.length > 1 || parsed.operands.some((word) => looksLikePath(word, folder));
    return takesFiles && `${DISCARDS}, and \`git switch\` changes branch`;
  },
  switch: (parsed) => hasOption(parsed, ["-f", "--force", "--discard-changes"]) && DISCARDS,
  restore(parsed) {
    const onlyUnstages = hasOption(parsed, ["-S", "--staged"]) && !hasOption(parsed, ["-W", "--worktree"]);
    return !onlyUnstages && !hasOption(parsed, ["--ours", "--theirs"]) && DISCARDS;
  },
  apply: (parsed, _, { stdin }) =>
    hasOption(parsed, ["-R", "--reverse"]) &&
    !hasOption(parsed, ["--check", "--cached", "--stat"]) &&
    stdin.kind === "pipe" &&
    stdin.writers.some((writer) => argumentsFit(writer, UNCOMMITTED_DIFF)) &&
    DISCARDS,
  "checkout-index": (parsed) => forced(parsed) && DISCARDS,
  "read-tree": (parsed) => hasOption(parsed, ["--reset"]) && hasOption(parsed, ["-u"]) && DISCARDS,
  worktree: (parsed) =>
    first(parsed) === "remove" && forced(parsed) && `${DISCARDS}; without --force it passes`,
  submodule: (parsed) => ["deinit", "update"].includes(first(parsed)) && forced(parsed) && DISCARDS,
  stash: (parsed) =>
    ["drop", "clear"].includes(first(parsed)) &&
    "throws stashed work away. `git stash pop` passes, or leave the stash",
  branch: (parsed) =>
    (hasOption(parsed, ["-D"]) || (hasOption(parsed, ["-d", "--delete"]) && forced(parsed))) &&
    "deletes a branch even if it is not merged. `git branch -d` passes",
  reflog: (parsed) =>
    ["expire", "delete", "drop"].includes(first(parsed)) &&
    !hasOption(parsed, ["-n", "--dry-run"]) &&
    LOSES_HISTORY,
  gc: ({ options }) =>
    options.some(({ name, value }) => name === "--prune" && /^(now|all)$/.test(value?.text ?? "")) &&
    LOSES_HISTORY,
  prune: (parsed) => !hasOption(parsed, ["-n", "--dry-run"]) && LOSES_HISTORY,
  "update-ref": (parsed) => hasOption(parsed, ["-d"]) && LOSES_HISTORY,
  "filter-branch": () => LOSES_HISTORY,
  "filter-repo": (parsed) => !hasOption(parsed, ["--analyze", "--dry-run"]) && LOSES_HISTORY,
  config(parsed) {
    if (parsed.operands.slice(0, -1).some(({ text }) => CHANGES_MEANING.test(text))) {
      return "changes what later git commands do, unseen. Write those commands out";
    }
    const key = parsed.operands.findIndex(({ text }) => /^core\.hookspath$/i.test(text));
    const unsets = first(parsed) === "unset" || hasOption(parsed, ["--unset", "--unset-all"]);
    return key >= 0 && (unsets || key < parsed.operands.length - 1) && SKIPS_HOOKS;
  },
};

/** The switches of husky, lefthook, pre-commit and overcommit, and git's own configuration by variable. */
function turnsHooksOff([name, { text }]: [string, Word]): boolean {
  if (["HUSKY", "LEFTHOOK"].includes(name)) return /^(0|false)$/.test(text);
  const skippers = [
    "SKIP",
    "HUSKY_SKIP_HOOKS",
    "LEFTHOOK_EXCLUDE",
    "OVERCOMMIT_DISABLE",
    "SKIP_SIMPLE_GIT_HOOKS",
  ];
  if (skippers.includes(name)) return text !== "";
  return name.startsWith("GIT_CONFIG_") && /core\.hookspath/i.test(text);
}

function settingsByVariable({ env }: SimpleCommand): string[] {
  return [...env].flatMap(([name, { text }]) => {
    if (name === "GIT_CONFIG_PARAMETERS")
      return text.split(/' +'/).map((setting) => setting.replaceAll("'", ""));
    return name.startsWith("GIT_CONFIG_KEY_") ? `${text}=${env.get(name.replace("KEY", "VALUE"))?.text}` : [];
  });
}

export function whyGitDestroys(command: SimpleCommand, { checkout }: CommandLine): string | undefined {
  const { global, action, args } = parseGit(command);
  if (!action) return undefined;
  const settings = [
    ...optionValues(global, ["-c", "--config-env"]).map(({ text }) => text),
    ...settingsByVariable(command),
  ].map((setting) => setting.toLowerCase());
  if (
    !action.known ||
    action.text.includes(UNTOLD) ||
    settings.some((setting) => CHANGES_MEANING.test(setting) && !HARMLESS_ALIAS.test(setting))
  ) {
    return "runs a git command that cannot be told. Write it out";
  }
  const name = action.text;
  const parsed = parseOptions(args, {
    valued: rowOf(VALUED, name) ?? [],
    attached: name === "commit" ? ["-u", "-S"] : [],
    flags: FLAGS,
  });
  if (hasOption(parsed, ["-h", "--help"])) return undefined;

  const skipsHooks =
    hasOption(parsed, name === "commit" ? ["-n", "--no-verify"] : ["--no-verify"]) ||
    settings.some((setting) => setting.startsWith("core.hookspath")) ||
    [...command.env].some(turnsHooksOff);
  if (skipsHooks && RUNS_HOOKS.includes(name)) return SKIPS_HOOKS;
  if (
    name === "checkout" &&
    args.slice(0, -1).some(({ text }) => text === "--") &&
    !hasOption(parsed, ["--ours", "--theirs"])
  ) {
    return DISCARDS;
  }
  const folder = optionValues(global, ["-C"]).reduce(
    (at, { text }) => resolveTyped(at, text),
    command.cwd ?? checkout.cwd,
  );
  return rowOf(RULES, name)?.(parsed, folder, command) || undefined;
}
