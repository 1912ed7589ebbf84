import { Refusal } from "../../../core/refusal.ts";
import { isDiscarded } from "../../../programs/reading/effects.ts";
import { hasOption, optionValues, type ParsedOptions } from "../../../shell/options.ts";
import type { Word } from "../../../shell/types.ts";
import { literal, show } from "../../../shell/word.ts";
import { mergeOptions, type SqlClient } from "../../client.ts";
import { type Run, requireReports } from "../../command/run.ts";
import { checkConnectionWord } from "../../command/values.ts";
import { turnsReadOnlyOff } from "../../dialect.ts";
import { POSTGRES } from "../../dialects/postgres/dialect.ts";
import { checkSetting } from "../../dialects/postgres/settings.ts";
import { sendAll } from "../../session.ts";
import { checkConnectionString, checkServerOptions } from "./connection-string.ts";
import { MAY_NOT_ARRIVE, type Psql, Script } from "./script.ts";
import { connectsReadOnly } from "./session-mode.ts";
import { Variables } from "./variables.ts";
import words from "./words.json" with { type: "json" };

export const PSQL: SqlClient = {
  names: ["psql"],
  dialect: POSTGRES,
  options: mergeOptions(words.connection, words.common, words.psql),
  follow: followPsql,
  installedIn:
    /^\/(usr\/(lib\/postgresql\/\d+|pgsql-\d+|local\/pgsql)|Applications\/Postgres\.app\/Contents\/Versions\/\w+)$/,
  environment: {
    own: /^PG[A-Z]+$/,
    startUp: /^(PG(SERVICEFILE|SYSCONFDIR|LOCALEDIR)|PSQL(RC|_\w+))$/,
    checks: {
      PGOPTIONS: checkPgOptions,
      PGCLIENTENCODING: ({ known, text }) => checkSetting("client_encoding", known ? text : undefined),
    },
    checkSourced(text) {
      if (/options|client_encoding/.test(text)) checkConnectionString(text);
    },
  },
  tools: [
    {
      names: ["pg_dump"],
      options: mergeOptions(words.connection, words.common, words.dump),
      follow: followDump,
    },
    {
      names: ["pg_dumpall"],
      options: mergeOptions(words.connection, words.common, { flags: words.dump.flags }, words.dumpAll),
      follow: followDump,
    },
    { names: ["pg_restore"], options: words.restore, follow: followRestore },
    {
      names: ["pg_isready"],
      options: mergeOptions(words.connection, words.isReady),
      follow: parseConnection,
    },
    {
      names: ["pg_ctl"],
      options: { valued: ["-D", "--pgdata"], flags: ["-V", "--version", "--help"] },
      follow: (run) => requireReports(run.parse(), ["status"], "pg_ctl status passes"),
    },
    // No argument makes these act.
    { names: ["pg_lsclusters", "pg_config", "pg_controldata"], options: {}, follow() {} },
  ],
};

function checkPgOptions(value: Word): void {
  if (value.known && value.text.trim() === "") throw turnsReadOnlyOff("clearing `PGOPTIONS`");
  checkConnectionWord(value, checkServerOptions);
}

function parseConnection(run: Run): ParsedOptions {
  const parsed = run.parse();
  const options = run.command.env.get("PGOPTIONS");
  if (options) checkPgOptions(options);
  for (const word of connectionWords(parsed)) checkConnectionWord(word, checkConnectionString);
  return parsed;
}

function connectionWords(parsed: ParsedOptions): Word[] {
  return [...parsed.operands, ...optionValues(parsed, ["-d", "--dbname"])];
}

function startMode(run: Run, parsed: ParsedOptions, { mode, variables }: Psql): void {
  mode.session = connectsReadOnly(
    run,
    connectionWords(parsed),
    optionValues(parsed, ["-h", "-p", "--host", "--port"]),
  );
  mode.isOpen = hasOption(parsed, ["-1", "--single-transaction"]);
  mode.isClean = !mode.isOpen;
  mode.usesSavepoints = () =>
    !hasOption(parsed, ["-X", "--no-psqlrc"]) || variables.mayHaveBeenSet("ON_ERROR_ROLLBACK");
  if (run.mayShift) mode.doubt();
}

function followDump(run: Run): void {
  checkPrints(optionValues(parseConnection(run), ["-f", "--file"]));
}

/** With no database to restore into, it prints. */
function followRestore(run: Run): void {
  checkPrints(
    optionValues(run.parse(), ["-f", "--file"]).filter(({ known, text }) => !known || text !== "-"),
  );
}

function checkPrints(files: Word[]): void {
  const file = files.find((word) => !word.known || !isDiscarded(word));
  if (file) throw new Refusal(`output to ${show([file])} writes a file. Let it print instead`);
}

function followPsql(run: Run): void {
  const parsed = parseConnection(run);
  checkPrints(optionValues(parsed, ["-o", "--output"]));
  const psql: Psql = { ...run.session, variables: new Variables(), expanded: 0 };
  startMode(run, parsed, psql);
  for (const word of optionValues(parsed, ["-v", "--set", "--variable"])) setVariable(psql.variables, word);
  const checkInput = () => {
    const texts = run.input();
    if (texts.length > 0 && hasOption(parsed, ["-W", "--password"]))
      throw new Refusal("-W would take the password from the SQL on its input. Set PGPASSWORD instead");
    if (texts.length > 1) psql.mode.doubt();
    for (const text of texts) new Script(psql, undefined, texts.length === 1).run(text);
  };
  const actions = parsed.options.filter(({ name }) => ["-c", "--command", "-f", "--file"].includes(name));
  for (const { name, value = literal("") } of actions) {
    if (["-c", "--command"].includes(name)) {
      const texts = run.sql(value);
      for (const text of texts) checkCommand(text, psql, texts.length === 1);
    } else if (value.known && ["-", "/dev/stdin"].includes(value.text)) checkInput();
    else run.file(value, (text, folder) => new Script(psql, folder, !value.glob).run(text));
  }
  if (run.mayShift || (actions.length === 0 && !hasOption(parsed, ["-l", "--list"]))) checkInput();
}

function setVariable(variables: Variables, { text, known, source }: Word): void {
  const equals = text.indexOf("=");
  if (equals < 0 && !known)
    throw new Refusal(`which variable ${show(source)} sets cannot be told. Write its name out`);
  variables.set(
    equals < 0 ? text : text.slice(0, equals),
    known && equals >= 0 ? text.slice(equals + 1) : undefined,
  );
}

/** `-c` takes either SQL, which goes to the server untouched, or one backslash command. */
function checkCommand(text: string, psql: Psql, isCertain: boolean): void {
  if (!text.startsWith("\\")) {
    psql.reach(text, 0);
    if (isCertain && !MAY_NOT_ARRIVE.test(text)) sendAll(text, psql);
    else psql.mode.unsure(() => sendAll(text, psql));
    return;
  }
  const isOneLine = !text.includes("\n");
  // Its arguments run on past a line's end, so `\o` could take the next line for a file.
  new Script(psql, undefined, isCertain && isOneLine).run(text.replaceAll("\n", " "));
  if (!isOneLine) new Script(psql, undefined, false).run(text);
}
