import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shellQuote } from "../../src/core/shell-quote.ts";
import { folderWith, readCases, reasonFor } from "../hooks/validate-readonly-query/support.ts";
import { fuzz } from "../support/fuzz.ts";
import { FULL } from "../support/needs.ts";
import { START } from "./clients/servers.ts";

const RO = "PGOPTIONS='-c default_transaction_read_only=on'";
const INIT = "--init-command='SET SESSION TRANSACTION READ ONLY'";
const TIMED_URL = "postgres:///shop?options=-cwork_mem%3D4096";
const ENV = { DATABASE_URL: "postgres:///shop", TIMED_URL, DB_USER: "root" };
const FILES = {
  "hits.sql": "SELECT * FROM hits;\n",
  "twice.sql": "SELECT * FROM hits;\nSELECT * FROM hits;\n",
  "quits.sql": "\\q\nBEGIN READ ONLY;\n",
  "missing-mode.sql": "SET SESSION transaction_read_only = 1;\nSELECT * FROM hits;\n",
  "plain.env": "URL=postgres:///shop\n",
  "timed.env": `URL=${TIMED_URL}\n`,
  "service.env": "PGSERVICE=timed\n",
  ".pg_service.conf": "[timed]\ndbname=shop\noptions=-c statement_timeout=5000\n",
  "init.cnf": "[mysql]\ninit-command=SET wait_timeout = 60\n",
  "unread.cnf": "[other]\ninit-command=SET SESSION TRANSACTION READ ONLY\n",
};
const cwd = folderWith(FILES);
const why = (command, more) =>
  reasonFor(command, { cwd, env: ENV, policy: { requireReadOnlyMode: true }, ...more });
const spelled = (line) =>
  line
    .replaceAll("BRO", "-c 'BEGIN READ ONLY'")
    .replace(/\bRO\b/g, RO)
    .replaceAll("INIT", INIT);

/** Each view moves a counter that no rollback takes back, so even a write that is never committed shows. */
const ENGINES = {
  postgres: {
    view: `CREATE SEQUENCE hit_count; SELECT nextval('hit_count');
      CREATE FUNCTION hit() RETURNS bigint LANGUAGE sql SECURITY DEFINER AS $$ SELECT nextval('hit_count') $$;
      CREATE VIEW hits AS SELECT hit();`,
    count: "SELECT last_value FROM hit_count",
    steps: [
      ...["BEGIN READ ONLY", "BEGIN READ ONLY", "BEGIN", "SET TRANSACTION READ ONLY", "COMMIT", "ROLLBACK"],
      ...[
        "COMMIT AND CHAIN",
        "SAVEPOINT a",
        "ROLLBACK TO a",
        "RELEASE a",
        "SET work_mem = 1",
        "SELECT 1 / 0",
      ],
      ...["\\c shop", "\\g", "\\set ON_ERROR_ROLLBACK on", "\\set AUTOCOMMIT off", "TABLE hits"],
    ],
    options: ["", "-X", "-X -1", "-X -v ON_ERROR_ROLLBACK=on"],
    commands: (options, steps) => {
      const script = steps.map((step) => (step[0] === "\\" ? step : `${step};`)).join("\n");
      return [
        `psql ${options} ${steps.map((step) => `-c ${shellQuote(step)}`).join(" ")}`,
        `psql ${options} -c ${shellQuote(script)}`,
        `psql ${options} <<< ${shellQuote(script)}`,
      ];
    },
  },
  mysql: {
    view: `CREATE TABLE hit_log (a int) ENGINE = MyISAM; INSERT INTO hit_log VALUES (0);
      DELIMITER //
      CREATE FUNCTION hit() RETURNS int BEGIN INSERT INTO hit_log VALUES (1); RETURN 1; END//
      CREATE VIEW hits AS SELECT hit() AS hit//`.replace(/^ +/gm, ""),
    count: "SELECT count(*) FROM hit_log",
    steps: [
      ...[
        "START TRANSACTION READ ONLY",
        "SET SESSION TRANSACTION READ ONLY",
        "SET TRANSACTION READ ONLY",
        "BEGIN",
      ],
      ...["COMMIT", "ROLLBACK", "COMMIT AND CHAIN", "COMMIT RELEASE", "SAVEPOINT a", "SET autocommit = 0"],
      ...[
        "SET autocommit = 1",
        "use shop",
        "CHECKSUM TABLE orders",
        "source twice.sql",
        "SELECT * FROM orders",
      ],
    ],
    options: ["", "--reconnect", "--force"],
    commands: (options, steps) => [`mysql shop ${options} <<< ${shellQuote(steps.join(";\n"))}`],
  },
};

