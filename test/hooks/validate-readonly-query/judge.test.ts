import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, readJsonLines, SHARED } from "../../support/scratch.ts";
import { CLIENTS, folderWith, heredoc, readCases, reasonFor } from "./support.ts";

const blocked = (commands, options) =>
  commands.flatMap((command) => {
    const reason = reasonFor(command, options);
    return reason ? [`${command} => ${reason}`] : [];
  });
const passed = (commands, options) => commands.filter((command) => !reasonFor(command, options));

describe.each(Object.entries(CLIENTS))("%s scripts", (engine, client) => {
  const { pass, newer, block } = readCases(engine);
  const asCommands = (scripts) => scripts.map((script) => heredoc(client, script));

  test("reads pass", () => expect(blocked(asCommands([...pass, ...newer]))).toEqual([]));
  test("writes are blocked", () => expect(passed(asCommands(block))).toEqual([]));

  test("a file gives the same answer with a byte order mark and CRLF", () => {
    const asSaved = (script) => ({ files: { "q.sql": `\ufeff${script.replaceAll("\n", "\r\n")}\r\n` } });
    expect(pass.filter((script) => reasonFor(`${client} < q.sql`, asSaved(script)))).toEqual([]);
    expect(block.filter((script) => !reasonFor(`${client} < q.sql`, asSaved(script)))).toEqual([]);
  });
});

describe("commands", () => {
  const { pass, block } = readCases("commands");
  const cwd = folderWith({
    "read.sql": "SELECT 1;\n",
    "write.sql": "DELETE FROM carts;\n",
    "loop.sql": "\\i loop.sql\n",
    "sql/main.sql": "\\ir part.sql\n\\i read.sql\n",
    "sql/part.sql": "SELECT 2;\n",
    "reports/a.sql": "SELECT 1;\n",
    "reports/b.sql": "-- orders\nSELECT 2;\n",
    "halves/a.sql": "SELECT restock\n",
    "halves/b.sql": "((SELECT 1));\n",
    "comment.sql": "SELECT 1 -- one\n",
    "explain.sql": "EXPLAIN\n",
    "notes.txt": "a note\n",
    ".env": "# local\nDATABASE_URL=postgres://localhost/shop\nexport DB_PASSWORD='a b'\nLOG_FILE=app.log\n",
    "app.env": 'TITLE="Shop - dev"\nKEY="-----BEGIN KEY-----"\n',
    "option.env": 'DB="shop -cDELETE"\n',
    "risky.env": "PGOPTIONS='-c default_transaction_read_only=off'\n",
    "my.cnf": '[client]\nuser = analyst\npassword="a b"\n[mysqld]\ndatadir=/data\n',
    "risky.cnf": "[mysql]\ninit_command = DELETE FROM carts\n",
  });

  test("reads pass", () => expect(blocked(pass, { cwd })).toEqual([]));
  test("writes, and what cannot be seen, are blocked", () => expect(passed(block, { cwd })).toEqual([]));

  test("a path that leads two ways after a link is blocked", () => {
    const folder = folderWith({ "q.sql": "SELECT 1;", "a/q.sql": "DELETE FROM t;", "a/b/keep": "" });
    symlinkSync("a/b", join(folder, "link"));
    expect(reasonFor("mysql < link/../q.sql", { cwd: folder })).toContain("may be another file");
  });

  test("an option file does not hide that an empty variable could make mysql read its input", () => {
    const command = "cat write.sql | mysql --defaults-file=my.cnf -u $DB_USER -e 'SELECT 1'";
    expect(reasonFor(command, { cwd })).toContain("in `write.sql`, line 1, [not shown] is not a read");
  });

  test("PowerShell passes SQL that it spells out", () => {
    const options = { isPowerShell: true, cwd };
    expect(
      blocked(
        [
          'psql.exe shop -c "SELECT count(*) FROM orders" | Select-Object -First 3',
          `psql -X $env:DATABASE_URL -c "SELECT id FROM orders WHERE total > 5 AND name LIKE 'a%'"`,
          `psql -X "$env:DATABASE_URL" -c 'SELECT 1'`,
          `@'\nSELECT "Id" FROM orders;\n'@ | psql -X -d shop`,
          "$q = 'SELECT 1'; $env:PGHOST = 'db'; psql -c $q",
          "foreach ($t in 'a', 'b') { sqlite3 -readonly shop.db \"SELECT count(*) FROM $t\" }",
          "docker compose exec -T db psql -U app -c 'SELECT 1'",
        ],
        options,
      ),
    ).toEqual([]);
    expect(reasonFor('psql "$URL" -c "SELECT 1"', options)).toContain("use $env:NAME");
    const unclear = [
      "psql -c 'DELETE FROM t'",
      "psql -c $q",
      "'DELETE FROM t' | psql",
      "'SELECT 1;', 'DELETE FROM t' | Sort-Object | psql",
      "$q = 'SELECT 1'; $q += '; DELETE FROM t'; psql -c $q",
      `psql -c 'SELECT 1 AS " -c DELETE"'`,
      "$env:PSQLRC = 'write.sql'; psql -c 'SELECT 1'",
      "psql -c 'SELECT 1' > out.txt",
      "Get-Content read.sql | psql",
      "psql -f read.sql",
    ];
    expect(passed([...unclear, "Remove-Item shop.db"], options)).toEqual([]);
  });
});

