import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { followShell } from "../../../src/guards/shell/follow.ts";
import { readPlain } from "../../../src/guards/shell/plain.ts";
import { ROOT } from "../../support/scratch.ts";
import { commandsIn } from "../readonly-shell/cases.ts";

function expectSameAsParser(commands, least) {
  const plain = commands.filter((command) => readPlain(command, { cwd: ROOT }));
  for (const command of plain)
    expect(readPlain(command, { cwd: ROOT }), command).toEqual(followShell(command, { cwd: ROOT }));
  expect(plain.length).toBeGreaterThan(least);
}

test("gives the parser's result on everyday commands", () => {
  expectSameAsParser([...commandsIn("reads.txt"), ...commandsIn("writes.txt")], 300);
});

test("gives the parser's result on generated ones", () => {
  const part = fc.constantFrom(
    ..."a§ls § § §cd src§'§\"§'a b'§\"\\|\"§\\§*§?§=§~§2§2>&1§>/dev/null§ | § && §||§;§\n§&§-§!§#§{§$".split(
      "§",
    ),
  );
  const command = fc.array(part, { maxLength: 8 }).map((parts) => parts.join(""));
  const options = {
    numRuns: Number(process.env.FUZZ_RUNS ?? 20_000),
    seed: Number(process.env.FUZZ_SEED ?? 1),
  };
  expectSameAsParser(fc.sample(command, options), 50);
});

test("leaves alone every program that the analysis names and treats specially", () => {
  const source = ["wrappers", "runners", "command", "variables"].map((file) =>
    readFileSync(join(ROOT, `src/guards/shell/${file}.ts`), "utf8"),
  );
  const names = [...new Set(source.join().match(/\b[a-z]+\b/g))];
  expectSameAsParser(
    names.flatMap((name) => ["ls a", "-x ls", "-c ls", "-v a"].map((args) => `${name} ${args}; ls`)),
    100,
  );
});
