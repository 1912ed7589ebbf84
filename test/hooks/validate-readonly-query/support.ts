import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parsePolicyFile } from "../../../src/hooks/runtime/policy.ts";
import { judgeQuery } from "../../../src/hooks/validate-readonly-query/judge.ts";
import { SQL_POLICY } from "../../../src/hooks/validate-readonly-query/policy.ts";
import { ROOT } from "../../support/scratch.ts";

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "sql-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const empty = folderWith();

/** The guard's reason to block the command, or undefined. Nothing is run. */
export function reasonFor(
  command,
  { files, cwd = files ? folderWith(files) : empty, policy, isPowerShell, env } = {},
) {
  const file = parsePolicyFile(JSON.stringify({ default: policy }), SQL_POLICY);
  const call = { tool: isPowerShell ? "PowerShell" : "Bash", input: { command }, cwd };
  return judgeQuery(call, file.default, { env: { HOME: cwd, ...env } });
}

export const heredoc = (client, script) => `${client} <<'END_OF_SCRIPT'\n${script}\nEND_OF_SCRIPT`;

/** A fixture's cases by heading. Each is one line, with ⏎ for a line feed and ␍ for a carriage return. */
export function readCases(name) {
  const sections = readFileSync(join(ROOT, `test/fixtures/sql/${name}.txt`), "utf8").split(/^## /m);
  const under = (heading) =>
    (sections.find((section) => section.startsWith(`${heading}\n`)) ?? "")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.replaceAll("⏎", "\n").replaceAll("␍", "\r"));
  return {
    pass: under("pass"),
    newer: under("pass, with an extension or a newer server"),
    block: under("block"),
  };
}

export const CLIENTS = {
  postgres: "psql shop",
  mysql: "mysql shop",
  sqlite: "sqlite3 shop.db",
  duckdb: "duckdb",
};
