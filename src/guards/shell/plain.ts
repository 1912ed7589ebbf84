import { folderAt, isFolder, withWords } from "./simple-command.ts";
import type { Analysis, Piece, Redirect, ShellOptions, SimpleCommand, Stdin, Word } from "./types.ts";
import { fromPieces, listed, literal } from "./word.ts";

const MAX_COMMANDS = 200_000;
const SHARED_WORDS = 3;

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
  const none: Stdin = { kind: "none" };
  const start = {
    env: new Map(),
    stdin: none as Stdin,
    redirects: [] as Redirect[],
    mixesOutput: false,
    cwd: options.cwd,
    wrappers: [],
  };
  const context = { ...start };
  // A long script repeats its words, and holding each once saves much of the time. No command holds one twice.
  const seen: Map<string, Word>[] = [];
  const words: Word[] = [];
  let count = 0;
  TOKEN.lastIndex = 0;
  while (found.commands.length < MAX_COMMANDS) {
    const token = TOKEN.exec(text);
    if (!token) return undefined;
    const { 1: separator, 2: redirect, 3: source } = token;
    if (separator === undefined && !" ;|&\n".includes(text[TOKEN.lastIndex] ?? " ")) return undefined;
    if (source) {
      if (count < SHARED_WORDS) seen[count] ??= new Map();
      const earlier = seen[count]?.get(source);
      words[count] = earlier ?? readWord(source);
      if (!earlier) seen[count]?.set(source, words[count] as Word);
      count++;
    } else if (redirect === "2>&1") context.mixesOutput = true;
    else if (redirect) {
      if (context.redirects.length > 1) return undefined;
      const discard: Redirect = { mode: "write", path: literal("/dev/null"), cwd: context.cwd };
      context.redirects = [...context.redirects, discard];
      found.redirects.push(discard);
    } else {
      const command = withWords(context, words.slice(0, count));
      if (found.commands.length === 0 && separator === "&&" && entersFolder(command))
        context.cwd = folderAt(context.cwd, words[1] as Word);
      else if (!isPlain(command) || options.unwrap?.(command)?.length) return undefined;
      found.commands.push(command);
      if (TOKEN.lastIndex === text.length && !/[&|]/.test(separator ?? "")) return found;
      context.stdin = separator === "|" ? { kind: "pipe", from: command, writers: [command] } : none;
      context.redirects = start.redirects;
      context.mixesOutput = false;
      count = 0;
    }
  }
  return undefined;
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
