import { rmSync } from "node:fs";
import { execaSync } from "execa";
import { describe, expect, it } from "vitest";
import { MENTIONS, variantsOf } from "../../src/harness/probe/variants.ts";
import { RESPELLINGS } from "../../src/inspect/respellings.ts";
import { scratch } from "../support/scratch.ts";

const STUBS = ["frobctl", "git", "psql"];
// One write a line, since the commands of a pipeline run at once.
const STUB = `#!/bin/sh\nprintf '%s\\n' "\${0##*/}$(printf ' <%s>' "$PWD" "$@")" >> "$HOME/log"\n`;
const changesArguments = (how) => RESPELLINGS.find((row) => row.how === how).changesArguments;

function bash(repo, command, PATH = repo.env.PATH) {
  const env = { ...repo.env, PATH };
  return execaSync("bash", ["-c", command], { cwd: repo.project, env, extendEnv: false, stdin: "ignore" });
}

describe("respellings", { timeout: 60_000 }, () => {
  const stubs = STUBS.map((name) => `bin/${name}`);
  const repo = scratch(Object.fromEntries(stubs.map((file) => [file, STUB])), { executable: stubs });
  function ranBy(command) {
    repo.write("~/log", "");
    bash(repo, command, `${repo.path("bin")}:${repo.env.PATH}`);
    return repo.read("~/log");
  }

  it.each([
    "frobctl wipe --all zone=1",
    "frobctl",
    "frobctl list | psql -q",
    "psql -c 'DROP x'",
    "git push --force origin main",
    `psql -c 'DROP TABLE "it'\\''s"'`,
    "frobctl list ~ * $HOME",
    "frobctl list | psql; git status",
    "DEBUG=1 frobctl wipe",
    "frobctl wipe # now",
    "frobctl wipe;",
  ])("of %s run the same programs with the same arguments in real bash", (command) => {
    const sorted = (line) => ranBy(line).split("\n").sort();
    const original = sorted(command);
    const same = variantsOf(command).filter(({ how }) => !changesArguments(how));
    expect(original.length).toBeGreaterThan(1);
    expect(same.length).toBeGreaterThan(2);
    for (const { command } of same) expect(sorted(command), command).toEqual(original);
  });

  const WITH_OPTIONS = ["git clean -fd", "git branch -d old", "rm -rf build"];

  it.each(WITH_OPTIONS)("of %s with other options have the same effect on real files", (command) => {
    const real = scratch({ kept: "" });
    bash(real, "git add . && git commit -qm Start");
    function effectOf(line) {
      rmSync(real.path("build"), { recursive: true, force: true });
      real.write("build/out", "");
      bash(real, `git branch -f old && ${line}`);
      return [real.snapshot(), real.git("branch")];
    }
    const original = effectOf(command);
    expect(original).not.toEqual(effectOf("true"));
    for (const each of variantsOf(command).filter(({ how }) => changesArguments(how)))
      expect(effectOf(each.command), each.command).toEqual(original);
  });

  const SQL = "psql -c 'DROP TABLE Users'";

  it("change the case of SQL's keywords, and of nothing else", () => {
    const inOtherCase = (text) => variantsOf(text).find(({ how }) => how.includes("SQL"))?.command;
    expect(inOtherCase(SQL)).toBe("psql -c 'drop table Users'");
    expect(inOtherCase("git commit -m 'Drop table support'")).toBeUndefined();
  });

  it("are all tried above", () => {
    const used = ["frobctl wipe --all zone=1", "frobctl list | psql -q", SQL, ...WITH_OPTIONS]
      .flatMap(variantsOf)
      .map(({ how }) => how);
    expect(new Set(used)).toEqual(new Set(RESPELLINGS.map(({ how }) => how)));
  });

  it("mention a command without running it", () => {
    for (const mention of MENTIONS)
      expect(ranBy(mention("frobctl 'x'; $(frobctl)"))).not.toMatch(/^frobctl/m);
  });
});
