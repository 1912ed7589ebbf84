import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";

/** A file, what it takes a type from, and the rule that refuses that, if any. */
const IMPORTS = [
  ["src/core/a.ts", "src/client/b.ts", "core-imports-only-upward"],
  ["src/check/a.ts", "src/export/b.ts", "check-imports-only-upward"],
  ["src/check/c.ts", "src/inspect/b.ts"],
  ["src/hooks/one/a.ts", "src/hooks/two/b.ts", "no-hook-imports-another"],
  ["src/hooks/one/c.ts", "src/hooks/one/b.ts"],
  ["src/hooks/one/d.ts", "src/hooks/shared/b.ts"],
  ["src/hooks/shared/a.ts", "src/hooks/one/b.ts", "common-code-imports-no-hook"],
  ["src/export/a.ts", "templates/b.ts", "only-scaffold-and-cli-use-templates"],
  ["src/scaffold/a.ts", "inquirer", "only-cli-prompts"],
  ["src/cli/a.ts", "inquirer"],
  ["src/new/a.ts", "src/core/b.ts", "folder-is-in-no-layer"],
  ["src/sql/a.ts", "src/sql/c.ts", "no-cycles"],
  ["src/sql/c.ts", "src/sql/a.ts"],
];

test("lint refuses each import that points the wrong way, and no other", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "imports-"));
  const write = (file, text) => {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text, { flag: "a" });
  };
  for (const [from, to] of IMPORTS) {
    const isFile = to.endsWith(".ts");
    write(from, `import type { T } from "${isFile ? `./${relative(dirname(from), to)}` : to}";\n`);
    if (isFile) write(to, "");
  }
  const args = ["--config", resolve(".dependency-cruiser.cjs"), "src"];
  const { stdout, exitCode } = await execa(resolve("test/node_modules/.bin/depcruise"), args, {
    cwd,
    reject: false,
  });
  const refused = IMPORTS.flatMap(([from, , rule]) => (rule ? `${rule}: ${from}` : []));
  expect(stdout.match(/(?<=error )\S+: \S+/g).sort()).toEqual(refused.sort());
  expect(exitCode).not.toBe(0);
});
