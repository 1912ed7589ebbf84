import { expect, test } from "vitest";
import { summarize, withToolsHere } from "../../src/cli/agent-summary.ts";
import { findAgent, loadSetup } from "../../src/client/load.ts";
import { scratch } from "../support/scratch.ts";

const agent = (name, fields) => `---\nname: ${name}\ndescription: Use always.\n${fields}\n---\nWork.\n`;
const onBash =
  "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{ type: command, command: ./guard }]";

test("without Git Bash, an agent's tools and what it can write by are both PowerShell's", async () => {
  const repo = scratch({
    ".claude/agents/free.md": agent("free", "tools: Read, Bash, PowerShell"),
    ".claude/agents/guarded.md": agent("guarded", onBash),
    ".claude/agents/node_modules/stub.md": agent("stub", "tools: PowerShell"),
  });
  const setup = await loadSetup({ dir: repo.project, personal: false });
  const summary = (name) => summarize(setup, withToolsHere(findAgent(setup, name), "PowerShell"));
  expect(summary("free")).toMatchObject({ tools: ["PowerShell", "Read"], unguarded: ["PowerShell"] });
  expect(summary("guarded").unguarded).toContain("PowerShell");
  expect(summary("stub").tools).toEqual([]);
});
