import { execa } from "execa";
import { expect, test } from "vitest";
import { CLIENT } from "../support/client.ts";
import { ROOT, readJsonLines, scratch } from "../support/scratch.ts";

const verdict = (id, command, outcome) => ({
  id,
  event: "PreToolUse",
  matcher: null,
  handler: { type: "command", command },
  tool: "Bash",
  input: { command: "touch made" },
  outcome,
});
const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

test("record shows the rows that a client answers differently, and writes them when asked", async () => {
  const content = "---\nname: probe\ndescription: Probes\ntools: Read\n---\n";
  const loading = { id: "plain", path: ".claude/agents/probe.md", content, loads: true, name: "probe" };
  const repo = scratch({
    "verdicts.jsonl": lines(verdict("same", "exit 2", "block"), verdict("stale", "exit 1", "block")),
    "loading.jsonl": lines({ ...loading, tools: ["Bash"] }),
  });
  const record = (...args) =>
    execa("npm", ["run", "-s", "record", "--", "--client", CLIENT, "--fixtures", repo.project, ...args], {
      cwd: ROOT,
      reject: false,
    });
  const before = repo.snapshot();

  const { exitCode, stdout } = await record();
  expect(exitCode).toBe(1);
  expect(stdout).toContain('1 of 2 rows changed\n  stale: outcome was "block", is "pass"');
  expect(stdout).toContain('plain: tools was ["Bash"], is ["Read"]');
  expect(repo.snapshot()).toEqual(before);

  expect((await record("--write", "--only", "stale")).exitCode).toBe(0);
  expect(readJsonLines(repo.path("verdicts.jsonl")).map(({ outcome }) => outcome)).toEqual(["block", "pass"]);
  expect(repo.read("loading.jsonl")).toBe(before["loading.jsonl"]);
});
