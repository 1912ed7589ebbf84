import { literalOutput } from "../../shell/output.ts";
import type { SimpleCommand, Stdin, Word } from "../../shell/types.ts";
import { literal, show } from "../../shell/word.ts";
import type { Files } from "./files.ts";
import { sqlText, sqlTexts, unseen } from "./values.ts";

const MAX_PIPE_LENGTH = 8;
/** A whole statement or a client's command, after which any other text starts afresh. */
const SELF_CONTAINED = /^[.\\].*\n$|(?:^|\n)(?:(?!--|#).)*;\n$/;

/** The texts that a client may find on its input. Each is a whole script, to be checked by itself. */
export function inputTexts(stdin: Stdin, files: Files, depth = 0): string[] {
  if (stdin.kind === "none") return [];
  if (stdin.kind === "text") return [sqlText(stdin.text)];
  if (stdin.kind === "file") return fileTexts(stdin.path, stdin.cwd, files, depth);
  if (stdin.kind !== "pipe") throw unseen("the client's input");
  return stdin.from ? printed(stdin.from, files, depth) : printedInAnyOrder(stdin.writers, files, depth);
}

/** The same for a file that the shell names, which may be a process substitution. */
export function fileTexts(path: Word, cwd: string | undefined, files: Files, depth = 0): string[] {
  if (path.known) return path.text === "/dev/null" ? [] : [files.read(path.text, cwd).text];
  const [only, other] = path.pieces;
  if (typeof only !== "object" || only.kind !== "pipe" || other) throw unseen(show([path]));
  const [writer, second] = only.writers;
  return writer && !second ? printed(writer, files, depth) : printedInAnyOrder(only.writers, files, depth);
}

/** What an argument that holds SQL could be. It may be `"$(cat file)"`, or hold an item of `xargs` or `read`. */
export function argumentTexts(word: Word, files: Files): string[] {
  const [only, other] = word.pieces;
  const isWholeFile = /"\$\((cat |<)[^$()`]*\)"$/.test(word.source) && !other && !word.splits;
  const [writer, second] =
    isWholeFile && typeof only === "object" && only.kind === "output" ? only.writers : [];
  if (writer && !second) return printed(writer, files, 0);
  return sqlTexts(word);
}

function printed(command: SimpleCommand, files: Files, depth: number): string[] {
  const { name, args, words, cwd } = command;
  const text = literalOutput(withPlainIntegers(command));
  if (text !== undefined) return [text];
  // `$(< file)` has no command.
  if (words.length === 0)
    return command.redirects.flatMap(({ path }) => fileTexts(path, cwd, files, depth + 1));
  const isPlain =
    depth < MAX_PIPE_LENGTH &&
    !command.mixesOutput &&
    command.wrappers.length === 0 &&
    command.redirects.every(
      ({ mode, path }) => mode === "read" || (name === "cat" && args.length === 1 && path.known),
    );
  if (isPlain && name === "echo") return echoed(command);
  if (isPlain && name === "cat" && args.length === 0) return inputTexts(command.stdin, files, depth + 1);
  if (isPlain && name === "cat" && args.every(({ known, text }) => known && text[0] !== "-"))
    return [args.map((path) => fileTexts(path, cwd, files).join("")).join("")];
  throw unseen(`the output of ${show(words)}`);
}

function printedInAnyOrder(writers: readonly SimpleCommand[], files: Files, depth: number): string[] {
  const texts = [...new Set(writers)].flatMap((writer) => printed(writer, files, depth));
  // A psql variable or branch would carry over from one to the next.
  if (
    writers.length > 0 &&
    texts.every((text) => SELF_CONTAINED.test(text) && !/\\(g?set|getenv|if)/.test(text))
  )
    return texts;
  throw unseen("the client's input");
}

/** zsh and dash read backslashes that bash leaves alone, so both readings are given. */
function echoed({ args, words }: SimpleCommand): string[] {
  const texts = args.map(sqlText);
  const flags = /^-[ne]+$/.test(texts[0] ?? "") ? texts.shift() : "";
  const text = texts.join(" ") + (flags?.includes("n") ? "" : "\n");
  const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };
  // What any shell makes of `\timing` and `\x` is no statement.
  const expanded = text.replace(
    /\\(?!timing\b)([ntr\\]|[abcefvE0-7]|[xuU][\da-fA-F])/g,
    (_, code: string) => {
      if (escapes[code] === undefined)
        throw unseen(`${show(words)}, whose backslashes each shell reads its own way,`);
      return escapes[code];
    },
  );
  if (/^-[a-zA-Z]/.test(text)) throw unseen(show(words));
  return flags?.includes("e") || expanded === text ? [expanded] : [text, expanded];
}

/** `printf` prints a plain integer the same for `%d` as for `%s`. */
function withPlainIntegers(command: SimpleCommand): SimpleCommand {
  const [format, ...values] = command.args;
  if (command.name !== "printf" || !format?.known || format.text.includes("%%")) return command;
  const codes = format.text.match(/%./g) ?? [];
  const fits =
    values.length % codes.length === 0 &&
    values.length > 0 &&
    values.every(
      ({ text }, index) => codes[index % codes.length] !== "%d" || /^(0|[1-9]\d{0,17})$/.test(text),
    );
  return fits ? { ...command, args: [literal(format.text.replaceAll("%d", "%s")), ...values] } : command;
}
