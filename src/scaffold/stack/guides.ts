import { join } from "node:path";
import { textIfReadable } from "../../core/read-text.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import type { CiCommand } from "./ci.ts";
import type { Folder } from "./folder.ts";

const GUIDES = ["CLAUDE.md", "AGENTS.md"];
const MAX_LINES = 40;
/** One command of plain words, perhaps after a prompt or before a comment. */
const PLAIN_LINE = /^\s*(?:\$\s+)?([\w.][\w./:=,\u00A0 -]*)(?:#.*)?$/;
const WARNS = /\b(never|not|don.t|avoid|instead|deprecated)\b/i;

/** The lines of a guide's code, as far as they run in the root and it does not warn of them. */
function codeIn(guide: string): string[] {
  return guide.split(/^[^\S\r\n]*```.*/m).flatMap((part, at) => {
    const isBlock = at % 2 === 1;
    const lines = (isBlock ? part.replace(/\bcd\s[\s\S]*/, "") : part)
      .split(/[\r\n]/)
      .filter((line) => !WARNS.test(line));
    return isBlock ? lines : lines.flatMap((line) => line.split("`").filter((_, index) => index % 2 === 1));
  });
}

/** The commands about tests in the repo's instructions for agents. These are prose, so none is ever at fault. */
export function guideCommands(root: Folder): CiCommand[] {
  return GUIDES.filter((file) => root.has(file)).flatMap((file) =>
    codeIn(textIfReadable(join(root.absolute, file)) ?? "")
      .flatMap((line) => PLAIN_LINE.exec(line)?.[1]?.replaceAll("\u00A0", " ") ?? [])
      .filter((line) => /test|spec/.test(line))
      .slice(0, MAX_LINES)
      .flatMap((line) => analyzeShell(line).commands.map((command) => ({ command, file, folder: "" }))),
  );
}
