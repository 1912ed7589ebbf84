import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { namedAgents } from "../../src/client/agent-names.ts";
import { scratch } from "../support/scratch.ts";

test("agents are found at any depth and through links, the nearest first", () => {
  const agent = (name) => `---\nname: ${name}\n---\n`;
  const { project, path } = scratch(
    {
      "agents/a/b.md/deep.md": agent("deep"),
      "agents/notes.txt": agent("notes"),
      "agents/top.md": agent("top"),
      "team/linked.md": agent("linked"),
    },
    { git: false },
  );
  symlinkSync(path("team"), path("agents/team"));
  expect(namedAgents(project).map(({ name }) => name)).toEqual(["top", "linked", "deep"]);
});
