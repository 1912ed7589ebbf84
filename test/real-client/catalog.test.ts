import { expect, test } from "vitest";
import { CATALOG } from "../../templates/agents/index.ts";
import { delegate, runClient } from "../support/client.ts";
import { installed } from "./installed.ts";

// An agent that has Bash gets no Grep or Glob, and `memory` adds Write and Edit.
const TOOLS = {
  "code-reviewer": "Bash Read",
  "security-auditor": "Bash Read",
  refuter: "Bash Read",
  "test-writer": "Bash Edit Read Write",
  "flaky-detector": "Bash Read",
  Explore: "Glob Grep Read",
  "db-reader": "Bash",
  "dep-auditor": "Bash Read",
  refactorer: "Bash Edit Read Write",
  coordinator: "Agent Bash Read",
  researcher: "Edit Glob Grep Read WebFetch WebSearch Write",
  verification: "Bash Read",
  planner: "Glob Grep Read",
  debugger: "Bash Edit Read",
  "docs-writer": "Edit Glob Grep Read Write",
};

test.each(["project", "user"])("every catalog agent loads with the tools we meant (%s)", async (scope) => {
  const repo = await installed(CATALOG, { scope });
  const calls = CATALOG.map((name) => delegate(name, [], { background: true }));
  const { main, stderr } = await runClient(repo, [calls]);
  expect(stderr).toBe("");
  const started = CATALOG.map((name, index) => [name, main.results[index].subagent]);
  expect(Object.fromEntries(started.map(([name, agent]) => [name, agent?.tools.join(" ")]))).toEqual(TOOLS);

  for (const [name, { system }] of started) {
    const text = repo.read(`${scope === "user" ? "~/" : ""}.claude/agents/${name}.md`);
    expect(system).toContain(text.slice(text.indexOf("\n---\n") + 5).trim());
  }
});
