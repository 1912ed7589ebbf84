import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { BLANK_STAMP, stamped } from "../../../src/hooks/shipped/stamp.ts";
import { ROOT, scratch } from "../../support/scratch.ts";

const HOOKS = ".claude/hooks";
const RUNTIME = `${HOOKS}/kit/runtime.cjs`;
const ofAnotherVersion = (text) =>
  stamped(`${text.replace(/\/\/ .* fingerprint .*/, BLANK_STAMP)}// older\n`);
const hooksIn = (repo) => Object.entries(repo.snapshot()).filter(([path]) => path.startsWith(`${HOOKS}/kit`));

async function withReviewer() {
  const repo = scratch();
  await repo.cli(["reviewer"]);
  return repo;
}

test("a second agent changes no module, and takes its own away again", async () => {
  const repo = await withReviewer();
  const before = hooksIn(repo);
  await repo.cli(["db-reader"]);
  expect(hooksIn(repo)).toEqual(expect.arrayContaining(before));
  expect(hooksIn(repo).length).toBeGreaterThan(before.length);
  await repo.cli(["remove", "db-reader"]);
  expect(hooksIn(repo)).toEqual(before);
});

test("what a formatter has laid out anew is no edit", async () => {
  const repo = await withReviewer();
  const scripts = Object.keys(repo.snapshot()).filter((path) => path.endsWith(".cjs"));
  for (const path of scripts)
    repo.write(
      path,
      repo.read(path).replaceAll(/.*biome-ignore.* format.*/g, (line) => line.replace("biome-", "biome- ")),
    );
  const style =
    "--javascript-formatter-quote-style=single --semicolons=as-needed --line-ending=crlf --line-width=110";
  // As a Biome that does not read our config would.
  const config = repo.read(".claude/.biome.json");
  rmSync(repo.path(".claude/.biome.json"));
  await repo.shell(`'${ROOT}/test/node_modules/.bin/biome' format --write ${style} ${scripts.join(" ")}`);
  repo.write(".claude/.biome.json", config);
  expect(repo.read(RUNTIME)).toContain("'use strict'\r\n");
  const before = repo.snapshot();
  expect((await repo.cli(["update"])).stdout).not.toContain("edited");
  expect(repo.snapshot()).toEqual(before);
  expect((await repo.cli(["check"])).stdout).toContain(
    "is, formatting aside, what create-claude-agent ships",
  );
  expect((await repo.cli(["refuter"])).exitCode).toBe(0);
  expect((await repo.cli(["remove", "reviewer", "refuter"])).exitCode).toBe(0);
  expect(repo.snapshot()).toEqual({});
});

test("an edited module is kept until --force, and a missing one comes back", async () => {
  const repo = await withReviewer();
  const before = repo.snapshot();
  expect(JSON.parse((await repo.cli(["check", "--json"])).stdout).kit).toMatchObject({
    verified: true,
    reformatted: 0,
  });
  repo.write(RUNTIME, `${repo.read(RUNTIME)}// mine\n`);
  rmSync(repo.path(`${HOOKS}/kit/shell.cjs`));
  expect(JSON.parse((await repo.cli(["check", "--json"])).stdout).kit.verified).toBe(false);
  expect((await repo.cli(["remove", "reviewer"])).stderr).toContain("runtime.cjs was edited");
  expect((await repo.cli(["update"])).stdout).toContain("runtime.cjs was edited, and is kept");
  expect(repo.exists(`${HOOKS}/kit/shell.cjs`)).toBe(true);
  await repo.cli(["update", "--force"]);
  expect(repo.snapshot()).toEqual(before);
});

test("adding a hook brings the entries and modules of another version along", async () => {
  const [repo, fresh] = [await withReviewer(), await withReviewer()];
  for (const path of [RUNTIME, `${HOOKS}/readonly-shell.cjs`])
    repo.write(path, await ofAnotherVersion(repo.read(path)));
  repo.write(`${HOOKS}/kit/retired.cjs`, await ofAnotherVersion(repo.read(RUNTIME)));
  for (const each of [repo, fresh]) await each.cli(["hook", "limit-delegation"]);
  expect(repo.snapshot()).toEqual(fresh.snapshot());
});
