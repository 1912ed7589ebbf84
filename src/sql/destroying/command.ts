import { type Danger, isAmongDangers } from "../../programs/dangers/danger.ts";
import { fileText, inputOf, likelyTexts } from "../../programs/dangers/likely-text.ts";
import { argumentsFit, having } from "../../programs/forms.ts";
import { bareName } from "../../programs/registry.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { lossIn, type Quoting } from "./statements.ts";

// biome-ignore format: a table
const CLIENTS: Record<Quoting, string[]> = {
  standard: [
    "psql", "pgcli", "sqlite3", "sqlite", "litecli", "duckdb", "usql", "sqlcmd", "sqlplus", "cockroach", "cqlsh",
    "snowsql", "trino",
  ],
  mysql: ["mysql", "mariadb", "mycli", "mysqlsh", "clickhouse", "clickhouse-client"],
};
/** Tools that start the app's own client, or send it SQL. */
// biome-ignore format: a table
const FRONT_ENDS: Danger[] = [
  [["manage.py", "django-admin", "django", "rails", "artisan"], having(/^db(shell|console)?$/)],
  [["prisma", "supabase", "wp"], having(["db", /^(execute|query|cli)$/])],
  [["console", "heroku", "railway", "fly", "flyctl"], having(/^(dbal:run-sql|doctrine:query:sql|pg:psql|connect)$/)],
];
/** Its output is SQL that empties or drops tables. */
const PRINTS_LOSS = having(/^(sqlflush|sqlreset|--clean)$/);
const MAX_FILES = 50;
/** An option that SQL or a file's name is attached to. */
const OPTION = /^(--[\w-]+=|-[a-zA-Z]*?[cefqQ](?=\S))/;
const FILE_OPTION = /^(-[a-zA-Z]*f|-i|--file|--?init)$/;
const INCLUDE = /(?:^|;)[ \t]*(?:\\(?:ir?|include|\.)|source|\.read)[ \t]+['"]?([^\s;'"]+)/gim;
const SCRATCH_DATABASE = /^(:memory:$|\/tmp\/(?!.*\.\.))/;

/** Why the SQL that the command sends loses data. It quotes nothing, and says nothing of SQL that it cannot see. */
export function whyDestroysData(command: SimpleCommand): string | undefined {
  const loss = lossBySql(command);
  return loss && `${loss}, which cannot be undone. Leave this to the user`;
}

function lossBySql(command: SimpleCommand): string | undefined {
  const name = bareName(command);
  const quoting =
    (["standard", "mysql"] as const).find((each) => CLIENTS[each].includes(name)) ??
    (isAmongDangers(FRONT_ENDS, command) && "standard");
  const { args, cwd, stdin } = command;
  if (!quoting || args.some(({ text }) => /^(--help|--version|-\?)$/.test(text))) return undefined;
  const database = /lite|duckdb/.test(name) ? args.find(({ text }) => text[0] !== "-") : undefined;
  if (database?.known && SCRATCH_DATABASE.test(database.text)) return undefined;
  if (stdin.kind === "pipe" && stdin.writers.some((writer) => argumentsFit(writer, PRINTS_LOSS)))
    return "is sent SQL that empties or drops tables";
  const scripts = args.flatMap((word, at) => {
    const [option = ""] = OPTION.exec(word.text) ?? [];
    const texts = likelyTexts(word).map((text) => text.slice(option.length));
    const namesFile = FILE_OPTION.test(option.replace("=", "") || (args[at - 1]?.text ?? ""));
    return namesFile ? texts.flatMap((path) => [path, ...fileText(path, cwd)]) : texts;
  });
  const included = new Set<string>();
  // The list grows by the files that its scripts include.
  const queue = [...scripts, ...inputOf(stdin)];
  for (const script of queue) {
    const loss = lossIn(script, quoting);
    if (loss) return loss;
    for (const [, path = ""] of script.matchAll(INCLUDE)) {
      if (!included.has(path) && included.size < MAX_FILES) queue.push(...fileText(path, cwd));
      included.add(path);
    }
  }
  return undefined;
}
