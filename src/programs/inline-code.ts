import { literalInput } from "../shell/output.ts";
import type { SimpleCommand } from "../shell/types.ts";
import { filled, literal } from "../shell/word.ts";
import type { Change } from "./paths/changes.ts";
import { escapePattern, UNTOLD } from "./paths/wildcards.ts";
import type { Wrapper } from "./program.ts";
import { programOf } from "./registry.ts";
import { alsoRuns } from "./wrapping/common-wrappers.ts";

const CODE_THAT_WRITES = /write|append|unlink|remove|rename|\brm|open\([^)]*,\s*(mode=)?["'][wa>]/i;
const CALL_WITH_LINE = /\b(?:system|execSync|popen|subprocess\.\w+)\(\s*(["'])([^\\\n]+?)\1\s*[,)]/g;
/** The strings that open a list of arguments. Without their commas, they are a shell's words. */
const CALL_WITH_WORDS =
  /\b(?:subprocess\.\w+\(\s*\[|(?:spawn|execFile)(?:Sync)?\()\s*((?:(?:"[^"\\$`\n]*"|'[^'\n]*')(?:\s*,[\s[]*)?)+)/g;

/**
 * The strings that a pattern finds in the code given to Python, Node or the like, in an option or on stdin.
 * Only the simplest form is seen in another language: a literal that is handed to a call.
 */
function literalsIn(code: string, pattern: RegExp): string[] {
  return (code ? [...code.matchAll(pattern)] : []).map((match) => match.at(-1) ?? "");
}

export function inlineCode(command: SimpleCommand): string {
  const language = programOf(command)?.language;
  if (!language || language === "shell" || language === "powershell") return "";
  const { args, stdin } = command;
  const code = args.filter((_, index) =>
    /^(-\w*[cepr]|--eval|--print|eval)$/.test(args[index - 1]?.text ?? ""),
  );
  // A variable in a heredoc does not hide the rest of it.
  const input = stdin.kind === "text" ? filled(stdin.text, UNTOLD) : literalInput(stdin);
  return [...code.map(({ text }) => text), input ?? ""].join("\n");
}

export const callsInCode: Wrapper = {
  kind: "launcher",
  runs(command) {
    // Code on stdin is often an edit that only quotes such a call.
    const code =
      command.stdin.kind === "none" ? inlineCode(command).replaceAll("[sys.executable", '["python"') : "";
    const lists = literalsIn(code, CALL_WITH_WORDS).map((list) => list.replace(/(["'])\s*,[\s[]*/g, "$1 "));
    const lines = [...literalsIn(code, CALL_WITH_LINE), ...lists];
    return alsoRuns(
      command,
      lines.map((text) => literal(text)),
    );
  },
};

export function changesInCode(command: SimpleCommand): Change[] {
  const code = inlineCode(command);
  if (!code) return [];
  const deleted = literalsIn(code, /\b(?:rmtree|rm_rf|rmSync|remove_tree)\(\s*["']([^"'\n]+)["']\s*[,)]/g);
  const config = literalsIn(code, /\(\s*["']((?:[^"'\s]*\/)?\.claude\/[^"'\s]*)/g);
  return [
    { effect: "delete-tree", patterns: deleted.map(escapePattern) },
    { effect: "write", patterns: CODE_THAT_WRITES.test(code) ? config.map(escapePattern) : [] },
  ];
}

/** Patterns for the files that the code opens. */
export function openedInCode(command: SimpleCommand): string[] {
  const opens = /\b(?:open|read\w*|Path|file_get_contents)\(\s*["']([^"'\n]+)["']/g;
  return literalsIn(inlineCode(command), opens).map(escapePattern);
}
