import { dirname, join } from "node:path";
import { resolveTyped, slashed } from "../core/path-spelling.ts";
import { textIfReadable } from "../core/read-text.ts";
import { realPath } from "../core/real-paths.ts";
import { hasOption, type ParsedOptions, parseOptions } from "../shell/options.ts";
import type { SimpleCommand, Word } from "../shell/types.ts";
import type { CommandLine } from "./command-line.ts";
import { bareName, programOf } from "./registry.ts";

// This project's own command rewrites guards, so it is known however it is started.

const NAMES = /(^|[/:])create-(claude-)?agent(\.git)?(@[^/]*|#.*|-[\d.]+\.tgz|\.(cmd|ps1|exe))?$/i;
const IN_PACKAGE = /(^|\/)create-claude-agent\/./;
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun", "deno", "corepack"];
const INSTALLS = [
  "install",
  "i",
  "add",
  "remove",
  "uninstall",
  "update",
  "view",
  "info",
  "why",
  "ls",
  "list",
];
const REPORTS = ["check", "list", "show", "test", "try", "catalog", "export", "help", "probe", "replay"];
/** Any other option may take the next word, which is then no flag. */
const SWITCHES = ["--json", "--force", "--yes", "-y", "--diff", "--dry-run", "--ask", "--warn", "--new"];

/** Every path by which it can be started holds one of these. */
const mayBeOwn = (path: string) => /create-|cli/i.test(path);

function isOwnScript({ text, known, pieces }: Word, cwd: string): boolean {
  const end = pieces.at(-1);
  if (typeof end === "string" && (NAMES.test(slashed(end)) || IN_PACKAGE.test(slashed(end)))) return true;
  // As in `$(which create-agent)`.
  const lookUps = typeof end === "object" && end.kind === "output" ? end.writers : [];
  if (lookUps.some(({ args }) => args.some((arg) => NAMES.test(arg.text)))) return true;
  if (!known || !/\bcli(\.cjs)?$/.test(text)) return false;
  const manifest = join(dirname(realPath(resolveTyped(cwd, text))), "..", "package.json");
  return /"name":\s*"create-claude-agent"/.test(textIfReadable(manifest) ?? "");
}

/** The arguments that the command gives to create-agent; undefined if it does not run it. */
function ownArguments(command: SimpleCommand, { checkout }: CommandLine): Word[] | undefined {
  const { words, args, cwd = checkout.cwd } = command;
  const isManager = PACKAGE_MANAGERS.includes(bareName(command));
  const runsScripts = isManager || programOf(command)?.language === "javascript";
  if (isManager && INSTALLS.includes(args[0]?.text ?? "")) return undefined;
  if (!runsScripts && words[0]?.known && !mayBeOwn(words[0].text)) return undefined;
  const at = (runsScripts ? words : words.slice(0, 1)).findIndex(
    (word, index) =>
      isOwnScript(word, cwd) ||
      (/^(create|init|innit)$/.test(words[index - 1]?.text ?? "") && NAMES.test(`create-${word.text}`)),
  );
  if (at < 0) return undefined;
  const rest = words.slice(at + 1);
  return isManager ? rest.filter(({ text }) => text !== "--") : rest;
}

/** The arguments of a run of create-agent that writes to `.claude/`; undefined for any other command. */
export function ownWritingRun(command: SimpleCommand, line: CommandLine): ParsedOptions | undefined {
  const args = ownArguments(command, line);
  if (!args) return undefined;
  const parsed = parseOptions(args, { valued: ["--dir", "--scope"] });
  const texts = args.map(({ text }) => text);
  const isFlag = (text: string, at: number) =>
    /^(--dry-run|--help|--version|--check|-h|-V)$/.test(text) &&
    !texts.slice(0, at).includes("--") &&
    (!/^-[^=]*$/.test(texts[at - 1] ?? "") || SWITCHES.includes(texts[at - 1] ?? ""));
  const verb = parsed.operands[0]?.text ?? "";
  const reports =
    (REPORTS.includes(verb) && !hasOption(parsed, ["--fix", "--save", "--save-to", "--update-baseline"])) ||
    (verb === "stack" && parsed.options.every(({ name }) => ["--json", "--dir"].includes(name)));
  return reports || texts.some(isFlag) ? undefined : parsed;
}
