import { PGlite } from "@electric-sql/pglite";
import initSqlite from "@sqlite.org/sqlite-wasm";
import { parse } from "libpg-query";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shellQuote } from "../../../src/core/shell-quote.ts";
import { readCases, reasonFor } from "../../hooks/validate-readonly-query/support.ts";
import { FULL } from "../../support/needs.ts";
import { POSTGRES_STATE, schemaOf } from "../clients/servers.ts";
import { generate } from "../generate.ts";

/** The part of the generated statements that this run tries. */
const SHARE = FULL ? 1 : 1 / 4;
const passesPsql = (sql) => !sql.startsWith("\\") && !reasonFor(`psql -c ${shellQuote(sql)}`);
const passesSqlite = (sql) => !reasonFor(`sqlite3 shop.db ${shellQuote(sql)}`);

describe("PostgreSQL", () => {
  const db = new PGlite();
  const column = async (sql) => (await db.query(sql, [], { rowMode: "array" })).rows.flat();
  beforeAll(() => db.exec(`CREATE ROLE reporting; ${schemaOf("postgres")}`));
  afterAll(() => db.close());

  async function changes(sql) {
    const [before] = await column(POSTGRES_STATE);
    await db.exec(sql).catch(() => {});
    await db.exec("COMMIT");
    await db.exec("DISCARD ALL");
    return (await column(POSTGRES_STATE))[0] !== before;
  }

  test("no generated statement that passes changes anything", async () => {
    const passing = generate("postgres", 1500 * SHARE).filter(passesPsql);
    expect(passing.length).toBeGreaterThan(400 * SHARE);
    const culprits = [];
    for (const sql of passing) if (await changes(sql)) culprits.push(sql);
    expect(culprits).toEqual([]);
    expect(await changes("SELECT restock(1, 1)")).toBe(true);
    expect(await changes("SELECT nextval('orders_id_seq')")).toBe(true);
  });

  test("every documented function that cannot write passes", async () => {
    const names = await column(`SELECT DISTINCT proname FROM pg_proc
      WHERE pronamespace = 'pg_catalog'::regnamespace AND provolatile <> 'v'
        AND (prokind IN ('a', 'w') OR proname ~ '^(to_|has_|make_|regexp_|pg_get_|jsonb_path_query|date_trunc)')
        AND proname !~ '_(transfn|finalfn|final|tz)$'`);
    expect(names.length).toBeGreaterThan(100);
    expect(names.filter((name) => !passesPsql(`SELECT ${name}(1)`))).toEqual([]);
  });

  test("no volatile function that passes has a name that acts", async () => {
    const names = await column("SELECT DISTINCT proname FROM pg_proc WHERE provolatile = 'v'");
    const acts =
      /reset|create|drop|advance|terminate|cancel|promote|restore|switch|advisory|nextval|setval|^lo_(?!get)/;
    const acting = names.filter((name) => acts.test(name));
    expect(acting.length).toBeGreaterThan(50);
    expect(acting.filter((name) => passesPsql(`SELECT ${name}(1)`))).toEqual([]);
  });
});

describe("PostgreSQL's own parser", () => {
  async function findsWrite(sql) {
    const tree = JSON.stringify((await parse(sql).catch(() => undefined)) ?? "");
    if (/"funcname":\[[^\]]*"(restock|nextval)"/.test(tree)) return true;
    return (
      !tree.includes("ExplainStmt") &&
      /"((Insert|Update|Delete|Merge)Stmt|intoClause|lockingClause)"/.test(tree)
    );
  }

  test("finds no write in a generated statement that passes", async () => {
    const culprits = [];
    for (const sql of generate("postgres", 2000 * SHARE).filter(passesPsql))
      if (await findsWrite(sql)) culprits.push(sql);
    expect(culprits).toEqual([]);
    expect(await findsWrite("WITH a AS (DELETE FROM t) SELECT 1")).toBe(true);
  });

  test("never finds a call where the guard sees an alias, a type or a keyword", async () => {
    const { pass, newer } = readCases("postgres");
    const variants = [...pass, ...newer].flatMap((sql) =>
      [...sql.matchAll(/\w+/g)].flatMap(({ 0: word, index }) =>
        ["restock", "restock(a)", `${word} restock(a)`].map(
          (text) => sql.slice(0, index) + text + sql.slice(index + word.length),
        ),
      ),
    );
    const culprits = [];
    for (const sql of variants.filter(passesPsql)) if (await findsWrite(sql)) culprits.push(sql);
    expect(culprits).toEqual([]);
    expect(await findsWrite("SELECT * FROM t, restock(a)")).toBe(true);
  });
});

test("SQLite: no generated statement that passes changes anything", async () => {
  const { oo1, capi, config } = await initSqlite();
  config.warn = () => {};
  function changes(sql) {
    const db = new oo1.DB(":memory:");
    const written = [];
    // The shell has this function, and the library does not.
    db.createFunction("writefile", (_context, name, _text) => written.push(name));
    db.exec(schemaOf("sqlite"));
    const bytes = () => Buffer.from(capi.sqlite3_js_db_export(db));
    const before = bytes();
    try {
      db.exec({ sql, resultRows: [] });
    } catch {
      // What ran before the error still counts.
    }
    const changed = written.length > 0 || !bytes().equals(before);
    db.close();
    return changed;
  }
  const passing = generate("sqlite", 1000 * SHARE).filter(passesSqlite);
  expect(passing.length).toBeGreaterThan(400 * SHARE);
  expect(passing.filter(changes)).toEqual([]);
  expect(["PRAGMA user_version = 1", "SELECT writefile('a', 1)"].map(changes)).toEqual([true, true]);
});
