import { expect, test } from "vitest";
import { parsePolicyFile } from "../../../src/hooks/runtime/policy.ts";
import { judgeQuery } from "../../../src/hooks/validate-readonly-query/judge.ts";
import { SQL_POLICY } from "../../../src/hooks/validate-readonly-query/policy.ts";
import { scratch } from "../../support/scratch.ts";
import { readCases } from "./support.ts";

const why = (tool, input, policy) =>
  judgeQuery(
    { tool: `mcp__${tool}`, input },
    parsePolicyFile(JSON.stringify({ default: policy }), SQL_POLICY).default,
    { env: {} },
  );
const whySql = (sql, dialect = "unknown") => why("shop__query", { sql }, { servers: { shop: dialect } });

test.each([
  ["postgres__query", { sql: "SELECT 1" }],
  ["supabase__execute_sql", { project_id: "abc", query: "SELECT 1" }],
  ["supabase__list_tables", { schemas: ["public"] }],
  ["supabase__list_migrations", {}],
  ["Neon__run_sql_transaction", { params: { sqlStatements: ["SELECT 1", "SELECT 2"] } }],
  ["dbhub__search_objects_prod", { object_type: "table", pattern: "order%" }],
  ["mysql__mysql_query", { sql: "SELECT * FROM t WHERE a = ?", params: ["it's; DROP"] }],
  ["postgres__explain_query", { sql: "SELECT 1", analyze: true }],
  ["github__search_issues", { query: "DROP TABLE in:title" }],
])("%s passes with %j", (tool, input) => expect(why(tool, input)).toBeUndefined());

test.each([
  ["postgres__query", { sql: "COMMIT; DROP TABLE t" }],
  ["shop__run", { sql: "DELETE FROM t" }],
  ["shop__execute_sql", { query: "DELETE FROM t" }],
  ["Neon__run_sql_transaction", { params: { sqlStatements: ["SELECT 1", "DELETE FROM t"] } }],
  ["postgres__explain_query", { sql: "DELETE FROM t", analyze: true }],
  ["postgres__query", { text: "DELETE FROM t" }],
  ["postgres__query", { sql: "SELECT 1", after: "DELETE FROM t" }],
  ["postgres__query", { sql: "SELECT 1", outputFile: "rows.csv" }],
  ["postgres__get_or_create_table", { name: "t" }],
  ["supabase__apply_migration", { name: "a", query: "SELECT 1" }],
  ["supabase__pause_project", { project_id: "abc" }],
  ["sqlite__append_insight", { insight: "a" }],
  ["sqlite__describe_table", { table_name: "t); DROP TABLE t; --" }],
])("%s is blocked with %j", (tool, input) => expect(why(tool, input)).toMatch(/^Blocked/));

test.each([
  "SELECT date_trunc('month', created_at), sum(total)::numeric(10, 2) FROM orders GROUP BY 1",
  "SELECT count(*) FILTER (WHERE note ILIKE '%delete%'), rank() OVER (ORDER BY 1) FROM \"orders\"; -- all",
  "WITH a AS (SELECT ifnull(b, 0), data->>'c' FROM t) SELECT * FROM a WHERE b IN (1, 2)",
  "SHOW CREATE TABLE orders",
  "DESCRIBE orders",
  "PRAGMA table_info(orders)",
  "EXPLAIN SELECT 1",
])("with the dialect unknown, %s passes", (sql) => expect(whySql(sql)).toBeUndefined());

test.each([
  "SELECT 'a\\'; SELECT restock(1); --'",
  "SELECT 'a\\''; SELECT restock(1); --'",
  "SELECT 1 # 2; SELECT restock(1)",
  "SELECT 1 --1; SELECT restock(1)",
  "SELECT 1 /* /* */; SELECT restock(1); -- */",
  "SELECT $$; SELECT restock(1); $$",
  "SELECT 1 AS [']; SELECT restock(1); --']",
  "SELECT 1 /*!, restock(1) */",
  "SELECT 1 DELETE FROM t",
  "SELECT q'[']', restock(1) FROM dual --'",
  "SELECT 1 // '\n, restock(1) --'",
  "SELECT * FROM restock(1)",
  "SELECT s.nextval FROM dual",
])("with the dialect unknown, %s is blocked", (sql) => expect(whySql(sql)).toMatch(/^Blocked/));

test("the policy names a dialect, and tools that pass", () => {
  const sql = "SELECT (data #>> '{a}') FROM t";
  expect([whySql(sql), whySql(sql, "postgres")]).toEqual([expect.any(String), undefined]);
  for (const dialect of ["postgres", "mysql", "sqlite", "duckdb"])
    expect(whySql("DELETE FROM t", dialect)).toContain("is not a read");
  expect(why("db__ping", {})).toContain('add it to "tools"');
  expect(why("db__ping", {}, { tools: ["mcp__db__ping"] })).toBeUndefined();
});

test("what any one engine's fixtures block is blocked with the dialect unknown", () => {
  const writes = ["postgres", "mysql", "sqlite", "duckdb"].flatMap((engine) =>
    readCases(engine).block.filter((sql) => whySql(sql, engine)),
  );
  expect(writes.length).toBeGreaterThan(200);
  expect(writes.filter((sql) => !whySql(sql))).toEqual([]);
});

test("hook --agent covers the agent's MCP servers", async () => {
  const head = "name: mine\ndescription: Reads.\ntools: Bash, mcp__postgres__query";
  const repo = scratch({ ".claude/agents/mine.md": `---\n${head}\n---\nRead.\n` });
  await repo.cli(["hook", "validate-readonly-query", "--agent", "mine"]);
  const call = (sql, expect) => ({ tool: "mcp__postgres__query", input: { sql }, expect });
  const cases = [call("DROP TABLE orders", "block"), call("SELECT 1", "pass")];
  repo.write("mine.test.yaml", JSON.stringify({ agent: "mine", cases }));
  const { exitCode, stdout } = await repo.cli(["test", "mine.test.yaml"]);
  expect(exitCode, stdout).toBe(0);
});
