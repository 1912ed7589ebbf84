import { folderAt, isFolder, withWords } from "./simple-command.ts";
import type { Analysis, Piece, Redirect, ShellOptions, SimpleCommand, Stdin, Word } from "./types.ts";
import { fromPieces, listed, literal } from "./word.ts";

/** After blanks: a separator, discarded output, or a word with no expansion but `*` and `?`. */
const TOKEN =
  / *(?:(&&|\|\|?|;|\n|$)|(2>&1|2?> ?\/dev\/null)|(?!~)((?:[\w%+,./:=@^*?~-]+|'[^']*'|"[^"\\$`]*(?:\\[^"\\$`\n][^"\\$`]*)*")+))/y;

/** Keywords, and every builtin, wrapper and shell whose effect has to be followed. */
const FOLLOWED =
  "if then else elif fi for while until do done case esac in select function coproc time builtin busybox caffeinate command doas env exec ionice nice noglob nohup setsid stdbuf sudo timeout gtimeout xargs fd fdfind watch sh bash dash zsh ksh ash eval trap cd pushd popd set shift export declare typeset local readonly read mapfile readarray unset printf let getopts alias enable wait break continue return";

/**
 * Most calls are a few programs with literal arguments, and loading the parser costs more than all the
 * rest of a guard. This reads those calls, with the same result, and gives undefined for any other.
 */
export function readPlain(text: string, options: ShellOptions): Analysis | undefined {
  const found: Analysis = { commands: [], redirects: [], assignments: [], problems: [] };
  const env = new Map<string, Word>();
  let { cwd } = options;
  let stdin: Stdin = { kind: "none" };
  let words: Word[] = [];
  let redirects: Redirect[] = [];
  let mixesOutput = false;
  TOKEN.lastIndex = 0;
  for (;;) {
    const token = TOKEN.exec(text);
    if (!token) return undefined;
    const { 1: separator, 2: redirect, 3: word } = token;
    if (separator === undefined && !" ;|&\n".includes(text[TOKEN.lastIndex] ?? " ")) return undefined;
    if (word) words.push(readWord(word));
    else if (redirect === "2>&1") mixesOutput = true;
    else if (redirect) redirects.push({ mode: "write", path: literal("/dev/null"), cwd });
    else {
      const command = withWords({ env, stdin, redirects, mixesOutput, cwd, wrappers: [] }, words);
      if (found.commands.length === 0 && separator === "&&" && entersFolder(command))
        cwd = folderAt(cwd, words[1] as Word);
      else if (!isPlain(command) || options.unwrap?.(command)?.length) return undefined;
      found.commands.push(command);
      found.redirects.push(...redirects);
      if (separator === "" || (separator === "\n" && TOKEN.lastIndex === text.length)) return found;
      stdin = separator === "|" ? { kind: "pipe", from: command, writers: [command] } : { kind: "none" };
      words = [];
      redirects = [];
      mixesOutput = false;
    }
  }
}

function readWord(source: string): Word {
  if (!/["'*?]/.test(source)) return literal(source);
  const pieces = (source.match(/'[^']*'|"[^"]*"|\*+|\?|[^'"*?]+/g) ?? []).map((part): Piece => {
    if (part[0] === "*" || part === "?") return { kind: "glob", pattern: part, splits: false };
    return part[0] === "'" || part[0] === '"' ? part.slice(1, -1) : part;
  });
  return fromPieces(pieces, source);
}

function entersFolder({ words: [program, target, other], cwd }: SimpleCommand): boolean {
  const folder =
    program?.source === "cd" && target && !other && !/^[-+]/.test(target.text) && folderAt(cwd, target);
  return Boolean(folder) && isFolder(folder as string);
}

function isPlain({ name, args }: SimpleCommand): boolean {
  if (!name || name.includes("=") || listed(FOLLOWED, name)) return false;
  return name !== "find" || !args.some(({ text }) => text.startsWith("-exec") || text.startsWith("-ok"));
}
