import { Refusal } from "../../../core/refusal.ts";
import type { Word } from "../../../shell/types.ts";
import { connectionTexts } from "../../../shell/values.ts";
import { isSingle, show } from "../../../shell/word.ts";
import type { SqlClient } from "../../client.ts";
import { couldBeOption, mayTurnIntoOption, type Run } from "../../command/run.ts";
import { checkDatabaseName } from "../../dialects/sqlite/database-name.ts";
import { SQLITE } from "../../dialects/sqlite/dialect.ts";
import { parseDashWords } from "../dash-words.ts";
import { checkSqliteArgument, checkSqliteScript, type Sqlite } from "./script.ts";
import words from "./words.json" with { type: "json" };

export const SQLITE3: SqlClient = {
  names: ["sqlite3"],
  dialect: SQLITE,
  options: words.sqlite3,
  follow: followSqlite3,
  environment: { startUp: /^SQLITE_HISTORY$/ },
  tools: [{ names: ["sqldiff", "sqlite3_analyzer"], options: words.reports, follow: followReport }],
};

/** These print what they find in the databases that they are given. */
function followReport(run: Run): void {
  for (const word of run.parse().operands) checkDatabase(word, run.command.cwd);
}

function followSqlite3(run: Run): void {
  const { operands, flags, values: steps } = parseDashWords(run);
  const isReadOnly = flags.includes("readonly");
  const [database, ...commands] = operands;
  if (database) checkDatabase(database, run.command.cwd);
  const sqlite: Sqlite = { ...run.session, isReadOnly, isUnopened: !database && !isReadOnly };
  for (const { name, value } of steps) {
    if (name === "init") run.file(value, (text) => checkSqliteScript(text, sqlite));
  }
  const texts = [...steps.filter(({ name }) => name === "cmd").map(({ value }) => value), ...commands];
  for (const word of texts) {
    for (const text of run.sql(word)) {
      if (!word.known && text[0] === "-") throw couldBeOption(word);
      checkSqliteArgument(text, sqlite);
    }
  }
  // If the name of the database turns out empty, the first command takes its place.
  const inputs = commands.length <= (database?.splits ? 1 : 0) ? run.input() : [];
  for (const text of inputs) checkSqliteScript(text, sqlite, inputs.length === 1);
}

/** Any further word that the name splits into would be run as SQL. */
function checkDatabase(word: Word, cwd: string | undefined): void {
  const texts = connectionTexts(word);
  // A loop's variable keeps the glob that it came from, but holds one match.
  const isQuotedVariable = /^"\$(\w+|\{\w+\})"$/.test(word.source);
  const staysOne = isSingle(word) || isQuotedVariable || texts?.every((text) => !/\s/.test(text));
  if (!word.known && (!staysOne || mayTurnIntoOption(word, cwd))) throw couldBeOption(word);
  // Newer shells run such a file as a script.
  if (/\.(sql|txt)$/i.test(word.glob ?? word.text))
    throw new Refusal(
      `${show([word])} stands where the database belongs. Name the database, and send the file with <`,
    );
  for (const text of texts ?? [word.text]) checkDatabaseName(text);
}
