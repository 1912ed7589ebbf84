import { readPlain } from "../../shell/plain.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { Analysis, ShellOptions, Word } from "../../shell/types.ts";
import { literal, unknown } from "../../shell/word.ts";

const PREFIX = /(PG[A-Z]+|MYSQL_PWD)=('[^']*'|"[^"$`\\!]*"|[\w.-]+) /y;
const VARIABLE = / "\$((?:DB|DATABASE|PG|POSTGRES|MYSQL)\w*)"(?= |$)/g;
const MARK = "@@@";

/**
 * Most calls are one client with PGOPTIONS before it, `"$DATABASE_URL"` in it or a quoted heredoc after it.
 * Taking those off leaves a plain command, which spares loading the shell's parser. The result is the
 * parser's; undefined for any other call.
 */
export function readEveryday(text: string, options: ShellOptions): Analysis | undefined {
  const env = new Map<string, Word>();
  let start = 0;
  PREFIX.lastIndex = 0;
  for (let prefix = PREFIX.exec(text); prefix; prefix = PREFIX.exec(text)) {
    const { 0: whole, 1: name = "", 2: value = "" } = prefix;
    if (env.has(name)) return undefined;
    env.set(name, literal(/^['"]/.test(value) ? value.slice(1, -1) : value, value));
    start += whole.length;
  }
  const { line, input } = splitHeredoc(text.slice(start));
  if (!/^(psql|mysql|mariadb|sqlite3) /.test(line) || line.includes(MARK)) return undefined;
  const marked = line.replace(VARIABLE, ` ${MARK}$1`);
  const found = readPlain(marked, options);
  const client = found?.commands[0];
  if (!found || !client || (input && found.commands.length > 1)) return undefined;
  const words = client.words.map((word) => (word.source.startsWith(MARK) ? inherited(word.text) : word));
  // One that was inside quotes, or in a later command, is not among them.
  const count = words.filter((word, index) => word !== client.words[index]).length;
  if (count !== marked.split(MARK).length - 1) return undefined;
  const stdin = input ? { kind: "text" as const, text: input } : client.stdin;
  Object.assign(client, withWords({ ...client, env, stdin }, words));
  for (const [name, value] of env) found.assignments.push({ name, value, exported: true });
  return found;
}

function inherited(marked: string): Word {
  const name = marked.slice(MARK.length);
  return unknown({ kind: "inherited", name, splits: false }, `"$${name}"`);
}

/** Takes off a quoted heredoc that ends the text. */
function splitHeredoc(text: string): { line: string; input?: Word } {
  const opener = /^([^\n]*[^\s;&|]) <<'(\w+)'\n/.exec(text);
  if (!opener) return { line: text };
  const { 0: head, 1: line = "", 2: delimiter } = opener;
  const end = `${text}\n`.indexOf(`\n${delimiter}\n`, head.length - 1);
  if (end < 0 || text.slice(end + 1).replace(/\n$/, "") !== delimiter) return { line: text };
  return { line, input: literal(text.slice(head.length, end + 1), `<<'${delimiter}'`) };
}
