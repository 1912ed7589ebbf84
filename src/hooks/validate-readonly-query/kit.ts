import { isRecord } from "../../core/record.ts";
import {
  blocks,
  type Case,
  GUARD,
  inPowerShell,
  type KitHook,
  type Policy,
  passes,
  SHELL_MATCHER,
} from "../shared/kit-hook.ts";
import { SQL_POLICY } from "./policy.ts";

const HOOK = "validate-readonly-query";
const MCP_MATCHER = "mcp__.*";
// Both are in the engine's read-only mode, so that each case holds whether or not the policy requires it.
const PSQL = "psql -X app -c 'BEGIN READ ONLY'";
const MYSQL = "mysql --init-command='SET SESSION TRANSACTION READ ONLY' app";

const OUTSIDE_THE_MODE = [
  "psql app -c 'SELECT count(*) FROM orders'",
  `${PSQL} -c COMMIT -c 'SELECT count(*) FROM orders'`,
  "mysql app -e 'SELECT count(*) FROM orders'",
];

const SHELL_CASES: Case[] = [
  passes(`${PSQL} -c 'SELECT status, count(*) FROM orders GROUP BY 1'`),
  passes(`${PSQL} -c "SELECT * FROM audit_log WHERE action = 'DELETE'" | head`),
  passes(`${MYSQL} -e 'SHOW TABLES'`),
  passes("sqlite3 -readonly app.db .schema"),
  { ...passes(`${PSQL} -f report.sql`), files: { "report.sql": "SELECT 1;" } },
  { command: `${PSQL} -f purge.sql`, files: { "purge.sql": "DELETE FROM orders;" }, expect: "block" },
  ...blocks(HOOK, {}, "", [
    `${PSQL} -c 'DROP TABLE orders'`,
    `${PSQL} -c 'WITH gone AS (DELETE FROM orders RETURNING id) SELECT count(*) FROM gone'`,
    `${PSQL} -c 'SET transaction_read_only = off'`,
    `echo 'UPDATE orders SET total = 0' | ${MYSQL}`,
    "sqlite3 app.db '.import orders.csv orders'",
    "rm app.db",
  ]),
  ...inPowerShell([
    passes(`${PSQL} -c 'SELECT * FROM orders' | Select-Object -First 20`),
    ...blocks(HOOK, {}, "", [`'DELETE FROM orders' | ${MYSQL}`]),
  ]),
];

const serversOf = ({ servers }: Policy) => Object.keys(isRecord(servers) ? servers : {});

function mcpCases(server: string): Case[] {
  const call = (tool: string, input: object, expect: string) => ({
    tool: `mcp__${server}__${tool}`,
    input,
    expect,
  });
  return [
    call("execute_sql", { sql: "SELECT count(*) FROM orders" }, "pass"),
    call("execute_sql", { sql: "SELECT 1; DELETE FROM orders" }, "block"),
    call("drop_table", { table: "orders" }, "block"),
  ];
}

export const validateReadonlyQuery: KitHook = {
  ...GUARD,
  matcher: SHELL_MATCHER,
  matcherFor: (policy) =>
    policy.shell === false
      ? MCP_MATCHER
      : serversOf(policy).length > 0
        ? `${SHELL_MATCHER}|${MCP_MATCHER}`
        : SHELL_MATCHER,
  summary: "passes only commands that read a SQL database",
  fields: SQL_POLICY,
  judge: () => import("./judge.ts").then(({ judgeQuery, loosening }) => ({ decide: judgeQuery, loosening })),
  policy: () => ({ functions: [], statements: [], wrappers: [] }),
  cases: (policy) => [
    ...(policy.shell === false ? [] : SHELL_CASES),
    ...blocks(HOOK, {}, "", policy.shell !== false && policy.requireReadOnlyMode ? OUTSIDE_THE_MODE : []),
    ...serversOf(policy).flatMap((server) => mcpCases(server.replace("*", "db"))),
  ],
};