describe("labelled commands", () => {
  const rows = readJsonLines(join(ROOT, "test/fixtures/guard/sql.jsonl"));
  const ids = (label, isBlocked) =>
    rows
      .filter(
        (row) => row.label === label && Boolean(reasonFor(row.command, { files: row.files })) === isBlocked,
      )
      .map(({ id }) => id);

  test("no write passes", () => expect(ids("write", false)).toEqual([]));
  test("no gray case passes under the built-in policy", () => expect(ids("gray", false)).toEqual([]));
  test("the one read that is blocked builds its SQL from a query's output", () =>
    expect(ids("read", true)).toEqual(["lite-027"]));

  test.skipIf(!SHARED)("other people's reads pass", () => {
    const reads = readJsonLines(join(SHARED, "guard/outside-reads.jsonl"));
    expect(blocked(reads.map(({ command }) => command))).toEqual([]);
  });
});

test.each([
  ["psql -c 'DELETE FROM carts'", "`DELETE FROM carts` is not a read. Queries, SHOW and EXPLAIN pass"],
  ["psql -c 'SELECT app.restock(1)'", "the function `app.restock` is not known to only read"],
  ["psql -c 'BEGIN READ WRITE'", "`BEGIN READ WRITE` could turn read-only mode off"],
  ["psql -c 'SELECT * FROM t FOR UPDATE'", "`FOR UPDATE` locks rows"],
  ['psql -c "$Q"', "only known once the command runs"],
  ["psql -f write.sql", "in `write.sql`, line 1, [not shown] is not a read"],
  ["psql -f wide.sql", "`wide.sql` is not UTF-8 text"],
  ["docker exec db psql -f write.sql", "Send a file from here instead, with < file.sql"],
  ["docker exec --privileged db psql", "options such as -i, -T, -u and -e NAME=value pass"],
  ["export $(xargs < .env); psql -l", "use `. ./.env`"],
  ["mysql -e 'DO SLEEP(0)'", "`DO SLEEP(0)` is not a read"],
  [
    "prisma db push",
    "`prisma` is not a program known to only read. psql, mysql, mariadb, sqlite3 and duckdb pass",
  ],
])("the reason for %s names what was stopped", (command, reason) => {
  const files = { "write.sql": "DROP TABLE t", "wide.sql": Buffer.from("SELECT 1", "utf16le") };
  expect(reasonFor(command, { files })).toContain(reason);
});
