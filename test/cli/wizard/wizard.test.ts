import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ownFields } from "../../../src/client/start-check.ts";
import { authoring, DESCRIPTION } from "../../scaffold/author/support.ts";
import { lacks } from "../../support/needs.ts";
import { terminal } from "../../support/terminal.ts";

/** Each step waits for its question, types any text, then presses its keys and Enter. */
async function fill(session, steps) {
  for (const [question, keys = [], text] of steps) {
    await session.waitFor(question);
    if (text) session.type(text);
    session.press(...keys, "Enter");
    expect(session.hasWrapped()).toBe(false);
  }
}

describe.skipIf(lacks("tmux"))("in a terminal", () => {
  test("three answers give the tools, model, turns and guards", async () => {
    const repo = authoring({ "editor.sh": '#!/bin/sh\necho "Also: be brief." >> "$1"\n' });
    chmodSync(repo.path("editor.sh"), 0o755);
    const session = terminal(repo, ["new"], { EDITOR: repo.path("editor.sh") });
    await fill(session, [
      ["hand back", ["Down", "Down", "Down"]],
      ["may it touch"],
      ["Which paths", [], "../x"],
      ["No guard can enforce", ["C-u"]],
      ["Give at least one", [], "docs/**, *.{md,txt}"],
      ["How long"],
      ["Who is it for"],
      ["Name:", [], "Bad Name"],
      ["lowercase letters", ["C-u", "d", "o", "c"]],
      ["Description", [], "Writes docs."],
      ["Reword it"],
      [/Reword it.*\n.*Description/, [], " Use after a change."],
      ["a skeleton", ["Down"]],
      ["fastest and cheapest", ["Down", "Down"]],
      ["Model ID", [], "claude-opus-4-1"],
      ["Effort", ["Down"]],
      ["pick from groups", ["Down"]],
      ["Run commands", ["Space"]],
      ["MCP servers", [], "db"],
      ["Colour", ["Down"]],
    ]);
    const preview = await session.waitFor("Write these files");
    expect(preview).toMatch(/hooks +readonly-shell, validate-readonly-query, write-scope/);
    expect(repo.exists(".claude")).toBe(false);
    await fill(session, [["Write these files"]]);
    await session.waitFor("[exit 0]");
    expect(session.hasWrapped()).toBe(false);
    const { description, fields, prompt } = await repo.agent("doc");
    expect(description).toBe("Writes docs. Use after a change.");
    expect(prompt()).toMatch(/\*\*Changed\*\*.*Also: be brief/s);
    const tools = ["Grep", "Glob", "Write", "Edit", "Bash", "PowerShell", "mcp__db"];
    expect(ownFields(fields)).toEqual({
      tools,
      model: "claude-opus-4-1",
      effort: "low",
      maxTurns: 40,
      color: "red",
    });
    expect(repo.guards("doc")["write-scope"].allow).toEqual(["docs/**", "*.{md,txt}"]);
    expect(await repo.faults()).toEqual([]);
  });

  const GIVEN = [
    "new",
    "job",
    "--scope",
    "project",
    "--prompt",
    "Work.",
    "--effort",
    "low",
    "--color",
    "red",
  ];
  const LONG_JOB = [
    ["hand back"],
    ["may it touch", ["Down", "Down", "Down", "Down"]],
    ["How long", ["Down"]],
    ["Description", [], "Use it."],
    ["Model"],
    ["Tools"],
  ];

  test("a long job with a free hand gets a worktree, and flags skip their questions", async () => {
    const repo = authoring();
    const session = terminal(repo, GIVEN);
    await fill(session, [...LONG_JOB, ["Write these files"]]);
    await session.waitFor("[exit 0]");
    expect((await repo.agent("job")).fields).toMatchObject({
      isolation: "worktree",
      model: "opus",
      maxTurns: 150,
    });
    expect(Object.keys(repo.guards("job")).sort()).toEqual(["block-destructive", "write-scope"]);
  });

  test.each([
    ["hand back", [], ["C-c"]],
    ["Write these files", LONG_JOB, ["C-c"]],
    ["Write these files", LONG_JOB, ["n", "Enter"]],
  ])("leaving at %s writes nothing (%#)", async (question, steps, keys) => {
    const repo = authoring({});
    const session = terminal(repo, GIVEN);
    await fill(session, steps);
    await session.answer(question, ...keys);
    expect(await session.waitFor("[exit")).toContain("Nothing was written.");
    expect(repo.snapshot()).toEqual({});
  });

  test("with a name and a description it asks nothing", async () => {
    const repo = authoring();
    await terminal(repo, ["new", "a", "--description", DESCRIPTION]).waitFor("[exit 0]");
    expect(repo.exists(".claude/agents/a.md")).toBe(true);
  });

  test("edit opens the form on the agent's values, and changes only what was changed", async () => {
    const text =
      "---\nname: a\ndescription: Use when: asked\n# cheap\nmodel: haiku\neffort: 30\ntools: [Read]\n---\nHelp.\n";
    const repo = authoring({ ".claude/agents/a.md": text });
    const session = terminal(repo, ["edit", "a"]);
    await fill(session, [
      ["Use when: asked"],
      ["keep it"],
      ["Model", ["Down"]],
      ["Effort"],
      ["Tools"],
      ["Colour"],
      ["Write these files"],
    ]);
    await session.waitFor("[exit 0]");
    expect(repo.read(".claude/agents/a.md")).toBe(text.replace("haiku", "sonnet"));
  });
});
