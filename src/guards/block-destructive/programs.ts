import { programOf } from "../commands/programs.ts";
import type { SimpleCommand } from "../shell/types.ts";

import { REMOVES_HOOKS } from "./paths.ts";

const WIPES_DISK = "can wipe a disk. Leave this to the user";
const DELETES_REMOTE = "deletes data that this machine cannot bring back. Leave this to the user";

/** Each pattern is tested on the program and its arguments, joined by spaces. */
const RULES: [RegExp, string][] = [
  [
    /^(mkfs(\.\w+)?|mke2fs|mkswap|newfs\w*|blkdiscard|wipefs|[sc]?fdisk|s?gdisk|parted) (?!.*(-l|--list|print)\b).*\/dev\//,
    WIPES_DISK,
  ],
  [
    /^(diskutil (erase|zero|random|secureErase|partition|reformat)|cryptsetup .*(luksFormat|erase)|(zpool|zfs) destroy|[lvp][vg]remove )/,
    WIPES_DISK,
  ],
  [/^(format-volume|clear-disk|remove-partition|diskpart|format \/?\w:)/i, WIPES_DISK],
  [
    /^(gh (repo|release) delete|aws s3 (rb|rm .*--recursive)|(terraform|tofu|pulumi) (destroy|apply .*-destroy)|crontab -r)/,
    DELETES_REMOTE,
  ],
  [/^gh api (?=.*(-X|--method)[ =]?DELETE)(?=.*git\/refs\/)/i, DELETES_REMOTE],
  [/^mv .* \/dev\/null$/, "replaces /dev/null. Use rm"],
  [/^(pre-commit|lefthook|husky) uninstall/, REMOVES_HOOKS],
];

function lineOf(command: SimpleCommand): string {
  return [programOf(command), ...command.args.slice(0, 32).map(({ text }) => text.slice(0, 200))].join(" ");
}

export function whyProgramDestroys(command: SimpleCommand): string | undefined {
  const line = lineOf(command);
  return / --(help|dry-?run)\b/.test(line) ? undefined : RULES.find(([pattern]) => pattern.test(line))?.[1];
}

/** This project's own command, in the forms that write to .claude/. */
export function rewritesAgents(command: SimpleCommand): boolean {
  const line = lineOf(command);
  if (!/^create-(claude-)?agent /.test(line) || / (--dry-run|--help|--version|--check|-h)\b/.test(line))
    return false;
  return (
    !/^\S+ (--json )?(check|list|show|test|try|catalog|export|help)\b/.test(line) ||
    / --(fix|save)\b/.test(line)
  );
}
