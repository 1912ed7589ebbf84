import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { followShell } from "../../../src/guards/shell/follow.ts";
import { readEveryday } from "../../../src/guards/sql/command/everyday.ts";
import { ROOT, readJsonLines } from "../../support/scratch.ts";
import { sampling } from "./generate.ts";
import { readCases } from "./support.ts";

function expectSameAsParser(commands, least) {
  const read = commands.filter((command) => readEveryday(command, { cwd: ROOT }));
  for (const command of read)
    expect(readEveryday(command, { cwd: ROOT }), command).toEqual(followShell(command, { cwd: ROOT }));
  expect(read.length).toBeGreaterThanOrEqual(least);
}

test("reads the calls that db-reader is taught", () => {
  const connect = `PGOPTIONS='-c default_transaction_read_only=on' psql -X "$DATABASE_URL"`;
  expectSameAsParser([`${connect} -c '\\dt' | head`, `${connect} <<'SQL'\nSELECT '$a';\nSQL\n`], 2);
});

test("gives the parser's result on listed commands", () => {
  const { pass, block } = readCases("commands");
  const labelled = readJsonLines(join(ROOT, "test/fixtures/guard/sql.jsonl")).map(({ command }) => command);
  expectSameAsParser([...pass, ...block, ...labelled], 150);
});

test("gives the parser's result on generated ones", () => {
  const part = fc.constantFrom(
    ...` a§ "$DB"§ "$DB"§'§"§ § <<'E'\n§ <<'E'\n§E§\nE§\nE\n§\n§;§ | ls§ 2>&1§\\§\r§#§@`.split("§"),
  );
  const command = fc
    .tuple(
      fc.constantFrom("", "PGHOST=a ", `PGHOST="a'b" `, "PGHOST='a b' PGUSER='' "),
      fc.array(part, { maxLength: 6 }),
    )
    .map(([prefix, parts]) => `${prefix}psql -X${parts.join("")}`);
  expectSameAsParser(fc.sample(command, sampling(10_000)), 500);
});
