import { expect, test } from "vitest";
import { analyzeShell } from "../../../src/programs/analyze.ts";
import { whyDestroysData } from "../../../src/sql/destroying/command.ts";
import { folderWith } from "../../hooks/validate-readonly-query/support.ts";
import { installHook } from "../../support/kit-hook.ts";
import { scratch } from "../../support/scratch.ts";

const cwd = folderWith({
  "reset.sql": "\ufeff-- start again\r\nDROP TABLE orders;\r\n",
  "main.sql": "\\i main.sql\n\\i reset.sql\n",
  "seed.sql": "-- DROP TABLE orders;\nINSERT INTO notes VALUES ('a; TRUNCATE carts');\n",
});
const why = (line) => analyzeShell(line, { cwd }).commands.map(whyDestroysData).find(Boolean);

test.each([
  "psql -d postgres -c 'DROP DATABASE shop'",
  "psql -L log --no-such-option -Atc 'create table a (b int); drop schema public cascade'",
  'psql --command="TRUNCATE $TABLE"',
  "psql -c'DELETE FROM carts'",
  "psql -c 'DELETE FROM carts WHERE 1=1'",
  "psql -c 'WITH gone AS (DELETE FROM carts RETURNING id) SELECT * FROM gone WHERE id > 1'",
  "psql -c 'UPDATE users SET admin = true'",
  "psql -c 'UPDATE ONLY \"Users\" u SET plan = (SELECT id FROM plans WHERE free) WHERE true'",
  "psql -c 'WITH changed AS (UPDATE carts SET total = 0 RETURNING id) SELECT * FROM changed WHERE id > 1'",
  "mysql -e 'update low_priority `users` set name = \"where\"'",
  "sqlite3 app.db 'UPDATE OR REPLACE [users] SET name = NULL'",
  "psql -c 'DO $$ BEGIN TRUNCATE carts; END $$'",
  "psql -c 'EXPLAIN ANALYZE DELETE FROM carts'",
  "psql -c 'ALTER TABLE orders DROP COLUMN note'",
  "psql <<'SQL'\n\\set ON_ERROR_STOP on\nDROP/**/TABLE a;\nSQL",
  "psql -f reset.sql",
  "psql --file=main.sql",
  'psql -c "$(cat reset.sql)"',
  "q='DROP TABLE a'; psql -c \"$q\"",
  "cat seed.sql reset.sql | /usr/local/bin/psql",
  "mysql shop < reset.sql",
  "mysql -uroot -e 'source reset.sql'",
  "mysql -e '/*!40000 DROP DATABASE shop */'",
  "mariadb -e 'CREATE OR REPLACE DATABASE shop'",
  "mysql -e \"SELECT 'it\\'s'; RESET MASTER\"",
  "echo DROP TABLE a | sqlite3 app.db",
  "printf 'TRUNCATE %s;\\n' a b | psql",
  "sqlite3 app.db .tables 'DELETE FROM users'",
  "duckdb app.duckdb -c 'DROP TABLE a'",
  "sqlcmd -Q 'DROP DATABASE shop'",
])("%s loses data", (line) => expect(why(line)).toContain("cannot be undone"));

test.each([
  "psql -c 'DELETE FROM carts WHERE id = 7'",
  "psql -c 'DELETE FROM carts WHERE 1=1 AND id = 7'",
  'psql -c "SELECT \'DROP TABLE a\', \\"drop\\" FROM t -- TRUNCATE t"',
  "psql -c 'UPDATE users SET admin = true WHERE id = 7'",
  "psql -c 'EXPLAIN UPDATE users SET admin = true'",
  "psql -c 'EXPLAIN ANALYZE SELECT * FROM users FOR UPDATE'",
  "psql -c 'INSERT INTO a VALUES (1) ON CONFLICT (id) DO UPDATE SET n = 2'",
  "psql -c 'MERGE INTO a USING b ON a.id = b.id WHEN MATCHED THEN UPDATE SET n = b.n'",
  "psql -c 'ALTER TABLE a ADD FOREIGN KEY (b) REFERENCES c ON UPDATE CASCADE ON DELETE SET NULL'",
  "mysql -e 'UPDATE a JOIN b ON a.id = b.id SET a.n = b.n; UPDATE a SET n = 1 LIMIT 5'",
  "sqlcmd -Q 'UPDATE STATISTICS users'",
  "psql -c 'EXPLAIN DELETE FROM carts'",
  "psql -c 'GRANT DELETE, TRUNCATE ON carts TO app'",
  "psql -c 'CREATE TABLE a (b int REFERENCES c ON DELETE CASCADE)'",
  "psql -c 'CREATE FUNCTION f() RETURNS void AS $$ SELECT 1; DELETE FROM a; $$ LANGUAGE sql'",
  "psql -c 'MERGE INTO a USING b ON a.id = b.id WHEN MATCHED THEN DELETE'",
  "psql -c 'ALTER TABLE a ALTER b DROP NOT NULL; DROP INDEX i; RESET ALL'",
  "psql -f seed.sql -f missing.sql truncate",
  "mysql -e 'SELECT (TRUNCATE(1.5, 0)) # DROP TABLE a'",
  "mysql -e 'DROP TEMPORARY TABLE a'",
  "sqlite3 app.db 'CREATE TRIGGER t AFTER INSERT ON a BEGIN SELECT 1; DELETE FROM b; END;'",
  "sqlite3 :memory: 'CREATE TABLE a (b); DROP TABLE a'",
  "duckdb app.duckdb -c 'CREATE OR REPLACE TABLE a AS SELECT 1'",
  "grep 'DROP TABLE' reset.sql",
])("%s does not", (line) => expect(why(line)).toBeUndefined());

test("block-destructive asks, also of what runs elsewhere, and its allow list lifts it", async () => {
  const hook = installHook(scratch(), "block-destructive", { allow: ["dropdb shop_test"] });
  const commands = [
    "psql -c 'DROP DATABASE shop'",
    "docker compose exec db mysql -e 'TRUNCATE carts'",
    "echo 'DROP TABLE a' | ssh db psql",
    "dropdb shop_test",
  ];
  const results = await Promise.all(
    commands.map((command) => hook({ tool_name: "Bash", tool_input: { command } })),
  );
  expect(results.map(({ exitCode }) => exitCode)).toEqual([2, 2, 2, 0]);
});
