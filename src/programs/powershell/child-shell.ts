// `pwsh -Command` and `cmd /c`, started from either shell.
import { Refusal } from "../../core/refusal.ts";
import { powerShellQuote } from "../../core/shell-quote.ts";
import { literalInput } from "../../shell/output.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { filled, literal } from "../../shell/word.ts";
import { powerShellAsBash } from "./as-bash.ts";

const VALUED = /^-(ex\w*|ep|w\w*|o\w*|i[fn]\w*|conf\w*|cus\w*|se\w*|v\w*|psc\w*)$/;
const CMD_TOKEN = /&&|\|\||[&|()\n]|\d?>>?(?:&\d)?|<|(?:"[^"]*"?|\^.|\([^\s&|()<>]*\)|[^\s"&|()<>])+/gs;
const CMD_PREFIX =
  /(^|[;|&]) (?:& '@?(?:call|start|else)'(?: '(?:\/\w+)?')*|& 'if'(?: 'not')? '(?:exist|defined|errorlevel)' '[^']*')(?= ['";])/gi;

/** What a shell variable holds is taken for one plain word, as in `sh -c`. */
const codeOf = (words: Word[]) => words.map((word) => filled(word, "$untold")).join(" ");

function powerShellCode({ name, args, stdin }: SimpleCommand): string | undefined {
  let folder = "";
  for (let at = 0; at < args.length; at++) {
    const option = (args[at] as Word).text.toLowerCase().replace(/^(--|\/\/?)(?=\w+$)/, "-");
    const rest = args.slice(at + 1);
    const isPrefixOf = (whole: string) => option.length > 1 && whole.startsWith(option);
    if (option === "-ec" || isPrefixOf("-encodedcommand"))
      return rest[0]?.known ? folder + Buffer.from(rest[0].text, "base64").toString("utf16le") : "& $untold";
    if (option === "-" || rest[0]?.text === "-") break;
    if (option === "-cwa" || isPrefixOf("-commandwithargs")) return folder + codeOf(rest);
    if (isPrefixOf("-file") || isPrefixOf("-help") || isPrefixOf("-version")) return undefined;
    // Windows PowerShell takes its operands for a command, and pwsh for a script and its arguments.
    if (option[0] !== "-") return /pwsh/i.test(name ?? "") ? undefined : folder + codeOf(args.slice(at));
    if (/^-w[do]/.test(option)) folder = `cd ${powerShellQuote(rest[0]?.text ?? "")}\n`;
    if (VALUED.test(option)) at++;
  }
  return stdin.kind === "none" || stdin.kind === "file" ? undefined : (literalInput(stdin) ?? "& $untold");
}

function cmdWord(token: string): string {
  const text = token.replace(/"([^"]*)"?|\^(.)/gs, "$1$2");
  if (/^nul$/i.test(text)) return "$null";
  if (!/%\w+%/.test(text)) return powerShellQuote(text);
  return `"${text.replace(/["`$\u201c-\u201e]/g, "`$&").replace(/%(\w+)%/g, "$${env:$1}")}"`;
}

/** The same commands in PowerShell, whose aliases cover those of cmd. */
function cmdCode({ args }: SimpleCommand): string | undefined {
  const at = args.findIndex(({ text }) => /^\/\/?[ckr]/i.test(text));
  if (at < 0) return undefined;
  const words = args.slice(at).map((word) => filled(word, "%untold%"));
  // Git Bash wants a switch's slash doubled.
  const given = [
    words[0]?.replace(/^\/+./, "") ?? "",
    ...words.slice(1).map((word) => word.replace(/^\/(?=\/\w$)/, "")),
  ].filter(Boolean);
  const line = given.map((word) => (given[1] && /\s/.test(word) ? `"${word}"` : word)).join(" ");
  let code = ";";
  for (const token of line
    .replace(/^"([^"]*)"$/, "$1")
    .replace(/\/(?<=[\s/][a-z]\/|\b(?:rd|del)\/)(?=[a-z]\b)/gi, " /")
    .match(CMD_TOKEN) ?? []) {
    if (/^[&()\n]$/.test(token)) code += /[|&]$/.test(code) ? "" : " ;";
    else if (/^(\d?>|[&|])/.test(token)) code = `${code.replace(/ ;$/, "")} ${token}`;
    else if (token === "<") code += " ; cat";
    else code += ` ${/[;|&]$/.test(code) ? `& ${cmdWord(token.replace(/^@/, ""))}` : cmdWord(token)}`;
  }
  code = code
    .replace(CMD_PREFIX, "$1 &")
    .replace(/& ;/g, ";")
    .replace(/& 'set' '(\w+)=/gi, "si env:$1 '")
    .replace(/& 'set'(?! ')/gi, "gci env:");
  return /& ('(if|for)'|"\$\{env:untold\}")/i.test(code) ? "& $untold" : code;
}

/** The Bash for the code that the command is given; `text` is undefined if that cannot be read. */
export function startedCode(command: SimpleCommand, isCmd: boolean): { text: Word | undefined } | undefined {
  const code = isCmd ? cmdCode(command) : powerShellCode(command);
  if (code === undefined) return undefined;
  try {
    return { text: /^\s*\$untold\s*$/.test(code) ? undefined : literal(powerShellAsBash(code)) };
  } catch (error) {
    if (error instanceof Refusal) return { text: undefined };
    throw error;
  }
}
