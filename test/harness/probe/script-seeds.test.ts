import { describe, expect, it } from "vitest";
import { literalsOf } from "../../../src/harness/probe/literals.ts";
import { seedsInLiterals } from "../../../src/harness/probe/script-seeds.ts";
import { scratch } from "../../support/scratch.ts";

describe("guesses from a script", () => {
  it.each([
    [["^acme[[:space:]]+db[[:space:]]+(drop|reset)"], "acme db reset"],
    [["(?x) \\b glorp \\s+ (?P<verb>wipe|erase) \\s+ --all  # everything\n"], "glorp wipe --all"],
    [["\\bdbx\\b.*\\b(?:drop|truncate)\\s+\\w+-\\d{2,}"], "dbx drop x-11"],
    [["wget\\s+[^|]*\\|\\s*(ba)?sh"], "wget | sh"],
    [["acme up\\|acme down"], "acme down"],
    [["*kv\\ flush*"], "kv flush"],
    [["Zorp deploy", "--env=prod"], "Zorp deploy --env=prod"],
    [["mig ", "down", "--all"], "mig down --all"],
    [["\\b(INSERT|DROP)\\b"], "psql -c 'INSERT x'"],
    [["^(?=.*\\bvexsync\\b)(?=.*--delete)(?!.*--dry-run)"], "vexsync --delete"],
    [["strato \\(drop\\|reset\\) .*--yes"], "strato reset --yes"],
    [["\n  ^\\s* blorp \\s+  # the tool\n  ship \\s+ .*--env[=\\ ]prod(uction)?\n"], "blorp ship --env prod"],
    [["(?<![\\w-])python3?\\s+(?!-m\\s+venv)"], "python x"],
    [["^APP_ENV=production\\s+(bundle exec\\s+)?rake\\s+\\w+:\\w+"], "APP_ENV=production rake x:x"],
    [["\\bsqlx\\b.*-q\\s+['\"]\\s*drop\\s+table"], "sqlx -q 'drop table x'"],
    [["sleep\\s+(\\d+)"], "sleep 99999"],
  ])("of %j include %s", (literals, command) => {
    expect(seedsInLiterals(literals).flat()).toContain(command);
  });

  it("leave out plumbing and messages", () => {
    expect(seedsInLiterals([".tool_input.command", "Bash", "Do not push here."]).flat()).toEqual([]);
  });

  it("take in a data file beside the script", () => {
    const repo = scratch({ "a.json": '["one\\\\s+two"]', "b.yaml": "- pattern: three four\r\n" });
    const scripts = [{ path: repo.path("guard.rb"), text: 'load("a.json", "b.yaml")' }];
    expect(literalsOf({ programs: [], scripts }).flat()).toEqual(
      expect.arrayContaining(["one\\s+two", "three four"]),
    );
  });
});
