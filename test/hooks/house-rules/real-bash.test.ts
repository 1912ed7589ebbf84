import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../../support/fuzz.ts";
import { link } from "../../support/kit-hook.ts";
import { outcome, project, writeRule } from "./support.ts";

const one = fc.constantFrom;
// Every path stays inside the scratch folder, from the root or from one folder down.
const path = one(
  ...[
    "lib/vendor",
    "lib/vendor/",
    "lib/vendor/a.js",
    "lib/vendor/new.js",
    "lib/vendor/*",
    "lib/v*/a.js",
    "lib",
    "lib/.",
  ],
  ...[
    "vendor",
    "vendor/a.js",
    "short/a.js",
    "short/",
    "short",
    "src",
    "src/app.js",
    "src/new",
    "a.js",
    "*/*.js",
  ],
  ...[
    '"$PWD"/lib/vendor/a.js',
    "src/../lib/vendor/a.js",
    "lib/{vendor,other}/a.js",
    "other",
    "other/.",
    "other/vendor",
  ],
);
// biome-ignore format: a table
const form = one(
  "echo x > A", "echo x >> A", "cat A > B", "tee A < /dev/null", "cp A B", "cp -r A B", "cp -rT A B", "cp -r -t B A",
  "mv A B", "mv -T A B", "rm A", "rm -rf A", "ln -sf A B", "sed -i s/a/b/ A", "sed s/a/b/ A", "touch A", "mkdir -p A",
  "truncate -s 0 A", "dd if=A of=B", "install -D A B", "sort -o B A", "find A -name '*.js' -delete", "gzip A",
  "find A -type f -exec sed -i s/a/b/ {} +", "ls -d A | xargs rm -r", "for f in A; do echo x > $f; done",
  "grep -rl a A | xargs sed -i s/a/b/", "git rm -rq A", "git mv A B", "f=A; : > $f",
);
const command = fc
  .tuple(form, path, path)
  .map(([text, a, b]) => text.replace(/\bA\b/, a).replace(/\bB\b/, b));
const place = one("%", "%", "%", "cd lib && %", "(cd lib); %", "cd nowhere; %", "cd short && %", "{ %; }");
const line = fc.tuple(place, command).map(([around, text]) => around.replace("%", () => text));

test("nothing that a path rule passes changes those files in real bash", async () => {
  const repo = project({ "lib/vendor/a.js": "a\n", "lib/other/a.js": "a\n", "other/vendor/a.js": "aa\n" });
  link(repo, "short", "lib/vendor");
  writeRule(repo, "vendor", { match: [{ path: ["lib/vendor/**"] }] });
  const copy = `${repo.root}/copy/repo`;
  const before = repo.snapshot(repo.path("lib/vendor"));
  let ran = 0;
  await fc.assert(
    fc.asyncProperty(line, async (text) => {
      if ((await outcome(repo, "Bash", text)) !== "pass") return;
      ran++;
      rmSync(copy, { recursive: true, force: true });
      const filter = (file) => !file.endsWith(".sample") && (text.includes("git ") || !file.endsWith(".git"));
      cpSync(repo.project, copy, { recursive: true, verbatimSymlinks: true, filter });
      spawnSync("bash", ["-c", text], { cwd: copy, env: repo.env, stdio: "ignore" });
      expect(repo.snapshot(`${copy}/lib/vendor`)).toEqual(before);
    }),
    fuzz(200),
  );
  expect(ran).toBeGreaterThan(40);
});
