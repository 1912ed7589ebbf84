import { join } from "node:path";
import { isInside } from "../../../core/paths.ts";
import { textIfReadable } from "../../../core/read-text.ts";
import { shellQuote } from "../../../core/shell-quote.ts";
import { bareName, programOf } from "../../../programs/registry.ts";
import { withWords } from "../../../shell/simple-command.ts";
import type { SimpleCommand, Word } from "../../../shell/types.ts";
import { literal } from "../../../shell/word.ts";
import type { Folder } from "../folder.ts";

/** They run a command that stands somewhere among their arguments; with `after`, only past one of those words. */
// biome-ignore format: a table
const CARRIERS: { programs: string[]; after?: string[] }[] = [
  { programs: ["pnpm", "yarn", "bun", "php", "sail", "nyc", "c8", "dotenv", "env-cmd", "coverage", "xvfb-run", "fvm"] },
  { programs: ["go"], after: ["run", "tool"] },
  { programs: ["docker", "docker-compose", "podman", "npm", "lerna", "melos", "mise", "rustup", "uv", "dart"], after: ["exec", "run"] },
];
/** Each of their operands is a line of shell, or `npm:script`. */
const LINE_RUNNERS = ["concurrently", "conc", "start-server-and-test", "cross-env-shell"];
const MAX_CARRIED = 12;

const tailOf = (word: Word | undefined) => {
  const last = word?.pieces.at(-1);
  return typeof last === "string" ? last : "";
};

const DEFAULTED = /(?:\b(\w+=)|(?<![^\s;&|(]))"?\$\{\w+:?[-=]((?:[^{}\n]|\$\{\w+\})+)\}"?(?![^\s;&|)])/g;

/** The code as it runs where nothing is set: `${PIP:-pip} install` as `pip install`. */
export const withDefaults = (code: string) =>
  code.replace(DEFAULTED, (whole, assigned, value) => {
    const bare = value.replace(/^(["'])(.*)\1$/, "$2");
    const isPlain = !/["'`\\()]/.test(bare) && whole.startsWith(`${assigned ?? ""}"`) === whole.endsWith('"');
    return !isPlain ? whole : assigned ? `${assigned}"${bare}"` : bare.replace(/[;&|<>#]/g, "");
  });

/** `${BIN}/black` as `black`. */
export function withPlainName(command: SimpleCommand): SimpleCommand {
  const tail = command.name === undefined && tailOf(command.words[0]);
  return tail ? withWords(command, [literal(tail.replace(/^.*\//, "")), ...command.args]) : command;
}

/** The shell code that a command may run, beyond what the analyser's wrappers show. */
export function carriedBy(command: SimpleCommand): string[] {
  const program = bareName(command);
  const texts = command.args.map(({ known, text }) => (known ? text : "untold"));
  if (LINE_RUNNERS.includes(program))
    return texts
      .filter((text) => text[0] !== "-" && !/^[\w,.]+$/.test(text))
      .map((text) =>
        text.replace(/^(?:npm|pnpm|yarn|bun):([^\s(]+)\S*/, (_, name) => `npm run ${shellQuote(name)}`),
      );
  const carrier = CARRIERS.find(({ programs }) => programs.includes(program));
  const start = carrier?.after ? texts.findIndex((text) => carrier.after?.includes(text)) + 1 : 0;
  if (!carrier || (carrier.after && start === 0)) return [];
  return texts.slice(start, start + MAX_CARRIED).flatMap((text, at) => {
    const rest = texts
      .slice(start + at)
      .map(shellQuote)
      .join(" ");
    return text[0] === "-" ? [] : [texts[start + at - 1] === "--" && text.includes(" ") ? text : rest];
  });
}

/** The repo's shell script that the command runs or sources. A path after a variable is tried from each folder. */
export function shellFileOf(command: SimpleCommand, folders: Folder[]): string | undefined {
  const isShell = programOf(command)?.language === "shell";
  const word = isShell ? command.args.find(({ text }) => text[0] !== "-") : command.words[0];
  const path = tailOf(word);
  if (!isShell && !path.includes("/")) return undefined;
  const top = folders.at(-1) as Folder;
  const homes = word?.known ? folders : [...folders, ...top.glob("*")];
  return homes
    .map((folder) => join(folder.absolute, path))
    .find((file) => {
      const text = isInside(top.absolute, file) ? textIfReadable(file) : undefined;
      return text !== undefined && (isShell || file.endsWith(".sh") || /^\uFEFF?#!.*sh\b/.test(text));
    });
}