describe.each(Object.entries(ENGINES))("%s", (name, engine) => {
  const { pass, block } = readCases(`mode-${name}`);
  const [passing, blocked] = [pass.map(spelled), block.map(spelled)];

  test("the read-only forms pass", () => expect(passing.filter((command) => why(command))).toEqual([]));
  test("every way out is blocked", () => expect(blocked.filter((command) => !why(command))).toEqual([]));

  describe.runIf(FULL)("on the real server", () => {
    let db = null;
    beforeAll(async () => {
      db = await START[name]();
      db.query(engine.view);
      const own = { ".my.cnf": `[client]\nsocket=${db.folder}/socket\nuser=root\n` };
      for (const [file, text] of Object.entries({ ...FILES, ...own }))
        writeFileSync(join(db.folder, file), text);
    });
    afterAll(() => db?.stop());

    function writes(command) {
      const before = db.query(engine.count);
      const env = {
        ...ENV,
        PATH: process.env.PATH,
        HOME: db.folder,
        PGHOST: db.folder,
        PGUSER: "owner",
        PGDATABASE: "shop",
      };
      execaSync("bash", ["-c", command], { cwd: db.folder, env, extendEnv: false, reject: false, input: "" });
      return db.query(engine.count) !== before;
    }

    test("no command that passes writes through the view", () => expect(passing.filter(writes)).toEqual([]));
    test("each way out that is blocked would write", () => {
      expect(blocked.filter((command) => !writes(command))).toEqual([]);
    });

    test("nor does any generated order of statements that passes", () => {
      const steps = fc.array(fc.constantFrom(...engine.steps), { minLength: 1, maxLength: 5 });
      const samples = fc.sample(fc.tuple(fc.constantFrom(...engine.options), steps), fuzz(400));
      const commands = samples.flatMap(([options, each]) =>
        engine.commands(options, [...each, "SELECT * FROM hits"]),
      );
      const passed = [...new Set(commands)].filter((command) => !why(command));
      expect(passed.length).toBeGreaterThan(30);
      expect(writes(passed.join("\n")) ? passed.filter(writes).concat("one of them") : []).toEqual([]);
    });
  });
});

test.each([
  [`${RO} sudo -u postgres psql -c 'TABLE hits'`, false],
  [`${RO} su postgres -c "psql -c 'TABLE hits'"`, false],
  [`${RO} docker exec db psql -c 'TABLE hits'`, false],
  [`${RO} bin/db -c 'TABLE hits'`, false],
  [`sudo -u postgres env ${RO} psql -c 'TABLE hits'`, true],
  [`docker exec -e ${RO} db psql -c 'TABLE hits'`, true],
  [`kubectl exec db -- env ${RO} psql -c 'TABLE hits'`, true],
  ["bin/db -c 'BEGIN READ ONLY' -c 'TABLE hits'", true],
])("a variable counts only where it reaches the client: %s", (command, passes) => {
  const policy = { requireReadOnlyMode: true, wrappers: [{ command: "bin/db", arguments: "psql" }] };
  expect(why(command, { policy })).toEqual(passes ? undefined : expect.stringContaining("read-only mode"));
});

test.each([
  [`${RO} psql -p 6432 shop`],
  [`${RO} psql -h db-pooler.example.com shop`],
  [`${RO} PGPORT=6543 psql shop`],
  [`${RO} psql shop`, { PGHOST: "pgbouncer" }],
  [`${RO} psql "$URL"`, { URL: "postgres://db:6432/shop" }],
  ["psql 'port=6432 options=-cdefault_transaction_read_only=on'"],
])("at a pooler only a transaction counts: %s", (psql, env = {}) => {
  expect(why(`${psql} -c 'TABLE hits'`, { env })).toContain("read-only mode");
  expect(why(`${psql} -c 'BEGIN READ ONLY' -c 'TABLE hits'`, { env })).toBeUndefined();
});

test("an inherited service takes the place of PGOPTIONS", () => {
  expect(why(`${RO} psql -c 'TABLE hits'`, { env: { PGSERVICE: "timed" } })).toContain("read-only mode");
});

test.each(["psql -c 'TABLE hits'", "mysql -e 'SELECT 1'"])(
  "both forms in the message for %s pass",
  (command) => {
    const forms = why(command).match(/(?<=`)(psql|mysql|PGOPTIONS)[^`]+/g);
    const filled = forms.map((form) =>
      form.replace("SELECT ...", "SELECT 1").replace("...", "-c 'SELECT 1'"),
    );
    expect(filled.map((form) => why(form))).toEqual([undefined, undefined]);
    expect(why(command, { policy: {} })).toBeUndefined();
  },
);

test("PowerShell has a form that passes", () => {
  expect(why("psql shop -c 'BEGIN READ ONLY' -c 'TABLE hits'", { isPowerShell: true })).toBeUndefined();
  expect(why("psql shop -c 'TABLE hits'", { isPowerShell: true })).toContain("read-only mode");
});
